"""This view shows the chat and takes its messages."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from cards.card import Card
from cards.chat.handle_message import LONGEST_MESSAGE, say
from cards.chat.history import Exchange, transcript
from cards.chat.stored_reply import ChatReply
from memory.access import Refused, active_clients_of
from memory.check.judge import ReaderUnavailable
from memory.models import Client
from memory.web.requests import SignedIn, pinned_client

# What an empty chat offers to ask.
QUESTIONS_ON_A_CLIENT = ("When did we last meet?", "What do I owe them?", "What are their goals?")
QUESTIONS_ON_THE_BOOK = ("Who am I meeting today?", "Whose passport expires soon?", "Who has money coming in?")


@require_http_methods(["GET", "POST"])
def chat(request: SignedIn) -> HttpResponse:
    """Take a message, or show the chat."""
    pinned = pinned_client(request)
    text = request.POST.get("text", "")
    if request.method == "POST" and "switch" not in request.POST:
        return _take_message(request, text, pinned)
    return _render(request, typed=text)


def _take_message(request: SignedIn, text: str, pinned: Client | None) -> HttpResponse:
    """Handle a message, and show the chat with its reply."""
    try:
        message = say(request.user, text, pinned, as_note="as_note" in request.POST)
    except (Refused, ReaderUnavailable) as refusal:
        return _render(request, refusal=f"That was not read: {refusal}", typed=text)
    if not request.htmx:
        query = {"client": pinned.id} if pinned else {}
        return redirect(reverse("chat", query=query))
    # A note whose client is unknown stays in the box, so that it need not be typed again.
    left_in_box = text if ChatReply(**message.reply).lacks_a_client else ""
    return _render(request, typed=left_in_box)


def chat_context(request: SignedIn, selected_id: str) -> dict[str, Any]:
    """Return what the templates need to show the chat."""
    pinned = pinned_client(request)
    in_browser = request.POST.getlist("answer_shown") if request.htmx else []
    exchanges = transcript(request.user, pinned, in_browser)
    return {
        "list": "chat",
        "pinned": pinned,
        "clients": active_clients_of(request.user).order_by("name"),
        "exchanges": exchanges,
        "longest_message": LONGEST_MESSAGE,
        "suggestions": QUESTIONS_ON_A_CLIENT if pinned else QUESTIONS_ON_THE_BOOK,
        "card": _card_among(exchanges, selected_id),
    }


def _card_among(exchanges: list[Exchange], card_id: str) -> Card | None:
    for exchange in exchanges:
        for card in exchange.cards:
            if card.id == card_id:
                return card
    return None


def _render(request: SignedIn, **extra: str) -> HttpResponse:
    return render(request, chat_template(request), chat_context(request, "") | extra)


def chat_template(request: SignedIn) -> str:
    """Return the template of the whole page, or for htmx that of the chat alone."""
    return "chat/_chat.html" if request.htmx else "chat/page.html"
