"""Reads a calendar as one item for each occurrence of each event."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING, Any

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.decoding import decode
from remy.sources.files import ics, limits_for_all_formats
from remy.sources.files.file import Contents, File, cause_of, content_id
from remy.sources.files.ics import Series, text_of, values_of
from remy.sources.files.mail.html_text import html_to_text
from remy.sources.files.mail.quote_headers import party_in
from remy.sources.files.program_footers_and_disclaimers import without_joining
from remy.sources.files.unwrapping_lines import LEFTOVERS, one_line, split_lines, unwrap

if TYPE_CHECKING:
    from icalendar import Component

LONG_AGO = datetime(1900, 1, 1, tzinfo=UTC)
FAR_AHEAD = datetime(2200, 1, 1, tzinfo=UTC)
HTML = re.compile(r"<(?:br ?/?|/(?:a|b|p|div|li|span))>", re.IGNORECASE)  # Google writes descriptions in it
# Keeps a version's own SEQUENCE, because expanding gives every occurrence the highest of its series.
REVISION = "X-REMY-REVISION"
# Folding counts bytes, so it can fall inside a character.
FOLD_IN_CHARACTER = re.compile(rb"\r?\n[ \t](?=[\x80-\xbf])")


def read(file: File) -> Contents:
    """Yield the occurrences in an .ics file, and then each event that could not be read."""
    text = decode(FOLD_IN_CHARACTER.sub(b"", file.read()))
    all_series, errors = ics.parse(text, file.dated)
    count = 0
    for series in all_series:
        try:
            items = _items_of(series, file)
        except Exception as error:
            errors[series.number] = error
            continue
        count += len(items)
        limits_for_all_formats.OCCURRENCES.check(count)
        yield from items
    for number in sorted(errors):
        yield Unread(cause_of(errors[number], "an event with valid times"), file.locate(f"event {number}"))


def notes_in(description: str, organizer: Party) -> tuple[Block, ...]:
    """Return an event's description as the organizer's words, without the instructions to join a call."""
    if HTML.search(description):
        description = html_to_text(description.replace("\n", "<br>"))
    lines = split_lines(LEFTOVERS.sub("", description))
    paragraphs = unwrap(without_joining(lines))
    if not paragraphs:
        return ()
    return (Block(organizer, "\n".join(paragraphs)),)


def _items_of(series: Series, file: File) -> list[Item]:
    """Return a series' occurrences in order, with cancellations of what an earlier export may have planned."""
    for version in series.versions.values():
        version[REVISION] = ics.revision_of(version)
    master = series.versions.get(None)
    repeats = master is None or len(series.versions) > 1 or ics.repeats(master)
    if master and repeats and ics.is_cancelled(master):
        latest_revision = max(map(ics.revision_of, series.versions.values()))
        return [_cancel_series(master, latest_revision, file)]

    since = file.now - file.look_back if repeats else LONG_AGO
    item_by_identity = _expand(series, file, since=since, repeats=repeats)
    # An earlier export may have had an occurrence that is now left out, so say that it is off.
    if master and master.get("EXDATE"):
        del master["EXDATE"]
        with_left_out = _expand(series, file, since=file.now - limits_for_all_formats.LOOK_AHEAD, repeats=repeats)
        for identity, item in with_left_out.items():
            item_by_identity.setdefault(identity, replace(item, cancelled=True))
    items = sorted(item_by_identity.values(), key=lambda item: item.at)
    # The same goes for all that an earlier rule of repetition had planned.
    if master and repeats and ics.revision_of(master) > 0:
        items.insert(0, _cancel_series(master, ics.revision_of(master) - 1, file))
    return items


def _cancel_series(master: Component, revision: int, file: File) -> Item:
    """Return an item which says that the whole series is off, up to that revision and from the time of writing."""
    item = _make_item(master, _series_id(master), file)
    written = _to_moment(master.decoded("DTSTAMP", file.dated), file)
    return replace(item, at=written, ends=None, blocks=(), cancelled=True, revision=revision)


def _expand(series: Series, file: File, *, since: datetime, repeats: bool) -> dict[str, Item]:
    """Return the occurrences from `since` on, by their identity."""
    versions = list(series.versions.values())
    first = series.versions.get(None) or versions[0]
    series_id = _series_id(first)
    is_all_day = not isinstance(first.decoded("DTSTART"), datetime)
    horizon = file.now + limits_for_all_formats.LOOK_AHEAD
    # What has a date of its own is read however far ahead: it may have been moved there from next week.
    single_versions = [version for version in versions if not ics.repeats(version)]
    occurrences = _occurrences_between(single_versions, horizon, FAR_AHEAD)
    occurrences += _occurrences_between(versions, since, horizon)

    item_by_identity = {}
    for occurrence in occurrences:
        # Named by where the rule put it, an occurrence stays itself when it is moved.
        planned = occurrence.decoded("RECURRENCE-ID")
        if not repeats:
            identity = series_id
        elif is_all_day:
            identity = f"{series_id}/{planned:%Y%m%d}"
        else:
            identity = f"{series_id}/{_to_moment(planned, file).astimezone(UTC):%Y%m%dT%H%M%SZ}"
        item_by_identity[identity] = _make_item(occurrence, identity, file)
    return item_by_identity


def _occurrences_between(versions: Iterable[Component], start: datetime, end: datetime) -> list[Component]:
    import icalendar
    import recurring_ical_events

    calendar = icalendar.Calendar()
    calendar.subcomponents += versions
    return list(recurring_ical_events.of(calendar).between(start, end))


def _series_id(event: Component) -> str:
    """Return the event's UID, or else an id made from its start and title."""
    if uid := text_of(event, "UID"):
        return uid
    return content_id(f"{event.decoded('DTSTART')} {text_of(event, 'SUMMARY')}".encode())


def _make_item(event: Component, identity: str, file: File) -> Item:
    """Return one occurrence as an item."""
    uid = text_of(event, "UID")
    start = event.decoded("DTSTART")
    organizer = Party()
    if organizers := values_of(event, "ORGANIZER"):
        organizer = _make_party(organizers[0])
    file_name = "" if uid else file.name
    return Item(
        kind="calendar",
        identity=identity,
        ref=uid,
        at=_to_moment(start, file),
        ends=_to_moment(event.decoded("DTEND", start), file),
        all_day=not isinstance(start, datetime),
        subject=one_line(text_of(event, "SUMMARY")),
        file_name=file_name,
        sender=organizer,
        parties=_attendees_of(event, organizer),
        blocks=notes_in(text_of(event, "DESCRIPTION"), organizer),
        cancelled=ics.is_cancelled(event),
        revision=int(text_of(event, REVISION)),
    )


def _attendees_of(event: Component, organizer: Party) -> tuple[Party, ...]:
    """Return each person who attends, once. Rooms, equipment and the organizer are left out."""
    people = []
    for attendee in values_of(event, "ATTENDEE"):
        if attendee.params.get("CUTYPE") in ("ROOM", "RESOURCE"):
            continue
        person = _make_party(attendee)
        if not person.address or person.address != organizer.address:
            people.append(person)
    return tuple(dict.fromkeys(people))


def _to_moment(value: date, file: File) -> datetime:
    """Return a time in the bank's zone. A day stands for its start."""
    if not isinstance(value, datetime):
        value = datetime.combine(value, time())
    return file.to_bank_zone(value)


def _make_party(participant: Any) -> Party:
    """Return the person in an ORGANIZER or ATTENDEE property."""
    name = participant.params.get("CN", "")
    if isinstance(name, list):  # "CN=Amstutz, Reto" without quotes
        name = ", ".join(name)
    addresses = f"{participant} {participant.params.get('EMAIL', '')}"
    return Party(party_in(name).name, party_in(addresses).address)
