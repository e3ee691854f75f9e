"""Finds what a fact belongs to if its words cannot stand alone, such as "He pays 8m" or "Of that, 5m is a loan"."""

import re

from memory.briefs.meeting_facts import MeetingFacts
from memory.facts.fact import Fact
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.text.grammar import SELF, SUBJECT, US, names_in, words_in
from memory.text.plain_spelling import flatten

# A word for somebody, among the first four. French "il" and German "sie" have other uses, and need their verb.
OPENS_WITH_SOMEBODY = re.compile(
    r"(?:\S+ ){0,3}?(?P<pronoun>he|she|him|er|ihm|ihn|elle|lui)\b"
    r"|(?:sie (?:\w+t|will|soll|muss|kann|mochte)|il (?:paie|paiera|verse|versera|veut|reprend|rachete|achete))\b"
)
OPENS_WITH_A_PART = re.compile(r"(?:davon|hiervon|of (?:which|that|this)|dont|di cui)\b")
OWNERS = (SELF | US) - SUBJECT  # After "my son", a "he" is no riddle.


def lacks_its_subject(fact: Fact, known: MeetingFacts) -> bool:
    """Return whether one of the household speaks of a "he" or "she" whom the fact does not name.

    In anybody else's words, that is the client.
    """
    if fact.origin != "source-file" or fact.is_models_line or fact.person:
        return False
    opening = OPENS_WITH_SOMEBODY.match(flatten(fact.text))
    if opening is None or not _is_said_by_the_household(fact, known):
        return False
    if _names_a_member(fact, known) or not OWNERS.isdisjoint(words_in(opening[0])):
        return False
    return not names_in(fact.text[: opening.end()])


def subject_of(fact: Fact, known: MeetingFacts) -> Fact | None:
    """Return the fact that names whom this one leaves unnamed: the only one of its item to name one of the family."""
    if not lacks_its_subject(fact, known):
        return None
    naming = []
    for other in known.statements_by_item[fact.source.item]:
        if other.said_by == fact.said_by and _names_a_member(other, known):
            naming.append(other)
    if len(naming) != 1 or known.secrets.is_sensitive(naming[0]):
        return None
    return naming[0]


def parts_of(whole: Fact, known: MeetingFacts) -> list[Fact]:
    """Return the facts that go on with "of that" about this sum, which is the next larger one in their item."""
    sums = {fact.id: fact.amount.value for fact in known.statements_by_item[whole.source.item] if fact.amount}
    parts = []
    for fact in known.statements_by_item[whole.source.item]:
        if fact.amount and OPENS_WITH_A_PART.match(flatten(fact.text)):
            larger = [fact_id for fact_id, value in sums.items() if value > fact.amount.value]
            if min(larger, key=sums.__getitem__, default="") == whole.id:
                parts.append(fact)
    return parts


def _is_said_by_the_household(fact: Fact, known: MeetingFacts) -> bool:
    if fact.said_by == known.client_name or known.is_holder(fact.said_by):
        return True
    for member in known.in_fields([HOUSEHOLD]):
        if member.text == fact.said_by:
            return member.cells.get("role", "").lower() not in known.rules.schema.spokespeople
    return False


def _names_a_member(fact: Fact, known: MeetingFacts) -> bool:
    """Return whether the fact has the given name of a member of the household, other than its speaker."""
    words = set(words_in(fact.text))
    for member in known.in_fields([HOUSEHOLD]):
        if member.text != fact.said_by and not words.isdisjoint(words_in(member.text)[:1]):
            return True
    return False
