"""Keeps upcoming events for the dashboard, and records them as meetings once they are past."""

import re
from collections import defaultdict
from datetime import datetime

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from memory import service
from memory.access import book_of
from memory.facts.fact import LINK, TEXT_LIMIT, Source
from memory.facts.items import Item
from memory.facts.text import REMOVED, digest, shorten
from memory.intake.attribution import Attribution
from memory.intake.candidates import register
from memory.models import Appointment
from memory.reading.reader import Reader


def note(whose: Attribution, origin: str, reader: Reader) -> list[int]:
    """Of several copies of an event the highest revision holds, and among equals a cancellation in another file."""
    item, noted = whose.item, []
    if item.carriers and whose.sender.is_posing:  # a forged invitation must neither make a meeting nor cancel one
        return []
    ours, now = Appointment.objects.filter(advisor=whose.book.advisor), timezone.now()
    identity = digest(item.identity)
    # What is said of a whole series holds for each of its occurrences from then on.
    series = Q(identity=digest(item.ref)) & (Q() if item.at > now else Q(starts__lte=item.at))
    known = list(ours.filter(Q(identity=identity) | series))
    if any(other.origin != origin and _rank(other) > _rank(item) for other in known):
        return []
    if item.identity == item.ref and _rank(item) > (0, False):
        pending = ours.filter(ref=item.ref, recorded=False, starts__gte=min(item.at, now)).exclude(identity=identity)
        outdated = [other for other in pending if _rank(other) < _rank(item)]
        ours.filter(pk__in=[other.pk for other in outdated]).update(cancelled=True)
        known += outdated
    clients = whose.present or set(filter(None, [whose.owners.certain]))
    if item.cancelled:  # a cancellation may name nobody
        clients = clients | {other.client_id for other in known}
    for client in clients:
        values = {
            "origin": origin,
            "ref": item.ref or item.identity,
            **({"link": item.link} if item.link and re.fullmatch(LINK, item.link) else {}),
            "revision": item.revision,
            "subject": shorten(reader.redact_title(item.subject), TEXT_LIMIT),
            "starts": item.at,
            "ends": item.ends or item.at,
            "all_day": item.all_day,
            "cancelled": item.cancelled,
        }
        if any(other.subject == REMOVED for other in known):
            values["subject"] = REMOVED
        # One that is moved after its first date has yet to take place.
        ours.filter(identity=identity, client=client, starts__lt=item.at).update(recorded=False)
        appointment, _ = ours.update_or_create(values, advisor=whose.book.advisor, identity=identity, client_id=client)
        noted.append(appointment.pk)
    return noted


def strike_subject(whose: Attribution) -> None:
    """Remove an event's subject, which was noted before a language model flagged it. No later copy brings it back."""
    item = whose.item
    Appointment.objects.filter(advisor=whose.book.advisor, ref=item.ref or item.identity).update(subject=REMOVED)


def _rank(copy: Appointment | Item) -> tuple[int, bool]:
    return copy.revision, copy.cancelled


def drop_vanished(advisor: User, origin: str, noted: set[int], since: datetime) -> None:
    """An event that a new export of the same calendar no longer has was deleted, if the export reaches back to it."""
    pending = Appointment.objects.filter(advisor=advisor, origin=origin, recorded=False, starts__gte=since)
    pending.exclude(pk__in=noted).delete()


def record_past(advisor: User, reader: Reader, now: datetime) -> service.Tally:
    by_client = defaultdict(list)
    ours = Appointment.objects.filter(advisor=advisor, client__in=book_of(advisor))
    for past in ours.filter(recorded=False, cancelled=False, ends__lte=now).order_by("starts"):
        by_client[past.client_id].append(past)
    tally = service.Tally()
    for client, meetings in by_client.items():
        facts = []
        for meeting in meetings:
            source = Source(
                kind="calendar", ref=meeting.ref, link=meeting.link, date=timezone.localdate(meeting.starts)
            )
            identity = f"{meeting.identity} {source.date}"
            facts += register(reader.rules.schema, source, identity, meeting.subject, advisor.get_full_name())
        tally += service.record(client, facts, judge=reader)
        ours.filter(pk__in=[meeting.pk for meeting in meetings]).update(recorded=True)
    return tally
