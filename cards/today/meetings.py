"""Chooses the meetings on Today: the coming ones, and the past ones that it offers to debrief."""

import calendar
from collections import Counter
from datetime import date, timedelta

from memory.facts.contact_history import Contact
from memory.models import Appointment, Client
from memory.queries.appointments import last_midnight, meetings_where
from memory.queries.last_contacts import talks_since

AHEAD = timedelta(days=7)  # from when a client's backlog is offered for their next meeting
MEETINGS_SHOWN = 3  # a day with fewer also shows the next ones


def coming_meetings(
    clients: list[Client], backlog_cards: Counter[str], count_today: int
) -> list[tuple[Appointment, int]]:
    """Return each client's first meeting in the week ahead, with the size of their backlog.

    Once these and today's make `MEETINGS_SHOWN`, only those of clients who have a backlog are returned.
    """
    tomorrow = last_midnight() + timedelta(days=1)
    first_meetings: dict[str, Appointment] = {}
    for meeting in meetings_where(clients, starts__gte=tomorrow, starts__lt=tomorrow + AHEAD):
        first_meetings.setdefault(meeting.client_id, meeting)
    room = MEETINGS_SHOWN - count_today
    coming = []
    for place, meeting in enumerate(first_meetings.values()):
        if place < room or backlog_cards[meeting.client_id]:
            coming.append((meeting, backlog_cards[meeting.client_id]))
    return coming


def talks_to_debrief(clients: list[Client], today: date) -> list[tuple[Client, Contact]]:
    """Return the meetings and calls that are over, of today and the working day before."""
    first_day = today - timedelta(days=1)
    while first_day.weekday() >= calendar.SATURDAY:
        first_day -= timedelta(days=1)
    return talks_since(clients, first_day)
