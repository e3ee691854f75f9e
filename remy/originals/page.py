"""Gathers what the source view shows. The original lives only as long as the request."""

from functools import cached_property
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from cards.card import Card
from cards.loading import cards_for
from cards.queue import queue_of
from cards.views.rendering import LISTS
from memory.check.matching import ReaderUnavailable
from memory.facts.fact import Fact
from memory.mining.attribution import Attribution
from memory.mining.candidates import correspondence_of
from memory.models import Unsaved
from memory.queries.rows import question_rows_of
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt
from memory.web.requests import SignedIn, asked
from policies.loading import rulebook
from remy.originals.citation import Subject
from remy.originals.layout import lay_out
from remy.originals.marks import Mark, Taken, beginning_of, faint_marks, is_same_document, marks_of, taken_from
from remy.originals.search import Search
from remy.originals.selection import seal_of

KINDS = {
    "email": "Mail",
    "calendar": "Event",
    "teams": "Teams message",
    "transcript": "Transcript",
    "document": "Document",
    "chat": "Your note",
}
WITHOUT_AN_ORIGINAL = {
    "core": "This comes from one of the bank's systems. Remy keeps its value, and has no original to show.",
    "chat": "This was entered by hand, so there is no original.",
    "web": "This comes from the web. Remy keeps the finding and its link, and never the page.",
    "list": "This comes from a sanctions or PEP list. Remy keeps the entry that matched.",
}
PROPOSED = "Another tool proposed this. Remy keeps what it sent, and has no original to show."


class SourcePage:
    def __init__(self, request: SignedIn, subject: Subject) -> None:
        self.subject = subject
        self.reader = Reader(rulebook())
        self._request = request
        self._search = Search(subject)

    @property
    def is_owner(self) -> bool:
        return self._request.user == self.subject.owner

    @cached_property
    def whose(self) -> Attribution | None:
        """The original with its speakers, if this user may read it and it is still there."""
        if self.is_owner and self.subject.source.has_an_original:
            return self._search.run()
        return None

    @cached_property
    def item(self) -> Correspondence | None:
        return correspondence_of(self.whose, timezone.localdate()) if self.whose else None

    @property
    def why_no_original(self) -> str:
        source = self.subject.source
        if not source.has_an_original:
            return WITHOUT_AN_ORIGINAL.get(source.kind, PROPOSED)
        if not self.is_owner:
            return for_the_owner_alone(self.subject.owner.get_full_name())
        return self._search.why_not

    @property
    def address(self) -> str:
        """The view's own address, below which its actions lie."""
        subject = self.subject
        if subject.client is None:
            return self._request.path
        return reverse("source", args=[subject.client.id, subject.fact.id, subject.place])

    def render(self, *, chosen: Excerpt | None = None, **more: Any) -> HttpResponse:
        """Draw the view as things now stand, with the chosen words and any form, result or refusal."""
        subject = self.subject
        facts = subject.facts_of_item()
        taken = taken_from(subject.source, facts, self.item)
        cards = self._cards_for(taken)
        for one in taken:
            one.card = cards.get(one.fact.id)
        context = {
            "subject": subject,
            "client": subject.client,
            "source": subject.source,
            "kind": KINDS.get(subject.source.kind, "Source"),
            "address": self.address,
            "taken": taken,
            "plain": [one for one in taken if one.card and one.card.is_plain],
            "whose_card": self._whose_card(),
            "related": self._related(facts),
            "chosen": chosen,
            **self._way_back(),
            **self._original(taken, chosen),
        }
        template = "originals/_source.html" if self._request.htmx else "originals/source.html"
        return render(self._request, template, context | more)

    def _original(self, taken: list[Taken], chosen: Excerpt | None) -> dict[str, Any]:
        if self.whose is None or self.item is None:
            return {"why_no_original": self.why_no_original}
        marks = marks_of(taken)
        beginning = beginning_of(self.item)
        caveat = ""
        if beginning is not self.item:
            caveat = "This is long, so what Remy was unsure of is marked only in its beginning."
        try:
            marks += faint_marks(beginning, self.whose, self.subject.client_ids, self.reader, marks)
        except ReaderUnavailable as error:
            caveat = f"What Remy was unsure of cannot be marked: {error}."
        if chosen:
            marks.append(Mark(chosen, "chosen"))
        client = self.subject.client
        speeches = lay_out(self.whose, self.item, marks)
        sender = self.whose.item.sender
        is_one_voice = all(one.speaker in ("", sender.name, sender.address) and not one.is_quoted for one in speeches)
        return {
            "original": self.whose.item,
            "speeches": speeches,
            "names_speakers": not is_one_voice,
            "seal": seal_of(self.item),
            "caveat": caveat,
            "can_remember": client is not None and not client.archived,
        }

    def _cards_for(self, taken: list[Taken]) -> dict[str, Card]:
        """Return the open cards of these facts, by the fact's id. A finding is signed where its evidence is."""
        client = self.subject.client
        if client is None:
            return {}
        fact_ids = [one.fact.id for one in taken]
        questions = question_rows_of([client]).filter(new__in=fact_ids).exclude(state="closed")
        card_ids = set(questions.values_list("pk", flat=True))
        card_ids.update(row.id for row in Unsaved.objects.filter(client=client) if row.fact.id in fact_ids)
        if not card_ids:
            return {}
        return {card.new.id: card for card in self._cards(card_ids) if not card.review}

    def _whose_card(self) -> Card | None:
        if self.subject.unfiled is None:
            return None
        return next(iter(self._cards({self.subject.unfiled.id})), None)

    def _cards(self, card_ids: set[str]) -> list[Card]:
        user = self._request.user
        tickets = queue_of(user, rulebook().conflict.display).all
        return cards_for(user, [ticket for ticket in tickets if ticket.id in card_ids])

    def _related(self, facts: list[Fact]) -> dict[str, str]:
        """Return the addresses of the mail that an attachment came with, and of that mail's attachments, by name."""
        client = self.subject.client
        related: dict[str, str] = {}
        if client is None:
            return related
        for fact in facts:
            for place, source in enumerate(fact.sources):
                is_sibling = source.item == self.subject.source.item and source.ref.startswith("<")
                if is_sibling and not is_same_document(source, self.subject.source):
                    name = source.ref.partition("> ")[2] or "The mail"
                    related.setdefault(name, reverse("source", args=[client.id, fact.id, place]))
        return related

    def _way_back(self) -> dict[str, str]:
        """Return where the advisor came from: a list of cards, or else the fact's page."""
        stage = asked(self._request, "list")
        client = self.subject.client
        if stage not in (*LISTS, "chat"):
            if client is None:
                return {"back": reverse("today"), "back_to": "Back to the cards"}
            fact = self.subject.fact
            page = reverse("page", args=[client.id, fact.page], fragment=fact.id)
            return {"back": page, "back_to": f"Back to {client.name}"}
        card = asked(self._request, "opened")[:16]
        query = {"card": card}
        if client and stage in ("questions", "chat") and asked(self._request, "pinned"):
            query["client"] = client.id
        back_to = "Back to the chat" if stage == "chat" else "Back to the cards"
        state = {"list": stage, "opened": card, "pinned": query.get("client", "")}
        return {"back": reverse(stage, query=query), "back_to": back_to, **state}


def for_the_owner_alone(owner: str) -> str:
    """Say why somebody who is not the client's own advisor is shown no original."""
    return f"Remy keeps no copy of the original. It stays in the advisor's own mailbox, and only {owner} can open it."
