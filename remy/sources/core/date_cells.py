"""Reads an export's dates, in any spelling that is not ambiguous, and tells a real date from a placeholder."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, cast

from django.utils import timezone

from memory.text.dates.calendar_words import MONTH, MONTHS, WEEKDAY
from policies.rules.schema import Column
from remy.sources.core.ambiguous_cells import Convention
from remy.sources.core.text_cells import Cell, RefusedCell, SheetNumber, normalize

DateOrder = Literal["", "day-first", "month-first"]
DATE_ORDER = Convention("Date order", ("day-first", "month-first"))
DAY = r"(?P<day>\d\d?)"
YEAR = r"(?P<year>\d{4}|\d\d)"
# What may stand before and after a date: "Friday, " and "T13:15:00.000Z" or " 2:30 pm".
DAY_NAME = rf"(?:(?:{WEEKDAY}|mon|tue|wed|thu|fri|sat|sun|mo|di|mi|do|fr|sa|so)\.?,? )?"
TIME = r"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|ces?t|[+-]\d\d(?::?\d\d)?))?)?"

# What .NET, SQL Server and spreadsheets write where there is no date.
PLACEHOLDERS = {date.min, date(1753, 1, 1), date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1901, 1, 1)}
UNIX_EPOCH = date(1970, 1, 1)  # It is no deadline, but it can be a date of birth.
EARLIEST_YEAR = 1700  # A firm's date of birth is that of its founding.
EARLIEST_DEADLINE_YEAR = 1970
BIRTH_DATE = "date_of_birth"


def _date_pattern(spelling: str) -> re.Pattern[str]:
    return re.compile(f"{DAY_NAME}{spelling}{TIME}")


EITHER_ORDER = _date_pattern(rf"{DAY}(?P<mark>[/-])(?P<month>\d\d?)(?P=mark){YEAR}")  # 03/04/2026
DATE_PATTERNS = (
    _date_pattern(rf"(?P<year>\d{{4}})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark){DAY}"),  # 2026-04-03
    _date_pattern(r"(?P<year>(?:19|20|99)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:t?\d{6}z?)?"),  # 20260403
    _date_pattern(rf"{DAY}\. ?(?P<month>\d\d?)\. ?{YEAR}"),  # 03.04.2026
    _date_pattern(rf"{DAY}(?:st|nd|rd|th|er|°|º|\.)?[ /-]?(?P<month>{MONTH})\.?,?[ /-]?{YEAR}"),  # 3 April 2026
    _date_pattern(rf"(?P<month>{MONTH})\.? {DAY}(?:st|nd|rd|th)?,? {YEAR}"),  # April 3rd, 2026
    EITHER_ORDER,
)
NO_DATE = re.compile(r"0[0./-]{7,9}")  # how SAP and MySQL leave a date empty
SERIAL_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")  # a spreadsheet's count of days
SHEET_DAY_ZERO = date(1899, 12, 30)
CENTURY_MARGIN = 10  # years by which a two-digit year may lie outside the other years of its column
UTC_TIME = re.compile(  # "22:00:00z" or "22:00+00:00"
    r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::\d\d(?:[.,]\d+)?)? ?(?:z|utc|gmt|[+-]00(?::?00)?)$"
)


def read_dates(cells: Sequence[Cell], *, order: DateOrder = "") -> list[date | RefusedCell | None]:
    """Read a column of dates."""
    matches = [_match_date(cell) for cell in cells]
    likely_years = _likely_years(matches)
    readings = [_read_date(cell, match, likely_years) for cell, match in zip(cells, matches, strict=True)]
    return DATE_ORDER.settle(cells, readings, chosen=order)


def read_past_date(cell: Cell, order: DateOrder, today: date) -> date | RefusedCell | None:
    """Read one cell of a column of past dates, in which a two-digit year can only mean one century."""
    [day] = DATE_ORDER.settle([cell], [_past_reading(cell, today)], chosen=order)
    return day


def order_of_past_dates(cells: Iterable[Cell], today: date) -> DateOrder:
    """Return the order of day and month that a column of past dates shows, without holding the column."""
    return cast(DateOrder, DATE_ORDER.way_shown_by(_past_reading(cell, today) for cell in cells))


def _past_reading(cell: Cell, today: date) -> dict[str, date] | RefusedCell | None:
    last_year = today.year + CENTURY_MARGIN  # A mistyped year is then in the future, and not a century ago.
    return _read_date(cell, _match_date(cell), range(last_year - 99, last_year + 1))


@dataclass(frozen=True)
class Placeholder:
    """Stands for a date such as 1900-01-01, which a system writes where it has none."""


def is_placeholder(day: date, column: Column) -> bool:
    """Return whether the date stands for no date at all."""
    return day in PLACEHOLDERS or (day == UNIX_EPOCH and column.role == "due")


def is_plausible(day: date, column: Column) -> bool:
    """Return whether the column can hold that day."""
    if column.name == BIRTH_DATE and day > timezone.localdate():
        return False
    if column.role == "due":
        return day.year >= EARLIEST_DEADLINE_YEAR
    return day.year >= EARLIEST_YEAR


def check_date(day: date | RefusedCell | None, cell: Cell, column: Column) -> date | RefusedCell | Placeholder | None:
    """Return the date, unless it is a placeholder or is not plausible in its column."""
    if not isinstance(day, date):
        return day
    if is_placeholder(day, column):
        return Placeholder()
    if not is_plausible(day, column):
        return RefusedCell.of(cell, "is not a plausible date for this column; correct it in the export")
    return day


def day_of(moment: datetime) -> date:
    """Return the bank's day at that moment. A system that has only days writes them as midnight in its own zone."""
    if moment.tzinfo is None or moment.time() == time.min:
        return moment.date()
    return timezone.localdate(moment)


def _match_date(cell: Cell) -> re.Match[str] | None:
    text = normalize(cell)
    for pattern in DATE_PATTERNS:
        if match := pattern.fullmatch(text):
            return match
    return None


def _likely_years(matches: list[re.Match[str] | None]) -> range:
    """Return the years that a two-digit year can mean, judging by the column's four-digit years."""
    years = []
    for match in matches:
        # Years outside this span are placeholders for "always" and "never".
        if match and 1900 < int(match["year"]) < 2200:
            years.append(int(match["year"]))
    if not years:
        return range(0)
    return range(min(years) - CENTURY_MARGIN, max(years) + CENTURY_MARGIN + 1)


def _read_date(cell: Cell, match: re.Match[str] | None, likely_years: range) -> dict[str, date] | RefusedCell | None:
    """Return the cell's date under each order of day and month that can read it."""
    text = normalize(cell)
    if not text or NO_DATE.fullmatch(text):
        return None
    if not match and SERIAL_NUMBER.fullmatch(text):
        if isinstance(cell, SheetNumber):
            return dict.fromkeys(DATE_ORDER.ways, SHEET_DAY_ZERO + timedelta(days=int(cell)))
        return RefusedCell.of(cell, "looks like a spreadsheet's serial number; format the column as dates")
    if not match:
        return RefusedCell.of(cell, "is not a date; write it like 2026-04-03 or 03.04.2026")

    year = int(match["year"])
    month = MONTHS.get(match["month"]) or int(match["month"])
    day = int(match["day"])
    if len(match["year"]) == 2:
        # A birth date and a maturity can both end in 35. Only the column's other years tell the century.
        fitting = [century + year for century in (1900, 2000) if century + year in likely_years]
        if len(fitting) != 1:
            return RefusedCell.of(cell, "does not show its century; export years with four digits")
        year = fitting[0]

    month_and_day_by_way = dict.fromkeys(DATE_ORDER.ways, (month, day))
    if match.re is EITHER_ORDER:
        month_and_day_by_way["month-first"] = (day, month)
    reading = {}
    for way, month_and_day in month_and_day_by_way.items():
        with suppress(ValueError, OverflowError):
            reading[way] = _to_bank_zone(date(year, *month_and_day), text)
    return reading or RefusedCell.of(cell, "is not a day in the calendar; correct it in the export")


def _to_bank_zone(day: date, text: str) -> date:
    """Undo a conversion to UTC, which turns midnight in Zurich into the evening before."""
    match = UTC_TIME.search(text)
    if not match or day.year == date.max.year:
        return day
    utc_time = time(int(match["hour"]), int(match["minute"]))
    return day_of(datetime.combine(day, utc_time, UTC))
