from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from cards.chat.conversation import say
from cards.loading import cards_for
from cards.queue import queue_of
from cards.views.rendering import pinned_by, show
from memory.access import Refused
from memory.check.matching import ReaderUnavailable
from memory.web.requests import SignedIn
from policies.loading import rulebook


@require_http_methods(["GET", "POST"])
def chat(request: SignedIn) -> HttpResponse:
    pinned, text, display = pinned_by(request), request.POST.get("text", ""), rulebook().conflict.display
    if request.method == "POST" and "switch" not in request.POST:
        try:
            reply = say(request.user, text, pinned).reply
        except (Refused, ReaderUnavailable) as refusal:
            return show(request, stage="chat", refusal=f"That was not read: {refusal}", typed=text)
        address = reverse("chat", query={"client": pinned.id} if pinned else {})
        unplaced = reply.get("understood") is False and not reply.get("clients")  # so it need not be typed again
        return show(request, stage="chat", typed=text * unplaced) if request.htmx else redirect(address)
    is_debrief = pinned and "debrief" in request.GET
    tickets = (
        [one for one in queue_of(request.user, display).all if pinned and one.client == pinned.id] if is_debrief else []
    )
    return show(
        request,
        stage="chat",
        typed=text,
        debrief=is_debrief,
        still_open=cards_for(request.user, tickets[: display.cards_shown]),
    )
