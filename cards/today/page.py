"""This view shows Today."""

from collections import Counter

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from cards.today.due_column import due_on
from cards.today.meetings import coming_meetings, talks_to_debrief
from cards.today.watch_column import WatchList
from cards.views.card_lists import list_context, note_cards_read
from memory.access import active_clients_of, covers_by, note_read
from memory.queries.table_access import by_id
from memory.web.requests import SignedIn
from policies.loading import rulebook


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
    clients = list(by_id(active_clients_of(user)).values())
    coming = coming_meetings(clients, backlog_cards, len(meetings))
    due = due_on(day, clients, rulebook())
    watch = WatchList(clients, day, rulebook()).by_client(visitors)
    talks = talks_to_debrief(clients, day)

    named = list(visitors)
    named += [client.id for client, _ in talks]
    named += [meeting.client_id for meeting, _ in coming]
    named += [line.client.id for line in due.shown]
    named += [client.id for client, _ in watch]
    with transaction.atomic():  # so that the page waits only once for the disk, and for other writers
        note_cards_read(user, context)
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
    return render(request, "today/page.html", context)
