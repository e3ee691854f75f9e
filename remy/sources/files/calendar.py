"""Calendars: one item for each occurrence of each event."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING, Any

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.decoding import decode
from remy.sources.files import ics, limits
from remy.sources.files.boilerplate import without_joining
from remy.sources.files.file import File, Found, cause_of, digest
from remy.sources.files.ics import Series, text_of, values_of
from remy.sources.files.lines import LEFTOVERS, one_line, split_lines, unwrap
from remy.sources.files.mail.html_text import html_to_text
from remy.sources.files.mail.quote_headers import party_in

if TYPE_CHECKING:
    from icalendar import Component

LONG_AGO, FAR_AHEAD = datetime(1900, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
HTML = re.compile(r"<(?:br ?/?|/(?:a|b|p|div|li|span))>", re.IGNORECASE)  # Google writes descriptions in it
REVISION = "X-REMY-REVISION"  # expanding gives every occurrence the highest SEQUENCE of its series
# Folding counts bytes, so it can fall inside a character.
FOLD = re.compile(rb"\r?\n[ \t](?=[\x80-\xbf])")


def read(file: File) -> Found:
    all_series, errors = ics.parse(decode(FOLD.sub(b"", file.read())), file.dated)
    count = 0
    for series in all_series:
        try:
            items = _occurrences(series, file)
        except Exception as error:
            errors[series.number] = error
            continue
        limits.OCCURRENCES.check(count := count + len(items))
        yield from items
    for number in sorted(errors):
        yield Unread(cause_of(errors[number], "an event with valid times"), file.locate(f"event {number}"))


def notes_in(description: str, organizer: Party) -> tuple[Block, ...]:
    if HTML.search(description):
        description = html_to_text(description.replace("\n", "<br>"))
    paragraphs = unwrap(without_joining(split_lines(LEFTOVERS.sub("", description))))
    return (Block(organizer, "\n".join(paragraphs)),) if paragraphs else ()


def _occurrences(series: Series, file: File) -> list[Item]:
    master = series.versions.get(None)
    for version in series.versions.values():
        version[REVISION] = ics.revision_of(version)
    repeats = master is None or len(series.versions) > 1 or ics.repeats(master)
    if master and repeats and ics.is_cancelled(master):
        return [_called_off(master, max(map(ics.revision_of, series.versions.values())), file)]
    items = _expand(series, file, since=file.now - file.look_back if repeats else LONG_AGO, repeats=repeats)
    # An earlier export may have had an occurrence that is now left out, so say that it is off.
    if master and master.pop("EXDATE", None):
        for identity, item in _expand(series, file, since=file.now - limits.LOOK_AHEAD, repeats=repeats).items():
            items.setdefault(identity, replace(item, cancelled=True))
    found = sorted(items.values(), key=lambda item: item.at)
    # The same goes for all that an earlier rule of repetition had planned.
    if master and repeats and (revision := ics.revision_of(master)):
        found.insert(0, _called_off(master, revision - 1, file))
    return found


def _called_off(master: Component, revision: int, file: File) -> Item:
    """Says that the whole series is off, up to that revision and from the time of writing."""
    item = _item(master, _key(master), file)
    since = _moment(master.decoded("DTSTAMP", file.dated), file)
    return replace(item, at=since, ends=None, blocks=(), cancelled=True, revision=revision)


def _expand(series: Series, file: File, *, since: datetime, repeats: bool) -> dict[str, Item]:
    versions, horizon = list(series.versions.values()), file.now + limits.LOOK_AHEAD
    first = series.versions.get(None) or versions[0]
    key, by_day = _key(first), not isinstance(first.decoded("DTSTART"), datetime)
    # What has a date of its own is read however far ahead: it may have been moved there from next week.
    fixed = (version for version in versions if not ics.repeats(version))
    items = {}
    for event in [*_between(fixed, horizon, FAR_AHEAD), *_between(versions, since, horizon)]:
        # Named by where the rule put it, an occurrence stays itself when it is moved.
        planned = event.decoded("RECURRENCE-ID")
        stamp = f"{planned:%Y%m%d}" if by_day else f"{_moment(planned, file).astimezone(UTC):%Y%m%dT%H%M%SZ}"
        identity = f"{key}/{stamp}" if repeats else key
        items[identity] = _item(event, identity, file)
    return items


def _between(versions: Iterable[Component], start: datetime, end: datetime) -> list[Component]:
    import icalendar
    import recurring_ical_events

    calendar = icalendar.Calendar()
    calendar.subcomponents += versions
    return list(recurring_ical_events.of(calendar).between(start, end))


def _key(event: Component) -> str:
    return text_of(event, "UID") or digest(f"{event.decoded('DTSTART')} {text_of(event, 'SUMMARY')}".encode())


def _item(event: Component, identity: str, file: File) -> Item:
    uid, start = text_of(event, "UID"), event.decoded("DTSTART")
    organizer = next(map(_party, values_of(event, "ORGANIZER")), Party())
    people = (who for who in values_of(event, "ATTENDEE") if who.params.get("CUTYPE") not in ("ROOM", "RESOURCE"))
    attendees = (party for party in map(_party, people) if not party.address or party.address != organizer.address)
    return Item(
        kind="calendar",
        identity=identity,
        ref=uid,
        at=_moment(start, file),
        ends=_moment(event.decoded("DTEND", start), file),
        all_day=not isinstance(start, datetime),
        subject=one_line(text_of(event, "SUMMARY")),
        file_name="" if uid else file.name,
        sender=organizer,
        parties=tuple(dict.fromkeys(attendees)),
        blocks=notes_in(text_of(event, "DESCRIPTION"), organizer),
        cancelled=ics.is_cancelled(event),
        revision=int(text_of(event, REVISION)),
    )


def _moment(value: date, file: File) -> datetime:
    return file.local(value if isinstance(value, datetime) else datetime.combine(value, time()))


def _party(who: Any) -> Party:
    name = who.params.get("CN", "")
    name = ", ".join(name) if isinstance(name, list) else name  # "CN=Amstutz, Reto" without quotes
    return Party(party_in(name).name, party_in(f"{who} {who.params.get('EMAIL', '')}").address)
