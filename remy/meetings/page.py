"""Gathers what the page of a meeting's note shows."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from cards.card import Card
from memory.models import Client, Run
from memory.models.runs import Job
from memory.queries.contacts import latest_contacts
from memory.queries.table_access import question_rows_of, unsaved_rows_of
from memory.text.contact_channels import TALKS
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.meetings.debrief import DebriefForm
from remy.meetings.drafts import drafts_context
from remy.meetings.note import MeetingNote, Point
from remy.originals.answering import cards_by_fact

OTHER_TALKS = 6  # that the page links to


@dataclass(frozen=True)
class PointWithCard:
    """A point of the note, with its open card."""

    point: Point
    card: Card | None


@dataclass(frozen=True)
class NotePage:
    """Draws the note of one client and day for one request."""

    request: SignedIn
    client: Client
    day: date

    def render(self, **extra_context: Any) -> HttpResponse:
        """Draw the note as things now stand, with any form, result or refusal."""
        user = self.request.user
        note = MeetingNote(self.client, self.day, rulebook())
        cards = cards_by_fact(user, self.client, [point.fact.id for point in note.points])
        sections = []
        for heading, points in groupby(note.points, key=lambda point: point.heading):
            sections.append((heading, [PointWithCard(point, cards.get(point.fact.id)) for point in points]))
        talks = latest_contacts(self.client, OTHER_TALKS, TALKS)
        context = {
            "sections": sections,
            "card_count": len(cards),
            "other_card_count": self._count_open_cards() - len(cards),
            "has_plain_cards": any(card.is_plain for card in cards.values()),
            "originals": [record for record in note.records if record.source.has_an_original],
            "other_talks": [talk for talk in talks if talk.day != self.day],
            "form": DebriefForm(self.client, user, initial=initial_debrief(note)),
            "is_reading": "reading" in self.request.GET and self._has_a_refresh_under_way(),
            **self._drafts(note, self._kept_choices()),
        }

        template = "meetings/_note.html" if self.request.htmx else "meetings/note.html"
        return render(self.request, template, context | extra_context)

    def render_drafts(self) -> HttpResponse:
        """Draw the drafts as the advisor has chosen them. Without htmx, that is the whole page."""
        note = MeetingNote(self.client, self.day, rulebook())
        context = self._drafts(note, self.request.GET)
        if not self.request.htmx:
            return self.render(**context)
        return render(self.request, "meetings/_drafts.html", context)

    def _kept_choices(self) -> QueryDict:
        """Return the draft's choices if they were posted, as with "Remember this", so that no tick is lost."""
        if "chosen" in self.request.POST:
            return self.request.POST
        return QueryDict()

    def _drafts(self, note: MeetingNote, choices: QueryDict) -> dict[str, Any]:
        return {
            "client": self.client,
            "note": note,
            "address": reverse("meeting-note", args=[self.client.id, self.day]),
            "is_settled": all(point.is_confirmed for point in note.points),
            **drafts_context(note, choices, self.request.user.get_full_name()),
        }

    def _count_open_cards(self) -> int:
        """Return how many cards the client has in all. The meeting may have settled some of the others."""
        questions = question_rows_of([self.client]).exclude(state="closed")
        return questions.count() + unsaved_rows_of([self.client]).count()

    def _has_a_refresh_under_way(self) -> bool:
        return Run.objects.filter(advisor=self.request.user, job=Job.REFRESH, state__in=Run.ACTIVE).exists()


def initial_debrief(note: MeetingNote) -> dict[str, Any]:
    """Return the debrief's form as far as it is known from the day's note."""
    initial: dict[str, Any] = {"day": note.day, "channel": note.kind.lower()}
    if note.present:
        initial["present"] = note.present
    return initial
