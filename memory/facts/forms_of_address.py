"""Works out how a person is addressed, from what is on file. Nothing is guessed from a first name."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from memory.facts.fact import Fact
from memory.facts.people import HOUSEHOLD
from memory.text.grammar import words, words_in
from memory.text.letters import flatten, language_at

Gender = Literal["man", "woman", ""]
# The roles in a household that tell, and the titles that do.
ROLES: dict[Gender, frozenset[str]] = {
    "man": words("husband son father brother ehemann sohn vater bruder mari époux fils père frère marito figlio padre"),
    "woman": words(
        "wife daughter mother sister ehefrau tochter mutter schwester épouse fille mère soeur moglie figlia madre"
    ),
}
TITLES: dict[Gender, str] = {
    "man": r"mr|herrn?|monsieur|signore?|sig",
    "woman": r"mrs|ms|frau|madame|mme|signora|sig\.ra",
}
PARTICLES = words("von van de du di da del della der le la zu")  # these belong to the surname
FAMILIAR_PRONOUNS = {
    "de": words("du dich dir dein deine deinen deinem deiner"),
    "fr": words("tu toi tes"),
    "it": words("tu ti tuo tua tuoi"),
}
ON_FIRST_NAMES = re.compile(r"\b(?:per du|duz\w+|first[- ]names?|tutoi\w+|tutoy\w+|del tu)\b")
ON_SURNAMES = re.compile(r"\b(?:per sie|siez\w+|vouvo\w+|del lei|(?:not|nicht|pas|never)\b)")
FIELDS_ON_ADDRESS = ("personal-details", "communication-preferences", "contact-preferences")


def gender_of(name: str, facts: Iterable[Fact]) -> Gender:
    """Return what the person's role says, or a title before their first name. A surname may be the whole family's."""
    first_name = re.escape(flatten(first_name_of(name)))
    found: set[Gender] = set()
    for fact in facts:
        is_their_row = fact.field == HOUSEHOLD and fact.text == name
        text = flatten(f"{fact.text} {fact.source.quote}")
        for gender, titles in TITLES.items():
            has_the_role = is_their_row and flatten(fact.cells.get("role", "")) in ROLES[gender]
            if has_the_role or re.search(rf"\b(?:{titles})\.? (?:dr\.? )?{first_name}\b", text):
                found.add(gender)
    if len(found) == 1:
        return found.pop()
    return ""


def is_familiar(facts: Sequence[Fact]) -> bool:
    """Return whether a fact says that they are on first names, or else the client writes "du" or "tu"."""
    for fact in reversed(facts):
        if fact.field in FIELDS_ON_ADDRESS and fact.status == "current":
            text = flatten(fact.text)
            if ON_FIRST_NAMES.search(text):
                return not ON_SURNAMES.search(text)
    return any(map(_says_du, facts))


def _says_du(fact: Fact) -> bool:
    """Return whether the client wrote a familiar pronoun. In a talk it may have been meant for their spouse."""
    if fact.basis != "client-stated" or fact.source.kind != "email":
        return False
    quote = fact.source.quote
    if quote.startswith("Du, "):  # as Swiss German opens a sentence
        return True
    pronouns = FAMILIAR_PRONOUNS.get(language_at(quote, 0), frozenset())
    return not pronouns.isdisjoint(words_in(quote))


def first_name_of(name: str) -> str:
    """Return the first word of a name that is no title."""
    return _without_titles(name)[0]


def surname_of(name: str) -> str:
    """Return the last word of a name with any particle, such as "de Rochat"."""
    parts = _without_titles(name)
    start = len(parts) - 1
    while start > 1 and flatten(parts[start - 1]) in PARTICLES:
        start -= 1
    return " ".join(parts[start:])


def _without_titles(name: str) -> list[str]:
    title = re.compile(rf"(?:{'|'.join(TITLES.values())}|dr|prof)\.?")
    return [part for part in name.split() if not title.fullmatch(flatten(part))] or [name]
