"""Serves the source view and its actions. The original lives only as long as the request."""

from base64 import b64encode
from functools import cached_property
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.card import Card
from cards.save_answer import AnswerResult, fact_on_card
from cards.views.answering_in_place import (
    act_and_render,
    answer_ticked,
    cards_by_fact,
    edit_card,
    load_cards,
    undo_answer,
)
from cards.views.card_lists import LISTS
from memory import service
from memory.access import Refused, clients_of, note_read, overseen_by, unfiled_of
from memory.check.judge import ReaderUnavailable
from memory.facts.fact import Fact
from memory.facts.items import Party
from memory.mining.attribution import Attribution
from memory.mining.item_as_passages import correspondence_of
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt
from memory.web.fact_form import Editor
from memory.web.requests import SignedIn, asked
from policies.loading import rulebook
from remy.middleware import WITH_INLINE_PICTURES
from remy.originals.cited_source import CitedSource
from remy.originals.finding_the_original import PROPOSED, WITHOUT_AN_ORIGINAL, OriginalSearch, explain_owner_only
from remy.originals.highlights import (
    Highlight,
    TakenFact,
    beginning_of,
    facts_taken_from,
    faint_marks,
    is_same_document,
    mark_facts,
)
from remy.originals.paragraphs_and_tables import Speech, lay_out
from remy.originals.remember_this import draft_fact, seal_of, selected_excerpt

# What the page calls each kind of source.
TITLE_BY_KIND = {
    "email": "Mail",
    "calendar": "Event",
    "teams": "Teams message",
    "whatsapp": "WhatsApp chat",
    "transcript": "Transcript",
    "document": "Document",
    "note": "Note in the CRM",
    "chat": "Your note",
}


class SourcePage:
    """Draws the source view of one citation for one request."""

    def __init__(self, request: SignedIn, citation: CitedSource) -> None:
        self.citation = citation
        self.reader = Reader(rulebook())
        self._request = request
        self._search = OriginalSearch(citation)

    @property
    def is_owner(self) -> bool:
        return self._request.user == self.citation.owner

    @cached_property
    def attribution(self) -> Attribution | None:
        """Return the original with its speakers, if this user may read it and it is still there."""
        if self.is_owner and self.citation.source.has_an_original:
            return self._search.run()
        return None

    @cached_property
    def item(self) -> Correspondence | None:
        """Return the original as the passages that the reader sees."""
        if self.attribution is None:
            return None
        return correspondence_of(self.attribution, timezone.localdate())

    @property
    def why_no_original(self) -> str:
        """Return a sentence on why no original is shown."""
        source = self.citation.source
        if not source.has_an_original:
            return WITHOUT_AN_ORIGINAL.get(source.kind, PROPOSED)
        if not self.is_owner:
            return explain_owner_only(self.citation.owner.get_full_name())
        return self._search.why_not

    @property
    def address(self) -> str:
        """Return the view's own address, below which its actions lie."""
        citation = self.citation
        if citation.client is None:
            return self._request.path
        return reverse("source", args=[citation.client.id, citation.fact.id, citation.place])

    def render(self, *, chosen: Excerpt | None = None, **extra_context: Any) -> HttpResponse:
        """Draw the view as things now stand, with the chosen words and any form, result or refusal."""
        citation = self.citation
        facts = citation.facts_of_item()
        taken = facts_taken_from(citation.source, facts, self.item)
        cards = self._cards_for(taken)
        plain_additions = []
        for taken_fact in taken:
            taken_fact.card = cards.get(taken_fact.fact.id)
            if taken_fact.card and taken_fact.card.is_plain:
                plain_additions.append(taken_fact)
        context = {
            "citation": citation,
            "client": citation.client,
            "source": citation.source,
            "kind": TITLE_BY_KIND.get(citation.source.kind, "Source"),
            "address": self.address,
            "taken": taken,
            "plain": plain_additions,
            "whose_card": self._whose_card(),
            "related": self._related_links(facts),
            "chosen": chosen,
            **self._way_back(),
            **self._original_context(taken, chosen),
        }
        template = "originals/_source.html" if self._request.htmx else "originals/page.html"
        response = render(self._request, template, context | extra_context)
        if context.get("pictures"):  # They are part of the page, so that no scan has to be read again for each.
            response["Content-Security-Policy"] = WITH_INLINE_PICTURES
        return response

    def _original_context(self, taken: list[TakenFact], chosen: Excerpt | None) -> dict[str, Any]:
        """Return the template's variables for the original with its marks, or the reason why there is none."""
        if self.attribution is None or self.item is None:
            return {"why_no_original": self.why_no_original}
        marks = mark_facts(taken)
        beginning = beginning_of(self.item)
        caveat = ""
        if beginning is not self.item:
            caveat = "This is long, so what Remy was unsure of is marked only in its beginning."
        try:
            marks += faint_marks(beginning, self.attribution, self.citation.client_ids, self.reader, marks)
        except ReaderUnavailable as error:
            caveat = f"What Remy was unsure of cannot be marked: {error}."
        if chosen:
            marks.append(Highlight(chosen, "chosen"))
        client = self.citation.client
        speeches = lay_out(self.attribution, self.item, marks)
        return {
            "original": self.attribution.item,
            "pictures": [b64encode(picture).decode() for picture in self.attribution.item.pictures],
            "speeches": speeches,
            "names_speakers": _has_other_voices(speeches, self.attribution.item.sender),
            "seal": seal_of(self.item),
            "caveat": caveat,
            "can_remember": client is not None and not client.archived,
        }

    def _cards_for(self, taken: list[TakenFact]) -> dict[str, Card]:
        """Return the open cards of these facts, by the fact's id."""
        client = self.citation.client
        if client is None:
            return {}
        return cards_by_fact(self._request.user, client, [taken_fact.fact.id for taken_fact in taken])

    def _whose_card(self) -> Card | None:
        """Return the card that asks "Whose is this?", if the item has no client yet."""
        if self.citation.unfiled is None:
            return None
        cards = load_cards(self._request.user, {self.citation.unfiled.id})
        if not cards:
            return None
        return cards[0]

    def _related_links(self, facts: list[Fact]) -> dict[str, str]:
        """Return the addresses of the mail that an attachment came with, and of that mail's attachments, by name."""
        client = self.citation.client
        related: dict[str, str] = {}
        if client is None:
            return related
        for fact in facts:
            for place, source in enumerate(fact.sources):
                is_sibling = source.item == self.citation.source.item and source.ref.startswith("<")
                if is_sibling and not is_same_document(source, self.citation.source):
                    name = source.ref.partition("> ")[2] or "The mail"
                    related.setdefault(name, reverse("source", args=[client.id, fact.id, place]))
        return related

    def _way_back(self) -> dict[str, str]:
        """Return where the advisor came from: a list of cards, or else the fact's page."""
        list_name = asked(self._request, "list")
        client = self.citation.client
        if list_name not in (*LISTS, "chat"):
            if client is None:
                return {"back": reverse("today"), "back_to": "Back to the cards"}
            fact = self.citation.fact
            page = reverse("page", args=[client.id, fact.page], fragment=fact.id)
            return {"back": page, "back_to": f"Back to {client.name}"}
        card = asked(self._request, "opened")[:16]
        query = {"card": card}
        if client and list_name in ("questions", "chat") and asked(self._request, "pinned"):
            query["client"] = client.id
        back_to = "Back to the chat" if list_name == "chat" else "Back to the cards"
        state = {"list": list_name, "opened": card, "pinned": query.get("client", "")}
        return {"back": reverse(list_name, query=query), "back_to": back_to, **state}


def _has_other_voices(speeches: list[Speech], sender: Party) -> bool:
    """Return whether anyone but the sender speaks, or anything is quoted."""
    return any(speech.is_quoted or speech.speaker not in ("", sender.name, sender.address) for speech in speeches)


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


@require_http_methods(["GET", "POST"])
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


@require_http_methods(["GET", "POST"])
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
