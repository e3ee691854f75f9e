from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.answers import (
    Result,
    fact_on_card,
    give_answer,
    give_answers,
    give_edit,
    postpone,
    undo_answer,
    undo_revision,
)
from cards.views.rendering import show
from memory import service
from memory.access import NotFound, Refused, client_of
from memory.check.matching import ReaderUnavailable
from memory.queries.facts import fact_of
from memory.web.editor import Editor
from memory.web.requests import SignedIn

LATEST = timedelta(days=366)


@require_GET
def card(request: SignedIn, card_id: str) -> HttpResponse:
    return show(request, card_id, together="together" in request.GET)


@require_GET
def ask_to_exclude(request: SignedIn, card_id: str) -> HttpResponse:
    """Show what "Never store" would remove, since it cannot be undone."""
    return show(request, card_id, excluding=card_id)


@require_POST
def answer(request: SignedIn, card_id: str) -> HttpResponse:
    option, seen = request.POST.get("option", ""), request.POST.get("seen", "")
    reason = request.POST.get("reason", "")
    person = request.POST.get("person", "")
    give = partial(give_answer, request.user, card_id, option, seen=seen, reason=reason, person=person)
    return _attempt(request, card_id, give, reason=reason)


@require_http_methods(["GET", "POST"])
def edit(request: SignedIn, card_id: str) -> HttpResponse:
    """Show a card as a form, draw that form again, or save it."""
    try:
        client, fact = fact_on_card(request.user, card_id)
    except service.Stale as refusal:
        return show(request, refusal=f"{refusal} Nothing was changed.")
    editor = Editor(request, client, fact, action=request.path)
    if editor.is_redrawn:
        return editor.redraw()
    seen = request.POST.get("seen", "")
    if not editor.is_valid():
        return show(request, card_id, editor=editor, seen=seen)
    give = partial(give_edit, request.user, card_id, editor.edits(), seen=seen)
    return _attempt(request, card_id, give, editor=editor, seen=seen)


@require_POST
def answer_together(request: SignedIn) -> HttpResponse:
    """On a note's checklist, what is not ticked is discarded. On the dashboard's, it keeps its card."""
    seals = dict(entry.partition(":")[::2] for entry in request.POST.getlist("cards"))
    ticked = [] if "discard" in request.POST else request.POST.getlist("ticked")
    replies = [
        service.Reply(key, "add" if key in ticked else "decline", seal)
        for key, seal in seals.items()
        if key in ticked or request.POST.get("list") == "chat"
    ]
    first = next(iter(seals), "")
    return _attempt(
        request, first, lambda: give_answers(request.user, replies) if replies else Result("Nothing was ticked.")
    )


@require_POST
def later(request: SignedIn, card_id: str) -> HttpResponse:
    def put_off() -> Result:
        today = timezone.localdate()
        days = {str(today + timedelta(n)): today + timedelta(n) for n in range(1, LATEST.days)}
        if not (until := days.get(request.POST.get("until") or request.POST.get("day", ""))):
            raise Refused("Choose a day within the next year.")
        return postpone(request.user, card_id, until)

    return _attempt(request, card_id, put_off)


@require_POST
def undo(request: SignedIn, client_id: str, revision: int) -> HttpResponse:
    if not request.htmx:
        undo_revision(request.user, client_id, revision)
        messages.success(request, "Undone.")
        if restored := request.GET.get("fact", ""):
            return redirect("fact", client_id, fact_of(client_of(request.user, client_id), restored).id)
        return redirect("today")
    return _attempt(request, "", lambda: Result("Undone.", card=undo_revision(request.user, client_id, revision)))


@require_POST
def reopen(request: SignedIn, card_id: str) -> HttpResponse:
    """Undo the answer to "Whose is this?"."""

    def take_back() -> Result:
        undo_answer(request.user, card_id)
        return Result("Undone.", card=card_id)

    if request.htmx:
        return _attempt(request, "", take_back)
    messages.success(request, str(take_back()))
    return redirect(reverse("questions", query={"card": card_id}))


@require_POST
def close(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    result = Result("Done", client_id, service.close(request.user, client_id, fact_id))
    return render(request, "cards/_closed.html", {"result": result}) if request.htmx else redirect("today")


def _attempt(request: SignedIn, card_id: str, act: Callable[[], Result], **on_refusal: Any) -> HttpResponse:
    """Moves on to the next card, or shows this one as it now stands."""
    try:
        result = act()
    except NotFound:
        raise
    except (Refused, ReaderUnavailable) as refusal:
        return show(request, card_id, refusal=f"{refusal} Nothing was changed.", **on_refusal)
    return show(request, result.card or request.POST.get("next", ""), result=result)
