"""This view shows the chat and takes its messages."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from cards.chat.handle_message import say
from cards.chat.stored_reply import ChatReply
from cards.views.rendering import pinned_client, render_cards
from memory.access import Refused
from memory.check.finding_the_slot import ReaderUnavailable
from memory.models import Client
from memory.web.requests import SignedIn


@require_http_methods(["GET", "POST"])
def chat(request: SignedIn) -> HttpResponse:
    """Take a message, or show the chat."""
    pinned = pinned_client(request)
    text = request.POST.get("text", "")
    if request.method == "POST" and "switch" not in request.POST:
        return _take_message(request, text, pinned)
    return render_cards(request, list_name="chat", typed=text)


def _take_message(request: SignedIn, text: str, pinned: Client | None) -> HttpResponse:
    """Handle a message, and show the chat with its reply."""
    try:
        message = say(request.user, text, pinned, as_note="as_note" in request.POST)
    except (Refused, ReaderUnavailable) as refusal:
        return render_cards(request, list_name="chat", refusal=f"That was not read: {refusal}", typed=text)
    if not request.htmx:
        query = {"client": pinned.id} if pinned else {}
        return redirect(reverse("chat", query=query))
    # A note whose client is unknown stays in the box, so that it need not be typed again.
    left_in_box = text if ChatReply(**message.reply).lacks_a_client else ""
    return render_cards(request, list_name="chat", typed=left_in_box)
