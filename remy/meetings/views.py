"""Serves a meeting's note and takes a debrief. Each answer to a card redraws the whole note."""

from datetime import date

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.answers import AnswerResult
from memory import service
from memory.access import NotFound, Refused, read_client
from memory.check.judge import ReaderUnavailable
from memory.facts.titles_and_forms_of_address import describe_address
from memory.models import Client
from memory.reading.reader import Reader
from memory.web.new_entry import new_fact
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.jobs.runner import enqueue
from remy.meetings.debrief import DebriefForm, take_debrief, take_file
from remy.meetings.drafts import chosen_manner
from remy.meetings.note import MeetingNote
from remy.meetings.page import NotePage
from remy.originals.answering import act_and_render, answer_ticked, edit_card, undo_answer

GET_OR_POST = require_http_methods(["GET", "POST"])
PERSONAL_DETAILS = "personal-details"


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


@GET_OR_POST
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


@GET_OR_POST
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
    if not date(2000, 1, 1) <= day <= timezone.localdate():
        raise NotFound("There is no note of that day.")
    return NotePage(request, client, day)
