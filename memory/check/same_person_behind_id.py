"""This module tells whether the client master still means the same person by an id.

A marriage or a corrected slip must pass.
"""

from collections.abc import Iterable
from datetime import date
from difflib import SequenceMatcher
from typing import NamedTuple, Self

from memory.facts.fact import Fact
from memory.text.digests_and_ids import digest
from memory.text.folding import search_words
from memory.text.mail_addresses import addresses_in
from memory.text.markers import REMOVED

# The fields that tell one person from another.
NAME = "name"
BORN = "date-of-birth"
EMAIL = "email"

# Titles, legal forms and the "and" of a couple say nothing about who it is.
FILLERS = frozenset(
    search_words(
        "dr prof med iur mr mrs ms miss sir herr frau mme monsieur madame signor signora and und et "
        "ag sa gmbh sarl ltd limited llc inc plc"
    )
)
SPELT_ALIKE_FROM = 0.8  # the similarity, from 0 to 1, from which two words count as spellings of one


class Identity(NamedTuple):
    """An identity is what the client master offers for telling one client from another."""

    name: str
    born: date | None = None
    email: str = ""

    @classmethod
    def from_facts(cls, name: str, facts: Iterable[Fact]) -> Self:
        """Return the person of this name, with the birth date and the email addresses that the facts give."""
        texts = {fact.field: fact.text for fact in facts}
        try:
            born = date.fromisoformat(texts.get(BORN, ""))
        except ValueError:
            born = None
        return cls(name, born, texts.get(EMAIL, ""))


def is_same_person(before: Identity, now: Identity) -> bool:
    """Return whether enough has stayed to show that they are one. In doubt they are not, and somebody is asked."""
    old_name = _words_of(before.name)
    new_name = _words_of(now.name)
    has_same_name = before.name == now.name or _are_names_alike(old_name, new_name)
    has_same_email = not set(addresses_in(before.email)).isdisjoint(addresses_in(now.email))
    if before.born and now.born and before.born != now.born:
        return has_same_name and (has_same_email or _is_a_slip(before.born, now.born))
    if has_same_name:
        return True
    has_same_birthday = before.born is not None and before.born == now.born
    has_same_given_name = bool(old_name) and old_name[:1] == new_name[:1]
    return has_same_given_name and (has_same_birthday or has_same_email)


def check_digits(name: str) -> str:
    """Return two digits that mostly differ for another name. One name in 256 shares them, so they identify nobody."""
    return digest(sorted(_words_of(name)))[:2]


def _words_of(name: str) -> list[str]:
    """Return the words of a name, given name first."""
    surname, _, given = name.replace(REMOVED, "").partition(",")
    return [word for word in search_words(f"{given} {surname}") if word not in FILLERS]


def _are_names_alike(first: list[str], second: list[str]) -> bool:
    """Return whether each word of the shorter name is in the longer one. A surname alone is not enough."""
    shorter, longer = sorted([first, second], key=len)
    if len(shorter) < 2:
        return bool(shorter) and shorter == longer
    unpaired = list(longer)
    for word in sorted(shorter, key=len, reverse=True):
        if word in unpaired:
            unpaired.remove(word)
            continue
        partners = [partner for partner in unpaired if _is_spelt_alike(word, partner)]
        if not partners:
            return False
        unpaired.remove(partners[0])
    return True


def _is_spelt_alike(first: str, second: str) -> bool:
    """Return whether two words are spellings of one name, or one is the other's initial."""
    if first.isdigit() or second.isdigit():
        return first == second
    is_an_initial = first == second[0] or second == first[0]
    return is_an_initial or SequenceMatcher(None, first, second).ratio() >= SPELT_ALIKE_FROM


def _is_a_slip(old: date, new: date) -> bool:
    """Return whether one date could be the other mistyped, with day and month swapped, or in another time zone."""
    parts_differ = [old.year != new.year, old.month != new.month, old.day != new.day]
    is_mistyped = parts_differ.count(True) == 1
    is_swapped = old.year == new.year and old.month == new.day and old.day == new.month
    is_a_day_off = abs(old - new).days == 1
    return is_mistyped or is_swapped or is_a_day_off
