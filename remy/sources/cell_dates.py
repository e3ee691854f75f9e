"""A column of dates."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Literal

from memory.facts.date_words import MONTH, MONTHS, WEEKDAY
from remy.sources.conventions import Convention, Refusal, plain
from remy.sources.grid import Cell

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
CENTURY_MARGIN = 10  # years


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
        with suppress(ValueError):
            readings[way] = date(year, *month_and_day)
    return readings or Refusal.of(cell, "is not a day in the calendar; correct it in the export")
