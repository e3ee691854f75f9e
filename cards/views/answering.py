"""These views show a card and take what the advisor does with it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from cards.save_answer import (
    AnswerResult,
    fact_on_card,
    give_answer,
    give_answers,
    give_edit,
    postpone,
    undo_answer,
    undo_revision,
)
from cards.views.card_lists import render_cards
from memory import service
from memory.access import NotFound, Refused, client_of
from memory.check.judge import ReaderUnavailable
from memory.queries.facts import fact_of
from memory.web.fact_form import Editor
from memory.web.requests import SignedIn

MOST_DAYS_LATER = 365  # for which a card can be put off


@require_GET
def card(request: SignedIn, card_id: str) -> HttpResponse:
    """Show one card, or with `together` the checklist of its client's plain additions, with all or only it ticked."""
    selected = card_id if request.GET.get("together") == "selected" else ""
    return render_cards(request, card_id, together="together" in request.GET, selected=selected)


@require_GET
def ask_to_exclude(request: SignedIn, card_id: str) -> HttpResponse:
    """Show what "Never store" would remove, since it cannot be undone."""
    return render_cards(request, card_id, excluding=card_id)


@require_POST
def answer(request: SignedIn, card_id: str) -> HttpResponse:
    """Give the answer whose button was pressed."""
    option = request.POST.get("option", "")
    seen = request.POST.get("seen", "")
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
        return render_cards(request, refusal=f"{refusal} Nothing was changed.")
    editor = Editor(request, client, fact, action=request.path)
    if editor.is_redrawn:
        return editor.redraw()
    seen = request.POST.get("seen", "")
    if not editor.is_valid():
        return render_cards(request, card_id, editor=editor, seen=seen)
    give = partial(give_edit, request.user, card_id, editor.edits(), seen=seen)
    return _attempt(request, card_id, give, editor=editor, seen=seen)


@require_POST
def answer_together(request: SignedIn) -> HttpResponse:
    """Save the ticked cards of a checklist.

    On a note's checklist, what is not ticked is discarded. On the dashboard's, it keeps its card.
    """
    seals = {}
    for entry in request.POST.getlist("cards"):
        card_id, _, seal = entry.partition(":")
        seals[card_id] = seal
    ticked = [] if "discard" in request.POST else request.POST.getlist("ticked")

    replies = []
    for card_id, seal in seals.items():
        if card_id in ticked:
            replies.append(service.Reply(card_id, "add", seal))
        elif request.POST.get("list") == "chat":
            replies.append(service.Reply(card_id, "decline", seal))

    def give() -> AnswerResult:
        if not replies:
            return AnswerResult("Nothing was ticked.")
        return give_answers(request.user, replies)

    first_card = next(iter(seals), "")
    return _attempt(request, first_card, give)


@require_POST
def later(request: SignedIn, card_id: str) -> HttpResponse:
    """Put a card off until the day that the advisor chose."""

    def put_off() -> AnswerResult:
        return postpone(request.user, card_id, _day_within_a_year(request.POST.get("until", "")))

    return _attempt(request, card_id, put_off)


def _day_within_a_year(text: str) -> date:
    """Return the day that is written as YYYY-MM-DD. Refuse all but the days from tomorrow until a year from now."""
    with suppress(ValueError):
        day = date.fromisoformat(text)
        if 0 < (day - timezone.localdate()).days <= MOST_DAYS_LATER:
            return day
    raise Refused("Choose a day within the next year.")


@require_POST
def undo(request: SignedIn, client_id: str, revision: int) -> HttpResponse:
    """Take back one write, and lead to the card that is open again or the fact that is restored."""
    take_back = partial(undo_revision, request.user, client_id, revision)
    if request.htmx:
        return _attempt(request, "", take_back)
    result = take_back()
    messages.success(request, str(result))
    restored_id = request.GET.get("fact", "")
    if restored_id:
        restored = fact_of(client_of(request.user, client_id), restored_id)
        return redirect("fact", client_id, restored.id)
    if result.card:
        return redirect(reverse("questions", query={"client": client_id, "card": result.card}))
    return redirect("today")


@require_POST
def reopen(request: SignedIn, card_id: str) -> HttpResponse:
    """Undo the answer to "Whose is this?"."""

    def take_back() -> AnswerResult:
        undo_answer(request.user, card_id)
        return AnswerResult("Undone.", card=card_id)

    if request.htmx:
        return _attempt(request, "", take_back)
    messages.success(request, str(take_back()))
    return redirect(reverse("questions", query={"card": card_id}))


@require_POST
def close(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Mark an open item as done."""
    revision = service.close(request.user, client_id, fact_id)
    if request.htmx:
        return render(request, "tasks/_marked_done.html", {"result": AnswerResult("Done", client_id, revision)})
    return redirect("today")


def _attempt(request: SignedIn, card_id: str, act: Callable[[], AnswerResult], **on_refusal: Any) -> HttpResponse:
    """Carry out `act` and show the next card. If it is refused, show this card as it now stands, with the reason."""
    try:
        result = act()
    except NotFound:
        raise
    except (Refused, ReaderUnavailable) as refusal:
        return render_cards(request, card_id, refusal=f"{refusal} Nothing was changed.", **on_refusal)
    response = render_cards(request, result.card or request.POST.get("next", ""), result=result)
    return trigger_client_event(response, "answered")
