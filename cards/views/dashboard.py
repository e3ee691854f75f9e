"""These views show the dashboard, the other lists of cards, and what was saved or answered lately."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from cards.due_column import due_on
from cards.past_answers import after_a_trial, answered_cards
from cards.queue import last_midnight
from cards.views.rendering import list_context, render_cards
from cards.watch_column import WatchList
from memory.access import active_clients_of, clients_of, covers_by, note_read
from memory.facts.fact import Fact
from memory.mining.manual_filing import undoable_filings
from memory.models import Appointment, Client, Unfiled
from memory.queries.contacts import recent_talks
from memory.queries.facts import appointments_of, live_rows
from memory.queries.table_access import question_rows_of
from memory.web.requests import SignedIn
from policies.loading import rulebook

AHEAD = timedelta(days=7)  # from when a client's backlog is offered for their next meeting
MEETINGS_SHOWN = 3  # a day with fewer also shows the next ones
ROWS = 25  # on one page of a list


@require_GET
def today(request: SignedIn) -> HttpResponse:
    """Show the dashboard: the meetings, what is due, what to watch, and today's cards."""
    user = request.user
    day = timezone.localdate()
    context = list_context(request, "today", request.GET.get("card", ""))
    fresh_cards = Counter(ticket.client for ticket in context["queue"].today)
    backlog_cards = Counter(ticket.client for ticket in context["queue"].backlog)

    meetings = []
    visitors = []
    for meeting in context["queue"].meetings:
        meetings.append((meeting, fresh_cards[meeting.client_id], backlog_cards[meeting.client_id]))
        visitors.append(meeting.client_id)
    coming = _coming_meetings(user, backlog_cards, room=MEETINGS_SHOWN - len(meetings))
    clients = active_clients_of(user)
    due = due_on(day, clients, rulebook())
    watch = WatchList(user, day, rulebook()).by_client(visitors)
    talks = recent_talks(clients, day)

    named = list(visitors)
    named += [client.id for client, _ in talks]
    named += [meeting.client_id for meeting, _ in coming]
    named += [line.client.id for line in due.shown]
    named += [client.id for client, _ in watch]
    note_read(user, "dashboard", named)
    context |= {
        "today": day,
        "covers": covers_by(user).select_related("advisor"),
        "meetings": meetings,
        "coming": coming,
        "talks": talks,
        "due": due,
        "watch": watch,
    }
    return render(request, "cards/today.html", context)


def _coming_meetings(user: User, backlog_cards: Counter[str], room: int) -> list[tuple[Appointment, int]]:
    """Return each client's first meeting in the week ahead, with the size of their backlog.

    Beyond the first `room` of them, only those of clients who have a backlog are returned.
    """
    tomorrow = last_midnight() + timedelta(days=1)
    first_meetings: dict[str, Appointment] = {}
    for meeting in appointments_of(user).filter(starts__gte=tomorrow, starts__lt=tomorrow + AHEAD):
        first_meetings.setdefault(meeting.client_id, meeting)
    coming = []
    for place, meeting in enumerate(first_meetings.values()):
        if place < room or backlog_cards[meeting.client_id]:
            coming.append((meeting, backlog_cards[meeting.client_id]))
    return coming


@require_GET
def cards(request: SignedIn, list_name: str) -> HttpResponse:
    """Show the cards that wait, the backlog, or all questions."""
    return render_cards(request, request.GET.get("card", ""), list_name=list_name)


@require_GET
def saved(request: SignedIn) -> HttpResponse:
    """List the facts that the allowlist let through without a card, the newest first."""
    rows = live_rows(active_clients_of(request.user)).filter(status="current").order_by("-pk")
    # Looking into a fact is slow. So the long registers are passed over, and the rest is searched only once.
    fields = [field.id for field in rulebook().schema.fields.values() if field.ownership != "mirror"]
    unasked = rows.filter(field__in=fields, data__confidence="probable", data__confirmed_by="")
    shown: Page[Any] = Paginator(list(unasked.values_list("pk", flat=True)), ROWS).get_page(request.GET.get("page"))
    shown.object_list = rows.filter(pk__in=shown.object_list).select_related("client")
    note_read(request.user, "saved without asking", (row.client for row in shown))
    return render(request, "cards/saved_without_asking.html", {"rows": shown})


@require_GET
def answered(request: SignedIn) -> HttpResponse:
    """List the answered cards, the latest first, so that an answer can be undone."""
    clients = active_clients_of(request.user)
    questions = question_rows_of(clients).exclude(answered_at=None).select_related("client")
    rows = Paginator(questions.order_by("-answered_at", "pk"), ROWS).get_page(request.GET.get("page"))
    lines = answered_cards(list(rows))
    filings = []
    if rows.number == 1:
        filings = _filings(request.user)

    note_read(request.user, "answered cards", [line.client for line in lines] + [client for client, *_ in filings])
    return render(request, "cards/answered.html", {"rows": rows, "lines": lines, "filings": filings})


@require_GET
def undo_button(request: SignedIn, card_id: str) -> HttpResponse:
    """Show Undo for an answered card after trying it out, or else why the answer is final."""
    row = get_object_or_404(question_rows_of(active_clients_of(request.user)).select_related("client"), pk=card_id)
    note_read(request.user, "answered cards", [row.client])
    line = None  # The answer may have been undone in another tab.
    for answered_card in answered_cards([row]):
        line = after_a_trial(request.user, answered_card)
    return render(request, "cards/_undo_button.html", {"line": line})


def _filings(user: User) -> list[tuple[Client | None, Unfiled, list[Fact]]]:
    """Return the answers to "Whose is this?" that can be undone, each with its client, its card and its facts."""
    cards = list(undoable_filings(user))
    clients = clients_of(user).in_bulk([card.answer for card in cards])
    frozen = rulebook().schema.frozen
    return [(clients.get(card.answer), card, card.facts_outside(frozen)) for card in cards]
