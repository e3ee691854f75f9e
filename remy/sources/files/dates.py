"""The date in a file name or in the header of a forwarded mail.

Unlike a date in prose, it must be whole, and it may touch words: `call_20260403.txt`.
"""

import re
from contextlib import suppress
from datetime import date

from memory.text.dates import words as date_words
from memory.text.letters import flatten

DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
MONTH = rf"(?<![^\W\d_])(?P<month>{date_words.MONTH})"
YEAR = r"(?P<year>(?:19|20)\d\d)"
GAP = r"[ ,._-]{1,3}"
SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d)")
    for spelling in (
        rf"{YEAR}(?P<gap>[-_./ ])(?P<month>\d\d?)(?P=gap){DAY}",
        rf"{YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"{DAY}\.(?P<month>\d\d?)\.{YEAR}",
        rf"{DAY}(?:{GAP})?{MONTH}(?:{GAP})?{YEAR}",
        rf"{MONTH}{GAP}{DAY}{GAP}{YEAR}",
        # Europe and America order these differently, so they count only where the day cannot be a month.
        rf"(?P<day>1[3-9]|[23]\d)[-_/](?P<month>\d\d?)[-_/]{YEAR}",
        rf"(?P<month>\d\d?)[-_/.](?P<day>1[3-9]|[23]\d)[-_/.]{YEAR}",
    )
]


def find_date(text: str) -> date | None:
    """The first date in `text` that can be read in only one way."""
    matches = (match for spelling in SPELLINGS for match in spelling.finditer(flatten(text)))
    for match in sorted(matches, key=lambda match: match.start()):
        with suppress(ValueError):
            return date(
                int(match["year"]), date_words.MONTHS.get(match["month"]) or int(match["month"]), int(match["day"])
            )
    return None
