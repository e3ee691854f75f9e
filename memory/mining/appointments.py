"""Keeps upcoming events for the dashboard, and records them as meetings once they are past."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from memory import service
from memory.facts.fact import IN_FORCE, LINK, TEXT_LIMIT, Source
from memory.facts.items import Item
from memory.mining.attribution import Attribution
from memory.mining.candidates import key_of, register
from memory.models import Appointment, Mined
from memory.queries.rows import latest_fact_rows_of
from memory.reading.reader import Reader
from memory.service.withdrawing import withdraw_meetings
from memory.text.strings import REMOVED, digest, shorten
from policies.rules.schema import Schema

DELETED_WITHIN = timedelta(days=30)  # an older event that leaves a calendar was tidied away, and not called off
MOST_REVISIONS = 50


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
        pending = ours.filter(ref=item.ref, starts__gte=min(item.at, now)).exclude(identity=identity)
        if item.ends:  # so `at` is the start of the series, and not the time at which it was called off
            pending = pending.filter(recorded=False)
        outdated = [other for other in pending if _rank(other) < _rank(item)]
        ours.filter(pk__in=[other.pk for other in outdated]).update(cancelled=True)
        known += outdated
    clients = whose.present or set(filter(None, [whose.owners.certain]))
    # A meeting with a client who has left the book goes on following this calendar.
    clients = clients | {other.client_id for other in known if other.client_id not in whose.book.names}
    if item.cancelled:  # a cancellation may name nobody
        clients = clients | {other.client_id for other in known}
        if not clients:
            _remember_cancellation(whose, origin)
    is_cancelled = item.cancelled or (bool(clients) and _was_cancelled_ahead(whose, origin))
    for client in clients:
        subject = shorten(reader.redact_title(item.subject), TEXT_LIMIT)
        if not known and not service.without_removed([Appointment(client_id=client, subject=subject)]):
            subject = REMOVED
        values = {
            "origin": origin,
            "ref": item.ref or item.identity,
            **({"link": item.link} if item.link and re.fullmatch(LINK, item.link) else {}),
            "revision": item.revision,
            "subject": subject,
            "starts": item.at,
            "ends": item.ends or item.at,
            "all_day": item.all_day,
            "cancelled": is_cancelled,
        }
        if any(other.subject == REMOVED for other in known):
            values["subject"] = REMOVED
        # What the pages say of one that is moved, or is on again, has to be looked at anew.
        ours.filter(identity=identity, client=client).exclude(starts=item.at, cancelled=False).update(recorded=False)
        appointment, _ = ours.update_or_create(values, advisor=whose.book.advisor, identity=identity, client_id=client)
        noted.append(appointment.pk)
    return noted


def _remember_cancellation(whose: Attribution, origin: str) -> None:
    """Keep a mark of a cancellation that names no client, since its invitation may come in a later run."""
    item = whose.item
    revisions = range(max(0, item.revision - MOST_REVISIONS), item.revision + 1)
    marks = (
        Mined(scope=f"advisor {whose.book.advisor.pk}", mark=_cancellation_mark(item.identity, n), source=origin[:16])
        for n in revisions
    )
    Mined.objects.bulk_create(marks, ignore_conflicts=True)


def _was_cancelled_ahead(whose: Attribution, origin: str) -> bool:
    """Return whether another file has called off this revision of the event or, before it began, of its series."""
    item = whose.item
    own = Q(mark=_cancellation_mark(item.identity, item.revision))
    series = Q(mark=_cancellation_mark(item.ref, item.revision), at__lte=item.at)
    marks = Mined.objects.filter(own | series, scope=f"advisor {whose.book.advisor.pk}")
    return marks.exclude(source=origin[:16]).exists()


def _cancellation_mark(identity: str, revision: int) -> str:
    return digest("cancelled", identity, revision)[:40]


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


def cancel_deleted(advisor: User, origin: str, events: Collection[Item], covers_from: datetime | None) -> None:
    """Call off the recent meetings that a new export no longer has, if it reaches back to them.

    Without `covers_from`, its earliest single event shows how far it does, since a series is exported whole.
    A series that has gone altogether keeps its past.
    """
    since = covers_from or min((event.at for event in events if event.identity == event.ref), default=None)
    if since is None:
        return
    since = max(since, timezone.now() - DELETED_WITHIN)
    identities = {digest(event.identity) for event in events}
    refs = {event.ref for event in events}
    recorded = Appointment.objects.filter(advisor=advisor, origin=origin, recorded=True, starts__gte=since)
    for meeting in recorded.filter(cancelled=False):
        is_single = meeting.identity == digest(meeting.ref)
        if meeting.identity not in identities and (is_single or meeting.ref in refs):
            recorded.filter(pk=meeting.pk).update(cancelled=True)


def withdraw_called_off(advisor: User, schema: Schema, now: datetime) -> None:
    """Take off the pages each recorded meeting whose event has since been cancelled or moved."""
    # Every register has the row under the same key, so the shortest one is searched.
    shortest = min(schema.register_of("calendar"), key=lambda field: len(field.registers), default=None)
    if shortest is None:
        return
    ours = _decided_by(advisor)
    changed = defaultdict(list)
    for event in ours.filter(Q(cancelled=True) | Q(recorded=False)):
        changed[event.client_id].append(event)
    rows = latest_fact_rows_of(changed).filter(field=shortest.id, status__in=IN_FORCE)
    reasons: dict[str, dict[str, str]] = defaultdict(dict)
    for client, key, day in rows.values_list("client", "key", "date"):
        for event in changed[client]:
            is_moved = timezone.localdate(event.starts) != day or event.starts > now
            if (event.cancelled or is_moved) and key == key_of("calendar", _identity_on(event, day)):
                reasons[client][key] = "the meeting was cancelled" if event.cancelled else "the meeting was moved"
    for client, theirs in reasons.items():
        withdraw_meetings(client, theirs)


def _decided_by(advisor: User) -> QuerySet[Appointment]:
    """Return the events for which this advisor's calendar counts. A former advisor's yields to the present one's."""
    copies = Appointment.objects.filter(client=OuterRef("client"), identity=OuterRef("identity"))
    taken_over = copies.filter(advisor=F("client__advisor")).exclude(advisor=advisor)
    return Appointment.objects.filter(~Exists(taken_over), advisor=advisor, client__archived=False)


def _identity_on(event: Appointment, day: date) -> str:
    return f"{event.identity} {day}"


def record_past(advisor: User, reader: Reader, now: datetime) -> service.Tally:
    by_client = defaultdict(list)
    ours = _decided_by(advisor)
    for past in ours.filter(recorded=False, cancelled=False, ends__lte=now).order_by("starts"):
        by_client[past.client_id].append(past)
    tally = service.Tally()
    for client, meetings in by_client.items():
        facts = []
        for meeting in meetings:
            source = Source(
                kind="calendar", ref=meeting.ref, link=meeting.link, date=timezone.localdate(meeting.starts)
            )
            identity = _identity_on(meeting, source.date)
            facts += register(reader.rules.schema, source, identity, meeting.subject, advisor.get_full_name())
        tally += service.record(client, facts, judge=reader)
        ours.filter(pk__in=[meeting.pk for meeting in meetings]).update(recorded=True)
    return tally
