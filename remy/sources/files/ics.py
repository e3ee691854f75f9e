"""The events of an iCalendar file, each parsed apart so that a damaged one spoils no other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from remy.sources.files import limits

if TYPE_CHECKING:
    from icalendar import Component, vDDDTypes

FOLD = re.compile(r"\n[ \t]")
# The rest are answers to an invitation and proposals: they change no event.
BINDING_METHODS = {"", "PUBLISH", "REQUEST", "ADD", "CANCEL"}
TIMES_OF_DAY = ("BYHOUR", "BYMINUTE", "BYSECOND")
DAYS_OF_THE_YEAR = {"BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS"}


@dataclass
class Series:
    """An event and the changes to its single occurrences, each in its latest version."""

    number: int  # of its first entry in the file
    undated: vDDDTypes  # stands in for the time of a cancellation that gives none
    versions: dict[Any, Component] = field(default_factory=dict)  # by RECURRENCE-ID; None for the event itself

    def add(self, event: Component) -> None:
        key = event.decoded("RECURRENCE-ID", None)
        known = self.versions.get(key)
        if known and revision_of(known) > revision_of(event):
            return
        if is_cancelled(event):  # a cancellation need not repeat what it cancels
            for name, value in (known or {}).items():
                event.setdefault(name, value)
            event.setdefault("DTSTART", event.get("RECURRENCE-ID") or event.get("DTSTAMP") or self.undated)
        if not event.get("DTSTART"):
            raise limits.Unreadable("an event without a start")
        self.versions[key] = event


def parse(text: str, dated: datetime) -> tuple[list[Series], dict[int, Exception]]:
    """Each series, and what went wrong with which event."""
    import icalendar

    # The library keeps zones by name for the whole process, and Exchange calls many "Customized Time Zone".
    icalendar.use_zoneinfo()  # type: ignore[no-untyped-call]
    blocks = defaultdict(list)
    for kind, method, block in _blocks(text):
        blocks[kind].append((method, block))
    limits.OCCURRENCES.check(len(blocks["VEVENT"]))
    for _, block in blocks["VTIMEZONE"]:
        if all(rule.upper() == "YEARLY" for rule in re.findall(r"(?i)FREQ=(\w+)", block)):
            with suppress(ValueError):  # its name may still be a known one
                icalendar.Component.from_ical(block)

    series: dict[str, Series] = {}
    errors: dict[int, Exception] = {}
    for number, (method, block) in enumerate(blocks["VEVENT"], 1):
        if method in BINDING_METHODS:
            try:
                event = _event(block, cancelled=method == "CANCEL")
                series.setdefault(text_of(event, "UID") or block, Series(number, icalendar.vDDDTypes(dated))).add(event)
            except Exception as error:
                errors[number] = error
    return [found for found in series.values() if found.versions], errors


def values_of(event: Component, name: str) -> list[Any]:
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]


def text_of(event: Component, name: str) -> str:
    return str(next(iter(values_of(event, name)), "")).strip()


def revision_of(event: Component) -> int:
    return int(sequence) if (sequence := text_of(event, "SEQUENCE")).isdecimal() else 0


def repeats(event: Component) -> bool:
    return "RRULE" in event or "RDATE" in event


def is_cancelled(event: Component) -> bool:
    return text_of(event, "STATUS").upper() == "CANCELLED"


def _blocks(text: str) -> Iterator[tuple[str, str, str]]:
    """Each event and zone as text, with the METHOD of its calendar."""
    lines = FOLD.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).split("\n")
    if "BEGIN:VCALENDAR" not in (line.strip().upper() for line in lines):
        raise limits.Unreadable("not a calendar: it has no BEGIN:VCALENDAR line")
    method, kind, block = "", "", list[str]()
    for line in filter(None, map(str.rstrip, lines)):
        name, _, value = line.upper().partition(":")
        if name == "BEGIN" and value in ("VEVENT", "VTIMEZONE"):
            if kind:  # never closed: the parser will say so
                yield kind, method, "\n".join(block)
            kind, block = value, []
        if kind:
            block.append(line)
            if (name, value) == ("END", kind):
                yield kind, method, "\n".join(block)
                kind = ""
        elif name == "METHOD" or value.endswith("VCALENDAR"):
            method = value if name == "METHOD" else ""
    if kind:
        yield kind, method, "\n".join(block)


def _event(block: str, *, cancelled: bool) -> Component:
    from icalendar import Component

    event = Component.from_ical(block)
    if cancelled:
        event["STATUS"] = "CANCELLED"
    for rule in values_of(event, "RRULE"):
        _check_rule(rule, event.decoded("DTSTART").year)
    return event


def _check_rule(rule: dict[str, list[Any]], since: int) -> None:
    """Refuse beforehand what would take minutes to expand: the library cannot be stopped halfway."""
    frequency = rule["FREQ"][0]
    if frequency in ("SECONDLY", "MINUTELY", "HOURLY") or any(len(rule.get(part, [])) > 1 for part in TIMES_OF_DAY):
        raise limits.Unreadable("it repeats more often than daily")
    # "Daily, on 30 February" is searched for up to the year 9999.
    far_fetched = frequency in ("DAILY", "WEEKLY") and (since < 1970 or DAYS_OF_THE_YEAR & rule.keys())
    if far_fetched or rule.get("INTERVAL", [1])[0] < 1:
        raise limits.Unreadable("its rule of repetition is not one that calendars write")
