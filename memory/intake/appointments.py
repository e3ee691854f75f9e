"""Keeps upcoming events for the dashboard, and records them as meetings once they are past."""

from collections import defaultdict
from datetime import datetime

from django.contrib.auth.models import User
from django.utils import timezone

from memory import service
from memory.access import active_clients_of
from memory.facts.fact import TEXT_LIMIT, Source
from memory.facts.text import digest, shorten
from memory.intake.attribution import Attribution
from memory.intake.candidates import register
from memory.models import Appointment
from memory.reading.reader import Reader


def note(whose: Attribution, origin: str, reader: Reader) -> list[int]:
    """Of several copies of an event the highest revision holds, and among equals a cancellation in another file."""
    item, noted = whose.item, []
    key = {"advisor": whose.book.advisor, "identity": digest(item.identity)}
    known = list(Appointment.objects.filter(**key))
    if any(
        other.origin != origin and (other.revision, other.cancelled) > (item.revision, item.cancelled)
        for other in known
    ):
        return []
    clients = whose.present or set(filter(None, [whose.owners.certain]))
    if item.cancelled:  # a cancellation may name nobody
        clients = clients | {other.client_id for other in known}
    for client in clients:
        values = {
            "origin": origin,
            "ref": item.ref or item.identity,
            "revision": item.revision,
            "subject": shorten(reader.redact_title(item.subject), TEXT_LIMIT),
            "starts": item.at,
            "ends": item.ends or item.at,
            "all_day": item.all_day,
            "cancelled": item.cancelled,
        }
        noted.append(Appointment.objects.update_or_create(**key, client_id=client, defaults=values)[0].pk)
    return noted


def drop_vanished(advisor: User, origin: str, noted: set[int], now: datetime) -> None:
    """An upcoming event that a new export of the same calendar no longer has was deleted from it."""
    upcoming = Appointment.objects.filter(advisor=advisor, origin=origin, recorded=False, starts__gt=now)
    upcoming.exclude(pk__in=noted).delete()


def record_past(advisor: User, reader: Reader, now: datetime) -> service.Tally:
    by_client = defaultdict(list)
    ours = Appointment.objects.filter(advisor=advisor, client__in=active_clients_of(advisor))
    for past in ours.filter(recorded=False, cancelled=False, ends__lte=now).order_by("starts"):
        by_client[past.client_id].append(past)
    tally = service.Tally()
    for client, meetings in by_client.items():
        facts = []
        for meeting in meetings:
            source = Source(kind="calendar", ref=meeting.ref, date=timezone.localdate(meeting.starts))
            facts += register(reader.rules.schema, source, meeting.identity, meeting.subject, advisor.get_full_name())
        tally += service.record(client, facts, judge=reader)
        ours.filter(pk__in=[meeting.pk for meeting in meetings]).update(recorded=True)
    return tally
