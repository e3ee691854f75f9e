"""Parses the events of an iCalendar file, each apart, so that a damaged one spoils no other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from remy.sources.files import limits_for_all_formats

if TYPE_CHECKING:
    from icalendar import Component, vDDDTypes

FOLD = re.compile(r"\n[ \t]")  # A long line goes on after a line break and a space.
# The rest are answers to an invitation and proposals: they change no event.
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
        if earlier and revision_of(earlier) > revision_of(event):
            return
        if is_cancelled(event):  # A cancellation need not repeat what it cancels.
            if earlier:
                for name, value in earlier.items():
                    event.setdefault(name, value)
            event.setdefault("DTSTART", event.get("RECURRENCE-ID") or event.get("DTSTAMP") or self.fallback_start)
        if not event.get("DTSTART"):
            raise limits_for_all_formats.Unreadable("an event without a start")
        self.versions[key] = event


def parse(text: str, dated: datetime) -> tuple[list[Series], dict[int, Exception]]:
    """Return each series, and the error of each damaged event by its number in the file."""
    import icalendar

    # The library keeps zones by name for the whole process, and Exchange calls many "Customized Time Zone".
    icalendar.use_zoneinfo()  # type: ignore[no-untyped-call]
    components_by_kind = defaultdict(list)
    for component in _split_components(text):
        components_by_kind[component.kind].append(component)
    limits_for_all_formats.OCCURRENCES.check(len(components_by_kind["VEVENT"]))
    for zone in components_by_kind["VTIMEZONE"]:
        _register_zone(zone.text)

    series_by_uid: dict[str, Series] = {}
    errors: dict[int, Exception] = {}
    for number, component in enumerate(components_by_kind["VEVENT"], 1):
        if component.method not in BINDING_METHODS:
            continue
        try:
            event = _parse_event(component)
            uid = text_of(event, "UID") or component.text
            if uid not in series_by_uid:
                series_by_uid[uid] = Series(number, icalendar.vDDDTypes(dated))
            series_by_uid[uid].add(event)
        except Exception as error:
            errors[number] = error
    return [series for series in series_by_uid.values() if series.versions], errors


def values_of(event: Component, name: str) -> list[Any]:
    """Return all values of a property, of which an event may have none, one or several."""
    value = event.get(name, [])
    if isinstance(value, list):
        return value
    return [value]


def text_of(event: Component, name: str) -> str:
    """Return the first value of a property as text, or "" if it has none."""
    values = values_of(event, name)
    if not values:
        return ""
    return str(values[0]).strip()


def revision_of(event: Component) -> int:
    """Return the event's SEQUENCE, which rises with each change."""
    sequence = text_of(event, "SEQUENCE")
    if not sequence.isdecimal():
        return 0
    return int(sequence)


def repeats(event: Component) -> bool:
    return "RRULE" in event or "RDATE" in event


def is_cancelled(event: Component) -> bool:
    return text_of(event, "STATUS").upper() == "CANCELLED"


def _split_components(text: str) -> Iterator[RawComponent]:
    """Yield each event and time zone. One that is never closed is yielded too, and the parser will refuse it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = [line.rstrip() for line in FOLD.sub("", text).split("\n")]
    if not any(line.strip().upper() == "BEGIN:VCALENDAR" for line in lines):
        raise limits_for_all_formats.Unreadable("not a calendar: it has no BEGIN:VCALENDAR line")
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
    for rule in values_of(event, "RRULE"):
        _check_rule(rule, event.decoded("DTSTART").year)
    return event


def _check_rule(rule: dict[str, list[Any]], first_year: int) -> None:
    """Refuse beforehand what would take minutes to expand: the library cannot be stopped halfway."""
    frequency = rule["FREQ"][0]
    has_several_times_a_day = any(len(rule.get(part, [])) > 1 for part in TIMES_OF_DAY)
    if frequency in SHORT_FREQUENCIES or has_several_times_a_day:
        raise limits_for_all_formats.Unreadable("it repeats more often than daily")
    # "Daily, on 30 February" is searched for up to the year 9999.
    names_days_of_the_year = not DAYS_OF_THE_YEAR.isdisjoint(rule.keys())
    is_far_fetched = frequency in ("DAILY", "WEEKLY") and (first_year < 1970 or names_days_of_the_year)
    if is_far_fetched or rule.get("INTERVAL", [1])[0] < 1:
        raise limits_for_all_formats.Unreadable("its rule of repetition is not one that calendars write")
