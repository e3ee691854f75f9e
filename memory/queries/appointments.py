"""Reads the meetings with clients that stand in the advisors' calendars."""

from datetime import datetime
from functools import cache

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from memory.access import active_clients_of
from memory.models import Appointment
from memory.queries.facts import Clients
from memory.queries.prepared import prepared


def last_midnight() -> datetime:
    """Return the moment at which the bank's day began."""
    return timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)


def appointments_of(user: User) -> QuerySet[Appointment]:
    """Return the meetings with the user's clients, the earliest first."""
    return meetings_with(active_clients_of(user))


def meetings_with(clients: Clients) -> QuerySet[Appointment]:
    """Return the meetings with these clients, also those in a former advisor's calendar, each once."""
    return _meetings_of_the_bank().filter(client__in=clients)


@prepared
def meetings_where(clients: Clients, /, **lookups: object) -> QuerySet[Appointment]:
    """Return those of the meetings with these clients that fit, the earliest first."""
    return meetings_with(clients).filter(**lookups)


@cache
def _meetings_of_the_bank() -> QuerySet[Appointment]:
    """Return the query for each meeting's best copy. It takes longer to build than to run, and is never run whole."""
    copies = Appointment.objects.filter(client=OuterRef("client"), identity=OuterRef("identity"))
    in_own_calendar = copies.filter(advisor=F("client__advisor"))
    noted_later = copies.filter(pk__gt=OuterRef("pk"))
    is_best_copy = Q(advisor=F("client__advisor")) | (~Exists(in_own_calendar) & ~Exists(noted_later))
    meetings = Appointment.objects.filter(is_best_copy, cancelled=False)
    return meetings.select_related("client").order_by("starts", "pk")


def next_meetings(clients: Clients) -> dict[str, Appointment]:
    """Return each client's next meeting, or the one that is under way. A client who has none is left out."""
    now = timezone.now()
    meetings: dict[str, Appointment] = {}
    for meeting in meetings_where(clients, ends__gt=last_midnight()):
        if meeting.ends > now:
            meetings.setdefault(meeting.client_id, meeting)
    return meetings
