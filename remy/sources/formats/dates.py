"""The date in a file name or in the header of a forwarded mail."""

import re
from contextlib import suppress
from datetime import date

# English, German, French and Italian, whole or abbreviated.
MONTHS = (
    "jan|january|januar|jänner|janv|janvier|gen|gennaio",
    "feb|february|februar|f[ée]vr?|f[ée]vrier|febbraio",
    "mar|march|märz?|maerz|mrz|mars|marzo",
    "apr|april|avr|avril|aprile",
    "may|mai|mag|maggio",
    "june?|juni|juin|giu|giugno",
    "july?|juli|juil|juillet|lug|luglio",
    "aug|august|ao[uû]t|ago|agosto",
    "sept?|september|septembre|set|settembre",
    "o[ck]t|o[ck]tober|octobre|ott|ottobre",
    "nov|november|novembre",
    "d[ée][cz]|de[cz]ember|d[éei]cembre|dic",
)
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
MONTH = rf"(?<![^\W\d_])(?P<month>{'|'.join(MONTHS)})"
YEAR = r"(?P<year>(?:19|20)\d\d)"
GAP = r"[ ,._-]{1,3}"
SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d)", re.IGNORECASE)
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
    matches = (match for spelling in SPELLINGS for match in spelling.finditer(text))
    for match in sorted(matches, key=lambda match: match.start()):
        with suppress(ValueError):
            return date(int(match["year"]), _month(match["month"]), int(match["day"]))
    return None


def _month(word: str) -> int:
    named = (number for number, names in enumerate(MONTHS, 1) if re.fullmatch(names, word, re.IGNORECASE))
    return next(named, 0) or int(word)
