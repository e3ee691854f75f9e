"""Gathers, for each person round a client, what they may be told and whether they may act for the client."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from memory.facts.fact import HANDLING_RULE, IN_FORCE, Fact
from memory.text.folding import fold
from memory.text.grammar import words_in

# The ids of the fields. A bank's own schema may lack the last two.
HOUSEHOLD = "household"
DISCLOSURE = "disclosure"
POWERS = "powers-of-attorney"
# What each value of a rule's or a power's cell says about its person.
RIGHTS_IN_WORDS = {
    "everything": "May be told everything",
    "some things": "May be told some things",
    "nothing": "May be told nothing",
    "in force": "Power of attorney",
    "requested": "Power of attorney not yet in force",
    "none": "No power of attorney",
}


@dataclass
class Person:
    """A person is a member of the household, or somebody whom a rule or a power of attorney names."""

    name: str
    role: str = ""
    member: Fact | None = None  # their row in the household
    rules: list[Fact] = field(default_factory=list)  # on what they may be told
    powers: list[Fact] = field(default_factory=list)  # a power of attorney, or that they have none
    secrets: list[Fact] = field(default_factory=list)  # what must not be mentioned to them

    def is_called(self, name: str) -> bool:
        """Return whether all words of the name are in theirs, as with "Nadine" and "Nadine Keller"."""
        words = _name_words(name)
        return bool(words) and words <= _name_words(self.name)


def people_in(facts: Iterable[Fact], client_name: str = "") -> list[Person]:
    """Return the household, and then the others whom a rule, a power of attorney or a secret names.

    A right is never given by a guess, so a name that fits several people stands by itself. A secret is kept from all.
    """
    about_people = [fact for fact in facts if fact.field in (HOUSEHOLD, DISCLOSURE, POWERS) or named_by(fact)]
    in_force = [fact for fact in about_people if fact.status in IN_FORCE and not fact.is_unverified]
    people = []
    for fact in in_force:
        if fact.field == HOUSEHOLD and fact.status == "current":
            people.append(Person(fact.text, fact.cells.get("role", ""), fact))
    for fact in in_force:
        name = named_by(fact)
        if not name and fact.field in (DISCLOSURE, POWERS):
            name = _only_member_in(fact.text, people)
        if not name or fold(name) == fold(client_name):
            continue
        if fact.field == DISCLOSURE:
            _find_or_add(name, people).rules.append(fact)
        elif fact.field == POWERS:
            _find_or_add(name, people).powers.append(fact)
        else:
            namesakes = [person for person in people if person.is_called(name)]
            for person in namesakes or [_find_or_add(name, people)]:
                person.secrets.append(fact)
    return people


def right_of(fact: Fact) -> str:
    """Return what a rule or a power of attorney grants, such as "nothing" or "in force", unless it has ended."""
    if fact.has_ended:
        return ""
    return fact.cells.get("may_be_told") or fact.cells.get("power", "")


def named_by(fact: Fact) -> str:
    """Return whom a rule or a power of attorney is about, or from whom any other fact is to be kept."""
    kept_from = fact.cells.get(HANDLING_RULE, "").partition(" to ")[2]
    if fact.field in (DISCLOSURE, POWERS):
        return fact.cells.get("person") or kept_from or fact.person
    return kept_from


def _only_member_in(text: str, people: list[Person]) -> str:
    """Return the name of the member whose given name the text has, unless it has several."""
    words = _name_words(text)
    named = [person for person in people if person.member and _name_words(person.name.split()[0]) <= words]
    if len(named) == 1:
        return named[0].name
    return ""


def _find_or_add(name: str, people: list[Person]) -> Person:
    """Return the one person who is called so. Otherwise add a person of that name."""
    fitting = [person for person in people if fold(person.name) == fold(name)]
    if not fitting:
        fitting = [person for person in people if person.is_called(name)]
    if len(fitting) == 1:
        return fitting[0]
    people.append(Person(name))
    return people[-1]


def _name_words(name: str) -> set[str]:
    return {word for word in words_in(name) if word[0].isalpha()}
