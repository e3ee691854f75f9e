"""Whether the client master still means the same person by an id. A marriage or a corrected slip must pass."""

import re
from datetime import date
from difflib import SequenceMatcher
from typing import NamedTuple

from memory.text.strings import REMOVED, digest, search_words

# Titles, legal forms and the "and" of a couple say nothing about who it is.
FILLERS = frozenset(
    search_words(
        "dr prof med iur mr mrs ms miss sir herr frau mme monsieur madame signor signora and und et "
        "ag sa gmbh sarl ltd limited llc inc plc"
    )
)
SPELT_ALIKE_FROM = 0.8


class Person(NamedTuple):
    """What the client master has to tell one person from another."""

    name: str
    born: date | None = None
    email: str = ""


def is_same_person(before: Person, now: Person) -> bool:
    """Return whether enough has stayed to show that they are one. In doubt they are not, and somebody is asked."""
    old_name = _words_of(before.name)
    new_name = _words_of(now.name)
    has_its_name = before.name == now.name or _are_alike(old_name, new_name)
    has_its_email = not _addresses(before.email).isdisjoint(_addresses(now.email))
    if before.born and now.born and before.born != now.born:
        return has_its_name and (has_its_email or _is_a_slip(before.born, now.born))
    if has_its_name:
        return True
    has_its_birthday = before.born is not None and before.born == now.born
    has_its_given_name = bool(old_name) and old_name[:1] == new_name[:1]
    return has_its_given_name and (has_its_birthday or has_its_email)


def check_digits(name: str) -> str:
    """Return two digits that mostly differ for another name. One name in 256 shares them, so they identify nobody."""
    return digest(sorted(_words_of(name)))[:2]


def _words_of(name: str) -> list[str]:
    """Return the words of a name, given name first."""
    surname, _, given = name.replace(REMOVED, "").partition(",")
    return [word for word in search_words(f"{given} {surname}") if word not in FILLERS]


def _are_alike(one: list[str], other: list[str]) -> bool:
    """Return whether each word of the shorter name is in the longer one. A surname alone is not enough."""
    shorter, longer = sorted([one, other], key=len)
    if len(shorter) < 2:
        return bool(shorter) and shorter == longer
    unpaired = list(longer)
    for word in sorted(shorter, key=len, reverse=True):
        partners = [partner for partner in unpaired if _is_spelt_alike(word, partner)]
        if not partners:
            return False
        unpaired.remove(word if word in partners else partners[0])
    return True


def _is_spelt_alike(one: str, other: str) -> bool:
    if one.isdigit() or other.isdigit():
        return one == other
    is_an_initial = one == other[0] or other == one[0]
    return is_an_initial or SequenceMatcher(None, one, other).ratio() >= SPELT_ALIKE_FROM


def _is_a_slip(old: date, new: date) -> bool:
    """Return whether one date could be the other mistyped, with day and month swapped, or in another time zone."""
    differing = (old.year != new.year) + (old.month != new.month) + (old.day != new.day)
    is_swapped = (old.year, old.month, old.day) == (new.year, new.day, new.month)
    return differing == 1 or is_swapped or abs(old - new).days == 1


def _addresses(text: str) -> set[str]:
    return set(re.findall(r"[^\s,;<>]+@[^\s,;<>]+", text.lower()))
