"""Gives the occurrences of a series that Outlook has saved as .msg. The pattern's layout is Microsoft's [MS-OXOCAL]."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from io import BytesIO
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from dateutil import rrule  # type: ignore[import-untyped]

from memory.facts.items import Item
from remy.sources.files.calendar import LOOK_AHEAD, OCCURRENCES
from remy.sources.files.file import File, Unreadable

# The kinds of pattern.
DAYS = 0
WEEKS = 1
DAY_OF_MONTH = 2
WEEKDAY_OF_MONTH = 3
END_OF_MONTH = 4
LAST = 5  # as in "the last Friday"
WEEKDAYS = (rrule.SU, rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA)  # by their bits
MINUTES_A_DAY = 24 * 60
# What a changed occurrence may override, by its bit and in this order.
OVERRIDDEN_TEXTS = (0x1, 0x10)
OVERRIDES = (0x1, 0x2, 0x4, 0x8, 0x10, 0x20, 0x40, 0x80, 0x100)


class Pattern(NamedTuple):
    """Holds a series' plan. Times are minutes since 1601 on the clock of the series' own time zone."""

    rule: dict[str, Any]  # the arguments of `rrule`
    first_start: int
    last_start: int
    duration: int
    dropped_days: set[int]  # of the occurrences that are deleted or changed
    changes: dict[int, tuple[int, int]]  # the new start and end, by the planned start


def occurrences_of(first: Item, packed_pattern: bytes, packed_zone: bytes, file: File) -> Iterator[Item]:
    """Yield the occurrences under the identities that they have in a calendar export. A deleted one is cancelled."""
    pattern = _read_pattern(BytesIO(packed_pattern))
    zone = _read_zone(packed_zone) or file.now.tzinfo
    epoch = datetime(1601, 1, 1, tzinfo=zone)

    def moment_of(minutes: int) -> datetime:
        return epoch + timedelta(minutes=minutes)

    def occurrence(planned: int, start: int, end: int) -> Item:
        identity = f"{first.identity}/{moment_of(planned).astimezone(UTC):%Y%m%dT%H%M%SZ}"
        if pattern.duration and pattern.duration % MINUTES_A_DAY == 0 and planned % MINUTES_A_DAY == 0:
            identity = f"{first.identity}/{moment_of(planned):%Y%m%d}"  # It lasts all day.
        at = file.to_bank_zone(moment_of(start))
        return replace(first, identity=identity, at=at, ends=file.to_bank_zone(moment_of(end)))

    plan = rrule.rrule(dtstart=moment_of(pattern.first_start), until=moment_of(pattern.last_start), **pattern.rule)
    moments = plan.between(file.now - file.look_back, file.now + LOOK_AHEAD)
    if not moments:  # It starts later, or has ended long ago. Like a single event, it still gives a date.
        moments = plan[:1]
    for moment in moments:
        planned = (moment - epoch) // timedelta(minutes=1)
        if planned not in pattern.changes:
            is_deleted = planned - planned % MINUTES_A_DAY in pattern.dropped_days
            yield replace(occurrence(planned, planned, planned + pattern.duration), cancelled=is_deleted)
    for planned, (start, end) in pattern.changes.items():
        yield occurrence(planned, start, end)


def _take(stream: BytesIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(f"<{layout}", stream.read(struct.calcsize(f"<{layout}")))


def _read_pattern(stream: BytesIO) -> Pattern:
    """Read an AppointmentRecurrencePattern. An "x" in a layout passes over a byte that Remy does not need."""
    kind, period = _take(stream, "6xH6xI4x")
    rule = _read_rule(stream, kind, period)
    [first_weekday] = _take(stream, "8xI")
    rule["wkst"] = WEEKDAYS[first_weekday]
    dropped_days = _read_days(stream)
    _read_days(stream)  # those of the changed occurrences, which follow in full
    first_day, last_day, start_time, end_time, change_count = _take(stream, "II8xIIH")
    changes = {}
    for _ in range(change_count):
        start, end, planned, overridden = _take(stream, "IIIH")
        changes[planned] = (start, end)
        _skip_overrides(stream, overridden)
    return Pattern(rule, first_day + start_time, last_day + start_time, end_time - start_time, dropped_days, changes)


def _read_rule(stream: BytesIO, kind: int, period: int) -> dict[str, Any]:
    """Return how often the series repeats, and on which days. A yearly one repeats every twelve months."""
    if kind == DAYS:
        return {"freq": rrule.DAILY, "interval": max(period // MINUTES_A_DAY, 1)}
    rule: dict[str, Any] = {"freq": rrule.MONTHLY, "interval": max(period, 1)}
    [days] = _take(stream, "I")
    weekdays = [weekday for bit, weekday in enumerate(WEEKDAYS) if days >> bit & 1]
    if kind == WEEKS:
        return rule | {"freq": rrule.WEEKLY, "byweekday": weekdays}
    if kind == WEEKDAY_OF_MONTH:
        [position] = _take(stream, "I")
        return rule | {"byweekday": weekdays, "bysetpos": -1 if position == LAST else position}
    if kind == END_OF_MONTH:
        return rule | {"bymonthday": -1}
    if kind == DAY_OF_MONTH and 1 <= days <= 31:  # In a month that is too short, it falls on the last day.
        return rule | {"bymonthday": range(min(days, 28), days + 1), "bysetpos": -1}
    raise Unreadable("a series that does not follow the Gregorian calendar")


def _read_days(stream: BytesIO) -> set[int]:
    [count] = _take(stream, "I")
    OCCURRENCES.check(count)
    return set(_take(stream, f"{count}I"))


def _skip_overrides(stream: BytesIO, overridden: int) -> None:
    """Pass over what a changed occurrence has of its own, such as its place or its reminder."""
    for bit in OVERRIDES:
        if overridden & bit:
            _, length = _take(stream, "HH")
            if bit in OVERRIDDEN_TEXTS:
                stream.read(length)


def _read_zone(definition: bytes) -> tzinfo | None:
    """Return the zone whose Windows name opens a TimeZoneDefinition, if it is a known one."""
    from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

    length = int.from_bytes(definition[6:8], "little")
    name = definition[8 : 8 + 2 * length].decode("utf-16-le", "replace")
    if name not in WINDOWS_TO_OLSON:
        return None
    return ZoneInfo(WINDOWS_TO_OLSON[name])
