"""Finds the date in a file name or in the header of a forwarded mail.

Unlike a date in prose, it must be whole, and it may touch words: `call_20260403.txt`. Unlike a date in
an export, it has no column to settle its century or the order of its day and month.
"""

import re
from contextlib import suppress
from datetime import date

from memory.text.dates import calendar_words as date_words
from memory.text.plain_spelling import flatten

DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
MONTH = rf"(?<![^\W\d_])(?P<month>{date_words.MONTH})"  # not the end of a longer word
YEAR = r"(?P<year>(?:19|20)\d\d)"
GAP = r"[ ,._-]{1,3}"
SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d)")
    for spelling in (
        rf"{YEAR}(?P<gap>[-_./ ])(?P<month>\d\d?)(?P=gap){DAY}",  # 2026-04-03
        rf"{DAY}\.(?P<month>\d\d?)\.{YEAR}",  # 3.4.2026
        rf"{DAY}(?:{GAP})?{MONTH}(?:{GAP})?{YEAR}",  # 3 April 2026
        rf"{MONTH}{GAP}{DAY}{GAP}{YEAR}",  # April 3rd, 2026
        # Europe and America order these differently, so they count only where the day cannot be a month.
        rf"(?P<day>1[3-9]|[23]\d)[-_/](?P<month>\d\d?)[-_/]{YEAR}",
        rf"(?P<month>\d\d?)[-_/.](?P<day>1[3-9]|[23]\d)[-_/.]{YEAR}",
    )
]
RUN_TOGETHER = re.compile(rf"(?<!\d){YEAR}(?P<month>\d\d)(?P<day>\d\d)(?!\d)")  # 20260403


def find_date(text: str) -> date | None:
    """Return the first date in the text that can be read in only one way."""
    flat_text = flatten(text)
    matches: list[re.Match[str]] = []
    for spelling in SPELLINGS:
        matches += spelling.finditer(flat_text)
    matches.sort(key=lambda match: match.start())
    matches += RUN_TOGETHER.finditer(flat_text)  # They come last, since eight digits may be a contract's number.
    for match in matches:
        with suppress(ValueError):  # It is no day in the calendar.
            month = date_words.MONTHS.get(match["month"]) or int(match["month"])
            return date(int(match["year"]), month, int(match["day"]))
    return None
