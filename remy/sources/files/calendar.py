"""Reads an iCalendar file as one item for each occurrence of each event. A damaged event spoils no other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.decoding import decode
from remy.sources.files.file import Contents, File, Limit, Unreadable, cause_of, content_id
from remy.sources.files.html_text import html_to_text
from remy.sources.files.join_meeting_text import without_joining
from remy.sources.files.mail.quote_headers import party_in
from remy.sources.files.tables import split_lines
from remy.sources.files.unwrapping_lines import LEFTOVERS, one_line, unwrap

if TYPE_CHECKING:
    from icalendar import Component, vDDDTypes

OCCURRENCES = Limit(50_000, "more than {:,} occurrences")

# The span in which the occurrences of a series are read. A single event is read at any date.
LOOK_BACK = timedelta(days=730)
LOOK_AHEAD = timedelta(days=60)

LONG_AGO = datetime(1900, 1, 1, tzinfo=UTC)
FAR_AHEAD = datetime(2200, 1, 1, tzinfo=UTC)
HTML = re.compile(r"<(?:br ?/?|/(?:a|b|p|div|li|span))>", re.IGNORECASE)  # Google writes descriptions in it
# Keeps a version's own SEQUENCE, because expanding gives every occurrence the highest of its series.
REVISION = "X-REMY-REVISION"
# Folding counts bytes, so it can fall inside a character.
FOLD_IN_CHARACTER = re.compile(rb"\r?\n[ \t](?=[\x80-\xbf])")

FOLD = re.compile(r"\n[ \t]")  # A long line goes on after a line break and a space.
# The methods that change an event. The others are answers to an invitation, and proposals.
BINDING_METHODS = {"", "PUBLISH", "REQUEST", "ADD", "CANCEL"}
# Frequencies and parts of a rule of repetition, as RFC 5545 names them.
SHORT_FREQUENCIES = ("SECONDLY", "MINUTELY", "HOURLY")
TIMES_OF_DAY = ("BYHOUR", "BYMINUTE", "BYSECOND")
DAYS_OF_THE_YEAR = {"BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS"}


class RawComponent(NamedTuple):
    """Holds the unparsed text of an event or a time zone."""

    kind: str  # "VEVENT" or "VTIMEZONE"
    method: str  # of the calendar that it stands in
    text: str


@dataclass
class Series:
    """Holds an event and the changes to its single occurrences, each in its latest version."""

    number: int  # of its first entry in the file
    fallback_start: vDDDTypes  # stands in for the time of a cancellation that gives none
    versions: dict[Any, Component] = field(default_factory=dict)  # by RECURRENCE-ID; None for the event itself

    def add(self, event: Component) -> None:
        """Keep this version of the event or occurrence, unless a later one is known."""
        key = event.decoded("RECURRENCE-ID", None)
        earlier = self.versions.get(key)
        if earlier and _revision_of(earlier) > _revision_of(event):
            return
        if _is_cancelled(event):  # A cancellation need not repeat what it cancels.
            if earlier:
                for name, value in earlier.items():
                    event.setdefault(name, value)
            event.setdefault("DTSTART", event.get("RECURRENCE-ID") or event.get("DTSTAMP") or self.fallback_start)
        if not event.get("DTSTART"):
            raise Unreadable("an event without a start")
        self.versions[key] = event


def _parse_series(text: str, dated: datetime) -> tuple[list[Series], dict[int, Exception]]:
    """Return each series, and the error of each damaged event by its number in the file."""
    import icalendar

    # The library keeps zones by name for the whole process, and Exchange calls many "Customized Time Zone".
    icalendar.use_zoneinfo()  # type: ignore[no-untyped-call]
    components_by_kind = defaultdict(list)
    for component in _split_components(text):
        components_by_kind[component.kind].append(component)
    OCCURRENCES.check(len(components_by_kind["VEVENT"]))
    for zone in components_by_kind["VTIMEZONE"]:
        _register_zone(zone.text)

    series_by_uid: dict[str, Series] = {}
    errors: dict[int, Exception] = {}
    for number, component in enumerate(components_by_kind["VEVENT"], 1):
        if component.method not in BINDING_METHODS:
            continue
        try:
            event = _parse_event(component)
            uid = _text_of(event, "UID") or component.text
            if uid not in series_by_uid:
                series_by_uid[uid] = Series(number, icalendar.vDDDTypes(dated))
            series_by_uid[uid].add(event)
        except Exception as error:
            errors[number] = error
    return [series for series in series_by_uid.values() if series.versions], errors


def _values_of(event: Component, name: str) -> list[Any]:
    """Return all values of a property, of which an event may have none, one or several."""
    value = event.get(name, [])
    if isinstance(value, list):
        return value
    return [value]


def _text_of(event: Component, name: str) -> str:
    """Return the first value of a property as text, or "" if it has none."""
    values = _values_of(event, name)
    if not values:
        return ""
    return str(values[0]).strip()


def _revision_of(event: Component) -> int:
    """Return the event's SEQUENCE, which rises with each change."""
    sequence = _text_of(event, "SEQUENCE")
    if not sequence.isdecimal():
        return 0
    return int(sequence)


def _has_repetition(event: Component) -> bool:
    return "RRULE" in event or "RDATE" in event


def _is_cancelled(event: Component) -> bool:
    return _text_of(event, "STATUS").upper() == "CANCELLED"


def _split_components(text: str) -> Iterator[RawComponent]:
    """Yield each event and time zone. One that is never closed is yielded too, and the parser will refuse it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = [line.rstrip() for line in FOLD.sub("", text).split("\n")]
    if not any(line.strip().upper() == "BEGIN:VCALENDAR" for line in lines):
        raise Unreadable("not a calendar: it has no BEGIN:VCALENDAR line")
    method = ""
    open_kind = ""
    open_lines: list[str] = []
    for line in filter(None, lines):
        name, _, value = line.upper().partition(":")
        if name == "BEGIN" and value in ("VEVENT", "VTIMEZONE"):
            if open_kind:
                yield RawComponent(open_kind, method, "\n".join(open_lines))
            open_kind = value
            open_lines = []
        if open_kind:
            open_lines.append(line)
            if name == "END" and value == open_kind:
                yield RawComponent(open_kind, method, "\n".join(open_lines))
                open_kind = ""
        elif name == "METHOD":
            method = value
        elif value.endswith("VCALENDAR"):
            method = ""
    if open_kind:
        yield RawComponent(open_kind, method, "\n".join(open_lines))


def _register_zone(text: str) -> None:
    """Make a time zone known to the library, which parsing does. Skip one whose rules are not yearly."""
    from icalendar import Component

    frequencies = re.findall(r"(?i)FREQ=(\w+)", text)
    if all(frequency.upper() == "YEARLY" for frequency in frequencies):
        with suppress(ValueError):  # Its name may still be a known one.
            Component.from_ical(text)


def _parse_event(component: RawComponent) -> Component:
    """Parse one event, and check its rules of repetition."""
    from icalendar import Component

    event = Component.from_ical(component.text)
    if component.method == "CANCEL":
        event["STATUS"] = "CANCELLED"
    for rule in _values_of(event, "RRULE"):
        _check_rule(rule, event.decoded("DTSTART").year)
    return event


def _check_rule(rule: dict[str, list[Any]], first_year: int) -> None:
    """Refuse beforehand what would take minutes to expand: the library cannot be stopped halfway."""
    frequency = rule["FREQ"][0]
    has_several_times_a_day = any(len(rule.get(part, [])) > 1 for part in TIMES_OF_DAY)
    if frequency in SHORT_FREQUENCIES or has_several_times_a_day:
        raise Unreadable("it repeats more often than daily")
    # "Daily, on 30 February" is searched for up to the year 9999.
    names_days_of_the_year = not DAYS_OF_THE_YEAR.isdisjoint(rule.keys())
    is_far_fetched = frequency in ("DAILY", "WEEKLY") and (first_year < 1970 or names_days_of_the_year)
    if is_far_fetched or rule.get("INTERVAL", [1])[0] < 1:
        raise Unreadable("its rule of repetition is not one that calendars write")


def read(file: File) -> Contents:
    """Yield the occurrences in an .ics file, and then each event that could not be read."""
    text = decode(FOLD_IN_CHARACTER.sub(b"", file.read()))
    all_series, errors = _parse_series(text, file.dated)
    count = 0
    for series in all_series:
        try:
            items = _items_of(series, file)
        except Exception as error:
            errors[series.number] = error
            continue
        count += len(items)
        OCCURRENCES.check(count)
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
        version[REVISION] = _revision_of(version)
    master = series.versions.get(None)
    repeats = master is None or len(series.versions) > 1 or _has_repetition(master)
    if master and repeats and _is_cancelled(master):
        latest_revision = max(map(_revision_of, series.versions.values()))
        return [_cancel_series(master, latest_revision, file)]

    since = file.now - file.look_back if repeats else LONG_AGO
    item_by_identity = _expand(series, file, since=since, repeats=repeats)
    # An earlier export may have had an occurrence that is now left out, so say that it is off.
    if master and master.get("EXDATE"):
        del master["EXDATE"]
        with_left_out = _expand(series, file, since=file.now - LOOK_AHEAD, repeats=repeats)
        for identity, item in with_left_out.items():
            item_by_identity.setdefault(identity, replace(item, cancelled=True))
    items = sorted(item_by_identity.values(), key=lambda item: item.at)
    # The same goes for all that an earlier rule of repetition had planned.
    if master and repeats and _revision_of(master) > 0:
        items.insert(0, _cancel_series(master, _revision_of(master) - 1, file))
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
    horizon = file.now + LOOK_AHEAD
    # What has a date of its own is read however far ahead: it may have been moved there from next week.
    single_versions = [version for version in versions if not _has_repetition(version)]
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
    if uid := _text_of(event, "UID"):
        return uid
    return content_id(f"{event.decoded('DTSTART')} {_text_of(event, 'SUMMARY')}".encode())


def _make_item(event: Component, identity: str, file: File) -> Item:
    """Return one occurrence as an item."""
    uid = _text_of(event, "UID")
    start = event.decoded("DTSTART")
    organizer = Party()
    if organizers := _values_of(event, "ORGANIZER"):
        organizer = _make_party(organizers[0])
    file_name = "" if uid else file.name
    return Item(
        kind="calendar",
        identity=identity,
        ref=uid,
        at=_to_moment(start, file),
        ends=_to_moment(event.decoded("DTEND", start), file),
        all_day=not isinstance(start, datetime),
        subject=one_line(_text_of(event, "SUMMARY")),
        file_name=file_name,
        sender=organizer,
        parties=_attendees_of(event, organizer),
        blocks=notes_in(_text_of(event, "DESCRIPTION"), organizer),
        cancelled=_is_cancelled(event),
        revision=int(_text_of(event, REVISION)),
    )


def _attendees_of(event: Component, organizer: Party) -> tuple[Party, ...]:
    """Return each person who attends, once. Rooms, equipment and the organizer are left out."""
    people = []
    for attendee in _values_of(event, "ATTENDEE"):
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
