"""Parses birth dates as lists give them: a day, a month, a year, a range, or about one of these."""

import re
from calendar import monthrange
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
YEAR = r"(?:18|19|20)\d\d"  # which leaves out years of the Islamic and Persian calendars
YEAR_FIRST = re.compile(rf"\b({YEAR})[-/](\d\d?)(?:[-/](\d\d?))?(?!\d)")  # "1961-03-09", "1961/03"
YEAR_LAST = re.compile(rf"\b(\d\d?)([./])(\d\d?)[./]({YEAR})\b")  # "09.03.1961", as a spreadsheet rewrites a date
WRITTEN = re.compile(rf"\b(?:(?:(\d\d?)[ -])?({'|'.join(MONTHS)})[a-z]*\.?[ -])?({YEAR})\b")  # "09 mar 1961"
ROUGHLY = re.compile(r"circa|approx|about")
LEEWAY = 2  # years on either side of an approximate date


@dataclass(frozen=True, slots=True)
class Birth:
    """Holds the first and the last day on which a listed person may have been born."""

    first: date
    last: date

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def __str__(self) -> str:
        """Return the shortest exact spelling: `1961`, `1961-03`, `1961-03-09`, or a range of two of a kind."""
        first = self.first.isoformat()
        last = self.last.isoformat()
        if first.endswith("-01-01") and last.endswith("-12-31"):
            length = len("YYYY")
        elif self.first.day == 1 and self.last.day == _days_in_month(self.last.year, self.last.month):
            length = len("YYYY-MM")
        else:
            length = len("YYYY-MM-DD")
        if first[:length] == last[:length]:
            return first[:length]
        return f"{first[:length]} to {last[:length]}"


def parse_births(text: str, *, roughly: bool = False) -> list[Birth]:
    """Return the date or range in the text. There are two if it is unclear which number is the month."""
    text = text.lower()
    if match := YEAR_LAST.search(text):
        return _read_year_last(match)
    periods = _find_periods(text)
    if not periods:
        return []
    first = min(period.first for period in periods)
    last = max(period.last for period in periods)
    if roughly or ROUGHLY.search(text):
        first = date(first.year - LEEWAY, 1, 1)
        last = date(last.year + LEEWAY, 12, 31)
    return [Birth(first, last)]


def parse_each_birth(texts: Iterable[str]) -> list[Birth]:
    """Return the dates and ranges of all the texts."""
    births = []
    for text in texts:
        births += parse_births(text)
    return births


def _read_year_last(match: re.Match[str]) -> list[Birth]:
    """Read "09.03.1961" with its day first, and "09/03/1961" in both orders."""
    first, mark, second, year = match.groups()
    births = []
    if int(second) <= 12:
        births.append(_period(int(year), month=int(second), day=int(first)))
    if mark == "/" and int(first) <= 12:
        births.append(_period(int(year), month=int(first), day=int(second)))
    return births


def _find_periods(text: str) -> list[Birth]:
    """Return each day, month and year that the text names."""
    periods = []
    for year, month, day in YEAR_FIRST.findall(text):
        periods.append(_period(int(year), int(month), int(day or 0)))
    remaining_text = YEAR_FIRST.sub("", text)
    for day, month_name, year in WRITTEN.findall(remaining_text):
        month_number = MONTHS.index(month_name) + 1 if month_name else 0
        periods.append(_period(int(year), month_number, int(day or 0)))
    return periods


def _period(year: int, month: int, day: int) -> Birth:
    """Return the day. A part that is missing or impossible, such as day 0, widens it to the month or the year."""
    if not 1 <= month <= 12:
        return Birth(date(year, 1, 1), date(year, 12, 31))
    last_day = _days_in_month(year, month)
    if not 1 <= day <= last_day:
        return Birth(date(year, month, 1), date(year, month, last_day))
    return Birth(date(year, month, day), date(year, month, day))


def _days_in_month(year: int, month: int) -> int:
    _, days = monthrange(year, month)
    return days
