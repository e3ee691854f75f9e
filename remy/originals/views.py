"""Serves the source view and its actions. Each action answers with the whole view, as it then stands."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.answers import AnswerResult, fact_on_card
from memory import service
from memory.access import Refused, clients_of, note_read, overseen_by, unfiled_of
from memory.check.judge import ReaderUnavailable
from memory.web.fact_form import Editor
from memory.web.requests import SignedIn
from remy.originals.answering import act_and_render, answer_ticked, edit_card, undo_answer
from remy.originals.citation import CitedSource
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
        return render(request, "originals/owner_only.html", {"explanation": explanation}, status=404)
    page = _open_page(request, client_id, fact_id, place)
    return page.render(returns_to=request.GET.get("passage", ""))


@require_GET
def show_for_card(request: SignedIn, card_id: str) -> HttpResponse:
    """Lead to the source of a card's fact. That of "Whose is this?" has no client yet, and is shown here."""
    if unfiled_of(request.user).filter(pk=card_id).exists():
        return SourcePage(request, CitedSource.of_card(request.user, card_id)).render()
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

    def save() -> AnswerResult:
        edited = service.remember_fact(request.user, client.id, draft, editor.edits(), judge=page.reader)
        return AnswerResult(str(edited), client.id, edited.revision)

    return act_and_render(page, save, on_refusal=form, returns_to=str(chosen.passage))


@require_POST
def answer(request: SignedIn, client_id: str, fact_id: str, place: int) -> HttpResponse:
    """Answer one card, or give all the ticked additions the same answer. What is not ticked keeps its card."""
    page = _open_page(request, client_id, fact_id, place)
    return answer_ticked(request, page, client_id)


@GET_OR_POST
def edit(request: SignedIn, client_id: str, fact_id: str, place: int, card_id: str) -> HttpResponse:
    """Offer the form for one of the item's cards, draw it again, or save it."""
    page = _open_page(request, client_id, fact_id, place)
    return edit_card(request, page, client_id, card_id)


@require_POST
def undo(request: SignedIn, client_id: str, fact_id: str, place: int, revision: int) -> HttpResponse:
    """Take back the last answer, or the fact that was just remembered."""
    page = _open_page(request, client_id, fact_id, place)
    return undo_answer(request, page, client_id, revision)


def _open_page(request: SignedIn, client_id: str, fact_id: str, place: int) -> SourcePage:
    """Return the page for a fact's source. Raise NotFound if the user may not see it."""
    return SourcePage(request, CitedSource.of_fact(request.user, client_id, fact_id, place))
