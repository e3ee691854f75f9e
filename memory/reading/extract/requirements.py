"""What a statement must have, to be worth a card in its field."""

import re

from memory.reading import grammar
from memory.reading.deeds import deeds_of
from memory.reading.extract.cells import people_in, value_named
from memory.reading.statements import Statement
from policies.schema import Field

FEWEST_WORDS = 2  # that carry meaning
HEADER = re.compile(r"\b(?:Subject|Betreff|Objet|Oggetto|[Cc]c|Sent): ")  # left over from a forwarded mail
MOVING = re.compile(r"new|mov|neu|umgez|zugel|nouve|demenag|nuov|trasloc|ad{1,2}ress|indirizzo|anschrift")


def has_what_it_needs(statement: Statement, field: Field) -> bool:
    """Return whether it says something by itself, unlike a bare "Yes" or a letterhead."""
    words = grammar.words_in(statement.quote)
    telling = [word for word in words if word[0].isalnum() and word not in grammar.LITTLE]
    if len(telling) < FEWEST_WORDS or not any(map(str.isalpha, telling)) or HEADER.search(statement.quote):
        return False
    if field.compare_as:
        return bool(value_named(field, statement.quote) or people_in(statement.quote))
    if field.ownership == "mirror":
        return bool(statement.amount or statement.cells) if field.takes_amount else _tells_of_a_move(statement, words)
    if field.topic == "actions" and sum(map(len, deeds_of(statement.quote))) > len(statement.quote) / 2:
        return False  # it is done, and not to do
    return field.needs != "name" or bool(people_in(statement.quote))


def _tells_of_a_move(statement: Statement, words: list[str]) -> bool:
    """Tell "we have moved to Bachgasse 7" from a letterhead, and from a plan with a budget."""
    is_personal = not (grammar.SELF | grammar.US | grammar.ANOTHER).isdisjoint(words) or any(map(MOVING.match, words))
    return is_personal and not statement.amount
