"""Serves the page of a meeting's note. Each answer to a card redraws the whole note."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.card import Card
from cards.save_answer import AnswerResult
from cards.views.answering_in_place import act_and_render, answer_ticked, cards_by_fact, edit_card, undo_answer
from memory import service
from memory.access import NotFound, Refused, read_client
from memory.check.judge import ReaderUnavailable
from memory.facts.titles_and_forms_of_address import describe_address
from memory.models import Client, Run
from memory.models.runs import Job
from memory.queries.last_contacts import latest_contacts
from memory.queries.table_access import question_rows_of, unsaved_rows_of
from memory.reading.reader import Reader
from memory.text.contact_channels import TALKS
from memory.web.fact_form import new_fact
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.jobs.runner import enqueue
from remy.meetings.debrief import EARLIEST_DAY, DebriefForm, take_debrief, take_file
from remy.meetings.drafts_panel import chosen_manner, drafts_context
from remy.meetings.note import MeetingNote, Point

OTHER_TALKS = 6  # that the page links to

PERSONAL_DETAILS = "personal-details"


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

        template = "meetings/_note.html" if self.request.htmx else "meetings/page.html"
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


@require_GET
def show(request: SignedIn, client_id: str, day: str) -> HttpResponse:
    """Show the note of that day. While there is none, the page asks for a debrief."""
    return _open_page(request, client_id, day).render()


@require_GET
def drafts(request: SignedIn, client_id: str, day: str) -> HttpResponse:
    """Show the follow-up mail or the note for the CRM, as the advisor has chosen it."""
    return _open_page(request, client_id, day).render_drafts()


@require_POST
def answer(request: SignedIn, client_id: str, day: str) -> HttpResponse:
    """Answer one card, or give all the ticked additions the same answer."""
    return answer_ticked(request, _open_page(request, client_id, day), client_id)


@require_http_methods(["GET", "POST"])
def edit(request: SignedIn, client_id: str, day: str, card_id: str) -> HttpResponse:
    """Offer the form for one of the note's cards, draw it again, or save it."""
    return edit_card(request, _open_page(request, client_id, day), client_id, card_id)


@require_POST
def undo(request: SignedIn, client_id: str, day: str, revision: int) -> HttpResponse:
    """Take back the last answer."""
    return undo_answer(request, _open_page(request, client_id, day), client_id, revision)


@require_POST
def keep_manner(request: SignedIn, client_id: str, day: str) -> HttpResponse:
    """Save the chosen titles and form of address as a personal detail, which later drafts follow."""
    page = _open_page(request, client_id, day)
    rules = rulebook()

    def save() -> AnswerResult:
        manner = chosen_manner(MeetingNote(page.client, page.day, rules), request.POST)
        if not manner.recipients or PERSONAL_DETAILS not in rules.schema.fields:
            raise Refused("There is nothing to remember.")
        text = describe_address(manner.genders, familiar=manner.is_familiar)
        fact = new_fact(request.user, rules.schema.fields[PERSONAL_DETAILS]).but(text=text)
        edited = service.remember_fact(request.user, client_id, fact, [service.Edit.of(fact)], judge=Reader(rules))
        return AnswerResult(str(edited), client_id, edited.revision)

    return act_and_render(page, save)


@require_http_methods(["GET", "POST"])
def debrief(request: SignedIn, client_id: str) -> HttpResponse:
    """Take a typed debrief, a file or both. Without either, lead to today's note."""
    client = read_client(request.user, client_id, "meeting note")
    today = timezone.localdate()
    if request.method == "GET":
        return redirect("meeting-note", client.id, today)
    form = DebriefForm(client, request.user, request.POST, request.FILES)
    is_valid = form.is_valid()
    page = NotePage(request, client, form.cleaned_data.get("day", today))
    if not is_valid:
        return page.render(form=form, is_form_open=True)
    try:
        return _take(request, client, form, page)
    except (Refused, ReaderUnavailable) as refusal:
        form.add_error(None, f"Remy could not take this: {refusal}")
        return page.render(form=form, is_form_open=True)


def _take(request: SignedIn, client: Client, form: DebriefForm, page: NotePage) -> HttpResponse:
    """Carry out a valid debrief. Sentences that gave no fact are handed back, since Remy keeps no copy of them."""
    if client.archived:
        raise Refused("this client is archived.")
    left_over = []
    if form.cleaned_data["text"]:
        debriefed = take_debrief(request.user, client, form, Reader(rulebook()))
        left_over = debriefed.left_over
        if debriefed.has_lost_a_remark:
            messages.info(request, "A remark was not stored: it is on a subject that the bank never keeps.")
    query = {}
    if form.cleaned_data.get("file"):
        take_file(request.user, client, form)
        enqueue(request.user)
        query["reading"] = "1"
    if left_over:
        return page.render(left_over=left_over)
    return redirect(reverse("meeting-note", args=[client.id, page.day], query=query))


def _open_page(request: SignedIn, client_id: str, written_day: str) -> NotePage:
    """Return the page of a day that has begun, and log the read. Raise NotFound if the user may not see it."""
    client = read_client(request.user, client_id, "meeting note")
    try:
        day = date.fromisoformat(written_day)
    except ValueError:
        raise NotFound("There is no such day.") from None
    if not EARLIEST_DAY <= day <= timezone.localdate():
        raise NotFound("There is no note of that day.")
    return NotePage(request, client, day)
