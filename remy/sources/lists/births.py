"""Birth dates as lists give them: a day, a month, a year, a range, or about one of these."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
YEAR = r"(?:18|19|20)\d\d"  # which leaves out years of the Islamic and Persian calendars
ISO = re.compile(rf"\b({YEAR})[-/](\d\d?)(?:[-/](\d\d?))?(?!\d)")
NUMERIC = re.compile(rf"\b(\d\d?)([./])(\d\d?)[./]({YEAR})\b")
WRITTEN = re.compile(rf"\b(?:(?:(\d\d?) )?({'|'.join(MONTHS)})[a-z]*\.? )?({YEAR})\b")
ROUGHLY = re.compile(r"circa|approx|about")
LEEWAY = 2  # years on either side of an approximate date


@dataclass(frozen=True, slots=True)
class Birth:
    first: date
    last: date

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def __str__(self) -> str:
        first, last = self.first.isoformat(), self.last.isoformat()
        if first.endswith("-01-01") and last.endswith("-12-31"):
            first, last = first[:4], last[:4]
        elif self.first.day == 1 and self.last.day == monthrange(self.last.year, self.last.month)[1]:
            first, last = first[:7], last[:7]
        return first if first == last else f"{first} to {last}"


def births_in(text: str, *, roughly: bool = False) -> list[Birth]:
    """The date or range in `text`. There are two if it is unclear which number is the month."""
    text = text.lower()
    if numeric := NUMERIC.search(text):  # as a spreadsheet rewrites a date
        one, mark, other, year = numeric.groups()
        orders = [(other, one), (one, other)] if mark == "/" else [(other, one)]
        return [_period(year, month, day) for month, day in orders if int(month) <= 12]
    periods = [_period(*parts) for parts in ISO.findall(text)] + [
        _period(year, month and str(MONTHS.index(month) + 1), day)
        for day, month, year in WRITTEN.findall(ISO.sub("", text))
    ]
    if not periods:
        return []
    first, last = min(period.first for period in periods), max(period.last for period in periods)
    if roughly or ROUGHLY.search(text):
        first, last = date(first.year - LEEWAY, 1, 1), date(last.year + LEEWAY, 12, 31)
    return [Birth(first, last)]


def day_in(text: str) -> date | None:
    """The day of an ISO date or time stamp."""
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        return None


def _period(year: str, month: str, day: str) -> Birth:
    """A part that is missing or impossible, such as day 00, widens the period."""
    y, m, d = int(year), int(month or 0), int(day or 0)
    if not 1 <= m <= 12:
        return Birth(date(y, 1, 1), date(y, 12, 31))
    days = monthrange(y, m)[1]
    return Birth(date(y, m, d), date(y, m, d)) if 1 <= d <= days else Birth(date(y, m, 1), date(y, m, days))
