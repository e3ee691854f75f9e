"""Answers, edits and undoes cards in place, on any page that shows some: the source view, or a meeting's note."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Protocol

from django.contrib.auth.models import User
from django.http import HttpResponse

from cards.card import Card, cards_for
from cards.queue import queue_of
from cards.save_answer import AnswerResult, fact_on_card, give_answers, give_edit, undo_revision
from memory import service
from memory.access import NotFound, Refused
from memory.check.judge import ReaderUnavailable
from memory.models import Client
from memory.queries.table_access import question_rows_of, unsaved_rows_of
from memory.web.fact_form import Editor
from memory.web.requests import SignedIn
from policies.loading import rulebook


class PageWithCards(Protocol):
    """A page that draws itself as things now stand, with any `result`, `refusal` or `editor`."""

    def render(self, **extra_context: Any) -> HttpResponse: ...


def cards_by_fact(user: User, client: Client, fact_ids: Collection[str]) -> dict[str, Card]:
    """Return the open cards of these facts, by the fact's id. A finding is signed where its evidence is."""
    questions = question_rows_of([client]).filter(new__in=fact_ids).exclude(state="closed")
    card_ids = set(questions.values_list("pk", flat=True))
    card_ids.update(row.id for row in unsaved_rows_of([client]) if row.fact.id in fact_ids)
    if not card_ids:
        return {}
    return {card.new.id: card for card in load_cards(user, card_ids) if not card.review}


def load_cards(user: User, card_ids: Collection[str]) -> list[Card]:
    """Return those of these cards that are in the user's queue."""
    tickets = queue_of(user, rulebook().conflict.display).all
    return cards_for(user, [ticket for ticket in tickets if ticket.id in card_ids])


def answer_ticked(request: SignedIn, page: PageWithCards, client_id: str) -> HttpResponse:
    """Answer one card, or give all the ticked additions the same answer. What is not ticked keeps its card."""
    option = request.POST.get("option", "")
    replies = []
    for ticked in request.POST.getlist("cards"):
        card_id, _, seal = ticked.partition(":")
        replies.append(service.Reply(card_id, option, seal))
    if not replies:
        return page.render(refusal="Nothing was ticked.")
    return act_and_render(page, partial(give_answers, request.user, replies, client_id))


def edit_card(request: SignedIn, page: PageWithCards, client_id: str, card_id: str) -> HttpResponse:
    """Offer the form for one of the page's cards, draw it again, or save it."""
    try:
        client, fact = fact_on_card(request.user, card_id)
    except service.Stale as refusal:
        return page.render(refusal=f"{refusal} Nothing was changed.")
    if client.id != client_id:
        raise NotFound("There is no such card.")
    editor = Editor(request, client, fact, action=request.get_full_path())
    if editor.is_redrawn:
        return editor.redraw()
    form: dict[str, Any] = {"editor": editor, "edits_a_card": True}
    if not editor.is_valid():
        return page.render(**form)
    save = partial(give_edit, request.user, card_id, editor.edits(), seen=request.GET.get("seen", ""))
    return act_and_render(page, save, on_refusal=form)


def undo_answer(request: SignedIn, page: PageWithCards, client_id: str, revision: int) -> HttpResponse:
    """Take back the last answer, or the fact that was just remembered."""
    return act_and_render(page, partial(undo_revision, request.user, client_id, revision))


def act_and_render(
    page: PageWithCards, act: Callable[[], AnswerResult], on_refusal: dict[str, Any] | None = None, returns_to: str = ""
) -> HttpResponse:
    """Carry out an action, and draw the view with its result or its refusal.

    `on_refusal` has the variables that keep a form open. `returns_to` is the passage that gets the focus.
    """
    try:
        result = act()
    except NotFound:
        raise
    except service.Stale as refusal:
        return page.render(refusal=f"{refusal} Nothing was changed.")
    except (Refused, ReaderUnavailable) as refusal:
        form = on_refusal or {}
        return page.render(refusal=f"{refusal} Nothing was changed.", **form)
    return page.render(result=result, returns_to=returns_to)
