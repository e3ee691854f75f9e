"""What a statement must have, to be worth a card in its field."""

import re

from memory.reading.extract.cells import people_in, value_named
from memory.reading.looks_done.claims import deeds_of
from memory.reading.statements import Statement
from memory.text import grammar
from memory.text.letters import flatten
from policies.rules.schema import Field

FEWEST_WORDS = 2  # that carry meaning
HEADER = re.compile(r"\b(?:Subject|Betreff|Objet|Oggetto|[Cc]c|Sent): ")  # left over from a forwarded mail
# What tells a wish for letters in a language from lessons in it.
FOR_LETTERS = re.compile(
    r"\b(?:in|auf|en|to|nur|only)\b|writ|letter|correspond|korrespond|corrispond|prefer|schreib|ecri|scriv|escrib"
)
BELONGING = re.compile(r"resid|domicil|wohnsitz|ansassig|angemeldet|regist|citizen|burger|cittadin|naturali")
MOVING = re.compile(r"new|mov|neu|umgez|zugel|nouve|demenag|nuov|trasloc|ad{1,2}ress|indirizzo|anschrift")


def has_what_it_needs(statement: Statement, field: Field) -> bool:
    """Return whether it says something by itself, unlike a bare "Yes" or a letterhead."""
    words = grammar.words_in(statement.quote)
    telling = [word for word in words if word[0].isalnum() and word not in grammar.LITTLE]
    if len(telling) < FEWEST_WORDS or not any(map(str.isalpha, telling)) or HEADER.search(statement.quote):
        return False
    if field.compare_as:
        return _gives_a_value(statement.quote, field, words)
    if field.ownership == "mirror":
        return bool(statement.amount or statement.cells) if field.takes_amount else _tells_of_a_move(statement, words)
    if field.topic == "actions" and sum(map(len, deeds_of(statement.quote))) > len(statement.quote) / 2:
        return False  # it is done, and not to do
    return field.needs != "name" or bool(people_in(statement.quote))


def _gives_a_value(quote: str, field: Field, words: list[str]) -> bool:
    """Return whether the words wish for a language, or name a country or a move to a place that Remy does not know."""
    if field.compare_as == "language":
        return bool(value_named(field, quote) and FOR_LETTERS.search(flatten(quote)))
    if value_named(field, quote):
        return True
    return bool(people_in(quote)) and any(MOVING.match(word) or BELONGING.match(word) for word in words)


def _tells_of_a_move(statement: Statement, words: list[str]) -> bool:
    """Tell "we have moved to Bachgasse 7" from a letterhead, and from a plan with a budget."""
    is_personal = not (grammar.SELF | grammar.US | grammar.ANOTHER).isdisjoint(words) or any(map(MOVING.match, words))
    return is_personal and not statement.amount
