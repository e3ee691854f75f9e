"""Keeps upcoming events for the dashboard, and records them as meetings once they are past.

An event's `origin` is the file or live source that brought it. An occurrence of a series has the series' id as its
`ref` and an `identity` of its own. For a single event, or a series as a whole, the two are the same.
"""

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
from memory.mining.register_rows import register, register_key
from memory.models import Appointment, Mined
from memory.queries.table_access import latest_fact_rows_of
from memory.reading.reader import Reader
from memory.service import withdraw_meetings
from memory.text.digests_and_ids import digest
from memory.text.markers import REMOVED
from memory.text.shortening import shorten
from policies.rules.schema import Schema

DELETED_WITHIN = timedelta(days=30)  # an older event that leaves a calendar was tidied away, and not called off
MOST_REVISIONS = 50  # how many earlier revisions of an event a remembered cancellation covers
ORIGIN_LENGTH = 16  # characters of an origin that the mining log keeps


def save_event(attribution: Attribution, origin: str, reader: Reader) -> list[int]:
    """Save an event as an appointment with each of its clients, and return the appointments' ids.

    Of several copies of an event the highest revision holds, and among equals a cancellation in another file.
    """
    event = attribution.item
    if event.carriers and attribution.sender.is_posing:  # a forged invitation must neither make nor cancel a meeting
        return []
    advisor = attribution.book.advisor
    calendar = Appointment.objects.filter(advisor=advisor)
    now = timezone.now()
    copies = _stored_copies(event, calendar, now)
    for copy in copies:
        if copy.origin != origin and _precedence(copy) > _precedence(event):
            return []
    copies += _cancel_outdated_occurrences(event, calendar, now)

    clients = _clients_of_event(attribution, copies)
    if not clients:
        if event.cancelled:
            _remember_cancellation(attribution, origin)
        return []
    is_cancelled = event.cancelled or _was_cancelled_ahead(attribution, origin)

    identity = digest(event.identity)
    saved = []
    for client in clients:
        values = {
            "origin": origin,
            "ref": event.ref or event.identity,
            "revision": event.revision,
            "subject": _subject_to_store(event, client, copies, reader),
            "starts": event.at,
            "ends": event.ends or event.at,
            "all_day": event.all_day,
            "cancelled": is_cancelled,
        }
        if event.link and re.fullmatch(LINK, event.link):
            values["link"] = event.link
        # What the pages say of one that is moved, or is on again, has to be looked at anew.
        stored = calendar.filter(identity=identity, client=client)
        stored.exclude(starts=event.at, cancelled=False).update(recorded=False)
        appointment, _ = calendar.update_or_create(values, advisor=advisor, identity=identity, client_id=client)
        saved.append(appointment.pk)
    return saved


def _stored_copies(event: Item, calendar: QuerySet[Appointment], now: datetime) -> list[Appointment]:
    """Return the appointments that stand for this event, or for its whole series."""
    # What is said of a whole series holds for each of its occurrences from then on.
    is_its_series = Q(identity=digest(event.ref))
    if event.at <= now:
        is_its_series &= Q(starts__lte=event.at)
    return list(calendar.filter(Q(identity=digest(event.identity)) | is_its_series))


def _cancel_outdated_occurrences(event: Item, calendar: QuerySet[Appointment], now: datetime) -> list[Appointment]:
    """Cancel and return the occurrences that a revision or cancellation of their whole series has overtaken."""
    is_whole_series = event.identity == event.ref
    is_revised = _precedence(event) > (0, False)
    if not (is_whole_series and is_revised):
        return []
    occurrences = calendar.filter(ref=event.ref, starts__gte=min(event.at, now))
    occurrences = occurrences.exclude(identity=digest(event.identity))
    if event.ends:  # so `at` is the start of the series, and not the time at which it was called off
        occurrences = occurrences.filter(recorded=False)
    outdated = [occurrence for occurrence in occurrences if _precedence(occurrence) < _precedence(event)]
    calendar.filter(pk__in=[occurrence.pk for occurrence in outdated]).update(cancelled=True)
    return outdated


def _precedence(copy: Appointment | Item) -> tuple[int, bool]:
    """Return what decides between two copies of an event: the revision, and then a cancellation."""
    return copy.revision, copy.cancelled


def _clients_of_event(attribution: Attribution, copies: list[Appointment]) -> set[str]:
    """Return the clients whose appointments the event makes or changes."""
    clients = set(attribution.present)
    if not clients and attribution.owners.certain:
        clients.add(attribution.owners.certain)
    for copy in copies:
        # A cancellation may name nobody. A meeting with a client who has left the book goes on following this calendar.
        if attribution.item.cancelled or copy.client_id not in attribution.book.names:
            clients.add(copy.client_id)
    return clients


def _subject_to_store(event: Item, client: str, copies: list[Appointment], reader: Reader) -> str:
    """Return the event's screened subject, unless it has been removed before or would bring back removed words."""
    subject = shorten(reader.redact_title(event.subject), TEXT_LIMIT)
    if not copies and not service.without_removed([Appointment(client_id=client, subject=subject)]):
        return REMOVED
    if any(copy.subject == REMOVED for copy in copies):
        return REMOVED
    return subject


def _remember_cancellation(attribution: Attribution, origin: str) -> None:
    """Keep a mark of a cancellation that names no client, since its invitation may come in a later run."""
    event = attribution.item
    entries = []
    for revision in range(max(0, event.revision - MOST_REVISIONS), event.revision + 1):
        mark = _cancellation_mark(event.identity, revision)
        entries.append(Mined(scope=attribution.book.log_scope, mark=mark, source=origin[:ORIGIN_LENGTH]))
    Mined.objects.bulk_create(entries, ignore_conflicts=True)


def _was_cancelled_ahead(attribution: Attribution, origin: str) -> bool:
    """Return whether another file has called off this revision of the event or, before it began, of its series."""
    event = attribution.item
    of_the_event = Q(mark=_cancellation_mark(event.identity, event.revision))
    of_its_series = Q(mark=_cancellation_mark(event.ref, event.revision), at__lte=event.at)
    entries = Mined.objects.filter(of_the_event | of_its_series, scope=attribution.book.log_scope)
    return entries.exclude(source=origin[:ORIGIN_LENGTH]).exists()


def _cancellation_mark(identity: str, revision: int) -> str:
    return digest("cancelled", identity, revision)[:40]


def strike_subject(attribution: Attribution) -> None:
    """Remove an event's subject, which was saved before a language model flagged it. No later copy brings it back."""
    event = attribution.item
    copies = Appointment.objects.filter(advisor=attribution.book.advisor, ref=event.ref or event.identity)
    copies.update(subject=REMOVED)


def drop_vanished(advisor: User, origin: str, still_listed: set[int], since: datetime) -> None:
    """Delete the unrecorded appointments that a new export of their calendar no longer has, back to `since`."""
    unrecorded = Appointment.objects.filter(advisor=advisor, origin=origin, recorded=False, starts__gte=since)
    unrecorded.exclude(pk__in=still_listed).delete()


def cancel_deleted(advisor: User, origin: str, events: Collection[Item], covers_from: datetime | None) -> None:
    """Call off the recent meetings that a new export no longer has, if it reaches back to them.

    Without `covers_from`, its earliest single event shows how far it does, since a series is exported whole.
    A series that has gone altogether keeps its past.
    """
    single_starts = [event.at for event in events if event.identity == event.ref]
    since = covers_from or min(single_starts, default=None)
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
    changed_by_client = defaultdict(list)
    for event in _appointments_decided_by(advisor).filter(Q(cancelled=True) | Q(recorded=False)):
        changed_by_client[event.client_id].append(event)

    rows = latest_fact_rows_of(changed_by_client).filter(field=shortest.id, status__in=IN_FORCE)
    reasons_by_client: dict[str, dict[str, str]] = defaultdict(dict)
    for client, key, day in rows.values_list("client", "key", "date"):
        for event in changed_by_client[client]:
            reason = _reason_to_withdraw(event, day, now)
            if reason and key == register_key("calendar", _identity_on(event, day)):
                reasons_by_client[client][key] = reason
    for client, reasons in reasons_by_client.items():
        withdraw_meetings(client, reasons)


def _reason_to_withdraw(event: Appointment, recorded_day: date, now: datetime) -> str:
    """Return why the event did not take place on the day for which it was recorded, or nothing."""
    if event.cancelled:
        return "the meeting was cancelled"
    if timezone.localdate(event.starts) != recorded_day or event.starts > now:
        return "the meeting was moved"
    return ""


def record_past(advisor: User, reader: Reader, now: datetime) -> service.Tally:
    """Record the appointments that are over as meetings on their clients' pages."""
    appointments = _appointments_decided_by(advisor)
    meetings_by_client = defaultdict(list)
    for meeting in appointments.filter(recorded=False, cancelled=False, ends__lte=now).order_by("starts"):
        meetings_by_client[meeting.client_id].append(meeting)

    tally = service.Tally()
    for client, meetings in meetings_by_client.items():
        facts = []
        for meeting in meetings:
            day = timezone.localdate(meeting.starts)
            source = Source(kind="calendar", ref=meeting.ref, link=meeting.link, date=day)
            identity = _identity_on(meeting, day)
            facts += register(reader.rules.schema, source, identity, meeting.subject, advisor.get_full_name())
        tally += service.record_facts(client, facts, judge=reader).tally
        appointments.filter(pk__in=[meeting.pk for meeting in meetings]).update(recorded=True)
    return tally


def _appointments_decided_by(advisor: User) -> QuerySet[Appointment]:
    """Return the events for which this advisor's calendar counts. A former advisor's yields to the present one's."""
    copies = Appointment.objects.filter(client=OuterRef("client"), identity=OuterRef("identity"))
    taken_over = copies.filter(advisor=F("client__advisor")).exclude(advisor=advisor)
    return Appointment.objects.filter(~Exists(taken_over), advisor=advisor, client__archived=False)


def _identity_on(event: Appointment, day: date) -> str:
    """Return a meeting's identity in the registers. One that is moved to another day is another row."""
    return f"{event.identity} {day}"
