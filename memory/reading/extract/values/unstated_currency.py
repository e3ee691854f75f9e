"""Finds the currency and the scale of a bare sum where another passage states it. A currency is never assumed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from memory.reading.statements import Passage
from memory.reading.table_rows import scale_stated_in
from memory.text.currency_words import CURRENCY
from memory.text.finding_amounts import currency_in, find_amounts
from memory.text.plain_spelling import flatten

LONGEST_LIST = 12  # passages
LONGEST_ENTRY = 90  # characters, in a list without bullets
TURNS_AHEAD = 2  # how many turns after a sum may still give its currency
LONGEST_ASIDE = 4  # words in such a turn
# "All in euros", "CHF throughout", or a line that is little more than a currency.
FOR_ALL = re.compile(rf"\b(?:all|alles|tout|tutto)(?: in| en)? {CURRENCY}|{CURRENCY} throughout|^{CURRENCY}(?: \w+)?$")


class Unit(NamedTuple):
    """What another passage says of a bare sum."""

    currency: str = ""
    scale: int = 1


def unit_stated_near(passages: Sequence[Passage], line: int) -> Unit:
    """Return the unit that the head of a list gives its entries, or the currency that the next turns of a talk add."""
    if passages[line].role == "turn":
        return Unit(_currency_in_next_turns(passages, line))
    for above in reversed(passages[max(0, line - LONGEST_LIST) : line]):
        leads_in = above.text.endswith(":") or (above.role == "text" and passages[line].role == "list item")
        if leads_in or names_a_currency_for_all(above.text):
            currency = _currency_alone(above.text)
            return Unit(currency, scale_stated_in(above.text) if currency else 1)
        if above.role == "text" and len(above.text) > LONGEST_ENTRY:
            break
    return Unit()


def _currency_in_next_turns(passages: Sequence[Passage], line: int) -> str:
    """Return the last currency that a short turn names, since "Dollars?" can be followed by "Pounds." in reply."""
    currency = ""
    for turn in passages[line + 1 : line + 1 + TURNS_AHEAD]:
        if len(turn.text.split()) <= LONGEST_ASIDE:
            currency = _currency_alone(turn.text) or currency
    return currency


def names_a_currency_for_all(text: str) -> bool:
    """Return whether the line says something like "all in euros", and has no sum of its own."""
    return bool(FOR_ALL.search(flatten(text)) and _currency_alone(text))


def _currency_alone(text: str) -> str:
    """Return the currency of a text without a sum. One that belongs to a sum says nothing of other sums."""
    if find_amounts(text):
        return ""
    return currency_in(text)
