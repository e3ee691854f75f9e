"""A column of dates."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Literal

from django.utils import timezone

from memory.text.dates.words import MONTH, MONTHS, WEEKDAY
from policies.rules.schema import Column
from remy.sources.core.conventions import Convention, Refusal, plain
from remy.sources.core.grid import Cell

ORDER = Convention("Date order", ("day-first", "month-first"))

DAY = r"(?P<day>\d\d?)"
YEAR = r"(?P<year>\d{4}|\d\d)"
DAY_NAME = rf"(?:(?:{WEEKDAY}|mon|tue|wed|thu|fri|sat|sun|mo|di|mi|do|fr|sa|so)\.?,? )?"
TIME = r"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|ces?t|[+-]\d\d(?::?\d\d)?))?)?"
SWAPPABLE = rf"{DAY}(?P<mark>[/-])(?P<month>\d\d?)(?P=mark){YEAR}"
FORMS = {
    form: re.compile(f"{DAY_NAME}{form}{TIME}")
    for form in (
        rf"(?P<year>\d{{4}})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark){DAY}",
        r"(?P<year>(?:19|20|99)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:t?\d{6}z?)?",
        rf"{DAY}\. ?(?P<month>\d\d?)\. ?{YEAR}",
        rf"{DAY}(?:st|nd|rd|th|er|°|º|\.)?[ /-]?(?P<month>{MONTH})\.?,?[ /-]?{YEAR}",
        rf"(?P<month>{MONTH})\.? {DAY}(?:st|nd|rd|th)?,? {YEAR}",
        SWAPPABLE,
    )
}
NO_DATE = re.compile(r"0[0./-]{7,9}")  # how SAP and MySQL leave a date empty
SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
CENTURY_MARGIN = 10  # years
UTC_TIME = re.compile(
    r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::\d\d(?:[.,]\d+)?)? ?(?:z|utc|gmt|[+-]00(?::?00)?)$"
)
# What .NET, SQL Server and spreadsheets write where there is no date.
PLACEHOLDERS = {date.min, date(1753, 1, 1), date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1901, 1, 1)}
UNIX_EPOCH = date(1970, 1, 1)
EARLIEST_YEAR = 1700  # A firm's date of birth is that of its founding.
EARLIEST_DEADLINE = 1970
BIRTH_DATE = "date_of_birth"


def day_of(moment: datetime) -> date:
    """Return the bank's day at that moment. A system that has only days writes them as midnight in its own zone."""
    if moment.tzinfo is None or moment.time() == time.min:
        return moment.date()
    return timezone.localdate(moment)


def is_placeholder(day: date, column: Column) -> bool:
    """Return whether the date stands for no date at all."""
    return day in PLACEHOLDERS or (day == UNIX_EPOCH and column.role == "due")


def is_plausible(day: date, column: Column) -> bool:
    """Return whether the column can hold that day."""
    if column.name == BIRTH_DATE and day > timezone.localdate():
        return False
    return day.year >= (EARLIEST_DEADLINE if column.role == "due" else EARLIEST_YEAR)


def read_dates(
    cells: Sequence[Cell], *, order: Literal["", "day-first", "month-first"] = ""
) -> list[date | Refusal | None]:
    matches = [_match(cell) for cell in cells]
    years = [int(match["year"]) for match in matches if match and len(match["year"]) == 4]
    years = [year for year in years if 1900 < year < 2200]  # not the placeholders for "always" and "never"
    likely = range(min(years) - CENTURY_MARGIN, max(years) + CENTURY_MARGIN + 1) if years else range(0)
    readings = [_readings(cell, match, likely) for cell, match in zip(cells, matches, strict=True)]
    return ORDER.settle(cells, readings, chosen=order)


def _match(cell: Cell) -> re.Match[str] | None:
    text = plain(cell)
    return next((match for pattern in FORMS.values() if (match := pattern.fullmatch(text))), None)


def _readings(cell: Cell, match: re.Match[str] | None, likely_years: range) -> dict[str, date] | Refusal | None:
    if not (text := plain(cell)) or NO_DATE.fullmatch(text):
        return None
    if not match and SERIAL.fullmatch(text):
        return Refusal.of(cell, "looks like a spreadsheet's serial number; format the column as dates")
    if not match:
        return Refusal.of(cell, "is not a date; write it like 2026-04-03 or 03.04.2026")
    year, month, day = int(match["year"]), MONTHS.get(match["month"]) or int(match["month"]), int(match["day"])
    if len(match["year"]) == 2:
        # A birth date and a maturity can both end in 35. Only the column's other years tell the century.
        fitting = [century + year for century in (1900, 2000) if century + year in likely_years]
        if len(fitting) != 1:
            return Refusal.of(cell, "does not show its century; export years with four digits")
        year = fitting[0]
    swapped = (day, month) if match.re is FORMS[SWAPPABLE] else (month, day)
    readings = {}
    for way, month_and_day in zip(ORDER.ways, ((month, day), swapped), strict=True):
        with suppress(ValueError, OverflowError):
            readings[way] = _in_the_banks_zone(date(year, *month_and_day), text)
    return readings or Refusal.of(cell, "is not a day in the calendar; correct it in the export")


def _in_the_banks_zone(day: date, text: str) -> date:
    """Undo a conversion to UTC, which turns midnight in Zurich into the evening before."""
    found = UTC_TIME.search(text)
    if not found or day.year == date.max.year:
        return day
    return day_of(datetime.combine(day, time(int(found["hour"]), int(found["minute"])), UTC))
