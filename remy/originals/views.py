"""Serves the source view and its actions. Each action answers with the whole view, as it then stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.answers import Result, fact_on_card, give_answers, give_edit, undo_revision
from memory import service
from memory.access import NotFound, Refused, clients_of, note_read, overseen_by, unfiled_of
from memory.check.matching import ReaderUnavailable
from memory.web.editor import Editor
from memory.web.requests import SignedIn
from remy.originals.citation import Citation
from remy.originals.page import SourcePage, explain_owner_only
from remy.originals.selection import draft_fact, selected_excerpt

GET_OR_POST = require_http_methods(["GET", "POST"])


@require_GET
def show(request: SignedIn, client_id: str, fact_id: str, place: int) -> HttpResponse:
    """Show a fact's source. Compliance, who may know of the client, is told why it sees no original."""
    overseen = overseen_by(request.user).filter(pk=client_id).first()
    if overseen and not clients_of(request.user).filter(pk=client_id).exists():
        note_read(request.user, f"source of fact {fact_id[:16]}", [overseen])
        explanation = explain_owner_only(overseen.advisor.get_full_name())
        return render(request, "originals/closed.html", {"explanation": explanation}, status=404)
    page = _open_page(request, client_id, fact_id, place)
    return page.render(returns_to=request.GET.get("passage", ""))


@require_GET
def show_for_card(request: SignedIn, card_id: str) -> HttpResponse:
    """Lead to the source of a card's fact. That of "Whose is this?" has no client yet, and is shown here."""
    if unfiled_of(request.user).filter(pk=card_id).exists():
        return SourcePage(request, Citation.of_card(request.user, card_id)).render()
    client, fact = fact_on_card(request.user, card_id)
    return redirect(reverse("source", args=[client.id, fact.id, 0], query=request.GET))


@GET_OR_POST
def remember(request: SignedIn, client_id: str, fact_id: str, place: int) -> HttpResponse:
    """Offer the form for the chosen words, draw it again, or save it."""
    page = _open_page(request, client_id, fact_id, place)
    client = page.citation.client
    if page.attribution is None or page.item is None or client is None:
        return page.render(refusal="Nothing can be taken from an original that cannot be read.")
    chosen = None
    try:
        chosen = selected_excerpt(page.item, request.GET)
        draft, other_client = draft_fact(chosen, page.item, page.attribution, page.citation.source, client, page.reader)
    except (Refused, ReaderUnavailable) as refusal:
        returns_to = str(chosen.passage) if chosen else ""
        return page.render(refusal=str(refusal), returns_to=returns_to)

    editor = Editor(request, client, draft, action=request.get_full_path())
    if editor.is_redrawn:
        return editor.redraw()
    form: dict[str, Any] = {"editor": editor, "chosen": chosen, "other_client": other_client}
    if not editor.is_valid():
        return page.render(**form)

    def save() -> Result:
        edited = service.remember_fact(request.user, client.id, draft, editor.edits(), judge=page.reader)
        return Result(str(edited), client.id, edited.revision)

    return _act_and_render(page, save, on_refusal=form, returns_to=str(chosen.passage))


@require_POST
def answer(request: SignedIn, client_id: str, fact_id: str, place: int) -> HttpResponse:
    """Answer one card, or give all the ticked additions the same answer. What is not ticked keeps its card."""
    page = _open_page(request, client_id, fact_id, place)
    option = request.POST.get("option", "")
    replies = []
    for ticked in request.POST.getlist("cards"):
        card_id, _, seal = ticked.partition(":")
        replies.append(service.Reply(card_id, option, seal))
    if not replies:
        return page.render(refusal="Nothing was ticked.")
    return _act_and_render(page, partial(give_answers, request.user, replies, client_id))


@GET_OR_POST
def edit(request: SignedIn, client_id: str, fact_id: str, place: int, card_id: str) -> HttpResponse:
    """Offer the form for one of the item's cards, draw it again, or save it."""
    page = _open_page(request, client_id, fact_id, place)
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
    return _act_and_render(page, save, on_refusal=form)


@require_POST
def undo(request: SignedIn, client_id: str, fact_id: str, place: int, revision: int) -> HttpResponse:
    """Take back the last answer, or the fact that was just remembered."""

    def take_back() -> Result:
        undo_revision(request.user, client_id, revision)
        return Result("Undone.")

    return _act_and_render(_open_page(request, client_id, fact_id, place), take_back)


def _open_page(request: SignedIn, client_id: str, fact_id: str, place: int) -> SourcePage:
    """Return the page for a fact's source. Raise NotFound if the user may not see it."""
    return SourcePage(request, Citation.of_fact(request.user, client_id, fact_id, place))


def _act_and_render(
    page: SourcePage, act: Callable[[], Result], on_refusal: dict[str, Any] | None = None, returns_to: str = ""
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
