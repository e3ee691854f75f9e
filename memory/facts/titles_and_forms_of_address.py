"""Works out how a person is addressed, from what is on file. Nothing is guessed from a first name."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from memory.facts.fact import IN_FORCE, Fact
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.text.grammar import is_negation, words, words_in
from memory.text.plain_spelling import flatten, language_at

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
SALUTATION = "salutation"  # the field in which the client master has a sole holder's title
PARTICLES = words("von van de du di da del della der le la zu")  # these belong to the surname
FAMILIAR_PRONOUNS = {
    "de": words("du dich dir dein deine deinen deinem deiner"),
    "fr": words("tu toi tes"),
    "it": words("tu ti tuo tua tuoi"),
}
ON_FIRST_NAMES = re.compile(r"\b(?:per du|duz\w+|first[- ]names?|tutoi\w+|tutoy\w+|del tu)\b")
FORMALLY = re.compile(r"\b(?:addressed formally|per sie|siez\w+|vouvo\w+|del lei)\b")
FIELDS_ON_ADDRESS = ("personal-details", "communication-preferences", "contact-preferences")


def gender_of(name: str, facts: Sequence[Fact]) -> Gender:
    """Return what the client master says of a sole holder, or else what the person's role or a title says."""
    master = {fact.field: fact.text for fact in facts if fact.origin == "core-sync" and fact.status == "current"}
    if master.get("name") == name:
        salutation = flatten(master.get(SALUTATION, ""))
        named = [gender for gender, titles in TITLES.items() if re.search(rf"\b(?:{titles})(?![.]?\w)", salutation)]
        if len(named) == 1:
            return named[0]
    return _gender_by_role_or_title(name, facts)


def _gender_by_role_or_title(name: str, facts: Iterable[Fact]) -> Gender:
    """Return what the person's role says, or a title before their first name. A surname may be the whole family's."""
    first_name = re.escape(flatten(first_name_of(name)))
    found: set[Gender] = set()
    for fact in facts:
        if fact.status not in IN_FORCE:
            continue
        is_their_row = fact.field == HOUSEHOLD and fact.text == name
        text = flatten(f"{fact.text} {fact.source.quote}")
        for gender, titles in TITLES.items():
            has_the_role = is_their_row and flatten(fact.cells.get("role", "")) in ROLES[gender]
            if has_the_role or re.search(rf"\b(?:{titles})\.? (?:dr\.? )?{first_name}\b", text):
                found.add(gender)
    if len(found) == 1:
        return found.pop()
    return ""


def is_familiar(names: Sequence[str], facts: Sequence[Fact], advisor: str) -> bool:
    """Return whether a fact says that they are on first names, or else one of these people speaks that way."""
    for fact in reversed(facts):
        if fact.field in FIELDS_ON_ADDRESS and fact.status == "current":
            text = flatten(fact.text)
            if FORMALLY.search(text):
                return False
            if ON_FIRST_NAMES.search(text):
                return not any(map(is_negation, words_in(text)))
    own_words = [fact for fact in facts if fact.basis == "client-stated" and fact.said_by in names]
    return any(_says_du(fact) or _says_first_name(fact, advisor) for fact in own_words)


def describe_address(genders: dict[str, Gender], *, familiar: bool) -> str:
    """Return the text of a fact from which `gender_of` and `is_familiar` read these choices back."""
    titles = {"man": "Mr ", "woman": "Ms ", "": ""}
    names = " and ".join(titles[gender] + name for name, gender in genders.items())
    manner = "on first names" if familiar else "formally"
    return f"{names}: addressed {manner}"


def _says_first_name(fact: Fact, advisor: str) -> bool:
    """Return whether the client calls the advisor by first name, as in "Thank you, Anna"."""
    name = re.escape(first_name_of(advisor))
    return bool(re.search(rf", {name}[,.!?]|(?:^|[.!?] ){name},", fact.source.quote))


def _says_du(fact: Fact) -> bool:
    """Return whether the client wrote a familiar pronoun. In a talk it may have been meant for their spouse."""
    if fact.source.kind != "email":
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
