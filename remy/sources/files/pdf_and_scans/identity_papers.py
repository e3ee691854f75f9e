"""Knows the page of a passport or an identity card, and takes from it only the holder and the day of expiry."""

import re
from contextlib import suppress
from datetime import date
from itertools import cycle

from memory.facts.items import IdentityPaper
from memory.text.folding import fold
from remy.sources.files.unwrapping_lines import AMOUNT, is_prose

PASSPORT = "passport"
IDENTITY_CARD = "identity card"
RESIDENCE_PERMIT = "residence permit"
VISA = "visa"

# The machine-readable zone of ICAO 9303. Each of its layouts has the birth date, the sex and the expiry side by side.
ZONE_LINE = re.compile(r"(?=.*[<\d])[A-Z\d<]{24,50}")
ZONE_DATES = re.compile(r"[\dO]{7}[MFX<](?P<expiry>[\dO]{6})(?P<check>[\dO])")
ZONE_NAME = re.compile(r"(?P<surname>[A-Z]+(?:<[A-Z]+)*)<<(?P<given>[A-Z]+)")
ZONE_PREFIX = 5  # characters: the kind of paper and the state, which a passport has before the name
CHECK_WEIGHTS = (7, 3, 1)

# What is printed on such a paper, folded.
TITLES = {
    RESIDENCE_PERMIT: re.compile(r"residence permit|aufenthaltstitel|(?:titre|permis) de sejour|permesso di soggiorno"),
    IDENTITY_CARD: re.compile(r"identity card|identitatskarte|personalausweis|cart[ea] (?:nationale )?d.? ?identit"),
    PASSPORT: re.compile(r"\b(?:pass|passport|reisepass|passeport|passaporto)\b"),
}
BIRTH = re.compile(r"date of birth|geburtsdatum|geburtstag|naissance|nascita")
EXPIRY = re.compile(r"expir|valid until|gultig bis|scadenza")
SURNAME = re.compile(r"\b(?:surname|name|nom|cognome)\b")
FORM = re.compile(r"\b(?:form|formular|formulaire|modulo|que?stionnaire|fragebogen|profil[eo]?|kyc)\b")
PRINTED_DATE = re.compile(r"\b(\d\d)[ ./-]{1,2}(\d\d|[a-z]{3})(?:[a-z]? ?/ ?[a-z]{3,4})?[ ./-]{1,2}(\d{4}|\d\d)\b")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MOST_WORDS = 120  # on a paper without a zone
LONGEST_VALIDITY = 20  # years. A year of two digits that lies further ahead is of the last century.


def identity_paper_in(lines: list[str], today: date) -> IdentityPaper | None:
    """Return the paper that a page's lines show, or None if it is an ordinary page."""
    printed = fold("\n".join(lines))
    zone = _zone_in(lines)
    if zone:
        holder = _holder_in(zone)
        return IdentityPaper(_kind_by_zone(zone[0], printed), holder, _expiry_in_zone(zone, today))
    kind = _kind_by_title(printed)
    if kind and _looks_like_a_card(lines, printed):
        return IdentityPaper(kind, "", _printed_expiry(printed, today))
    return None


def without_repeats(papers: list[IdentityPaper]) -> list[IdentityPaper]:
    """Return each paper once. The front of a card, which names no holder to a machine, goes with its back."""
    named_kinds = {paper.kind for paper in papers if paper.holder}
    return [paper for paper in dict.fromkeys(papers) if paper.holder or paper.kind not in named_kinds]


def title_of(papers: list[IdentityPaper], *, has_more: bool) -> str:
    """Return how the client's list of documents names the file."""
    title = "Copy received: " + "; ".join(map(str, papers))
    if has_more:
        return f"{title}; and further pages"
    return title


def _zone_in(lines: list[str]) -> list[str]:
    """Return the lines of the machine-readable zone, if the page has one."""
    packed = [line.replace(" ", "").replace("|", "").upper() for line in lines]
    zone = [line for line in packed if ZONE_LINE.fullmatch(line) and ("<" in line or ZONE_DATES.search(line))]
    if len(zone) > 1 and any("<<" in line for line in zone):
        return zone
    return []


def _kind_by_zone(first_line: str, printed: str) -> str:
    """Return the kind of paper by the code with which its zone begins. A permit may have a card's code."""
    if first_line.startswith("P"):
        return PASSPORT
    if first_line.startswith("V"):
        return VISA
    if first_line.startswith(("AR", "IR", "CR")) or _kind_by_title(printed) == RESIDENCE_PERMIT:
        return RESIDENCE_PERMIT
    return IDENTITY_CARD


def _holder_in(zone: list[str]) -> str:
    """Return the holder's first name and surname, which a card has in its third line and a passport in its first."""
    for text in (*zone[2:3], zone[0][ZONE_PREFIX:]):
        if name := ZONE_NAME.match(text.replace("0", "O")):
            return f"{name['given']} {name['surname']}".replace("<", " ").title()
    return ""


def _expiry_in_zone(zone: list[str], today: date) -> date | None:
    """Return the day of expiry, if its check digit bears it out."""
    dates = ZONE_DATES.search(zone[1])
    if not dates:
        return None
    digits = dates["expiry"].replace("O", "0")
    total = sum(int(digit) * weight for digit, weight in zip(digits, cycle(CHECK_WEIGHTS)))
    if str(total % 10) != dates["check"].replace("O", "0"):
        return None
    return _day_of(digits[4:], digits[2:4], digits[:2], today)


def _kind_by_title(printed: str) -> str:
    for kind, title in TITLES.items():
        if title.search(printed):
            return kind
    return ""


def _looks_like_a_card(lines: list[str], printed: str) -> bool:
    """Return whether the page has a card's labels, and is not a letter or a form that speaks of one."""
    if len(printed.split()) > MOST_WORDS or FORM.search(printed) or any(map(AMOUNT.search, lines)):
        return False
    if any(line.endswith(".") and len(line.split()) > 4 and is_prose(line) for line in lines):
        return False
    return bool(BIRTH.search(printed) and SURNAME.search(printed))


def _printed_expiry(printed: str, today: date) -> date | None:
    """Return the latest day on a paper that names an expiry, since birth and issue come before it."""
    days = set()
    for day, month, year in PRINTED_DATE.findall(printed):
        if found := _day_of(day, month, year, today):
            days.add(found)
    # With too few days, the latest may be the birth or the issue, and the expiry illegible.
    has_enough_days = len(days) > 2 or (len(days) == 2 and max(days) > today)
    if not EXPIRY.search(printed) or not has_enough_days:
        return None
    return max(days)


def _day_of(day: str, month: str, year: str, today: date) -> date | None:
    full_year = int(year)
    if len(year) == 2:
        full_year += 2000
        if full_year > today.year + LONGEST_VALIDITY:
            full_year -= 100
    with suppress(ValueError):
        month_number = int(month) if month.isdigit() else MONTHS.index(month) + 1
        return date(full_year, month_number, int(day))
    return None
