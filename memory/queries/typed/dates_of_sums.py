"""Dates a sum whose day stands in another sentence, as with a contract's price "at closing" and its closing date."""

from collections import defaultdict
from collections.abc import Sequence

from memory.facts.fact import Fact
from memory.text.folding import fold
from memory.text.question_words import subject_words
from memory.text.values import When

SHORTEST_WORD = 5  # letters of a word that can tie two sentences together


def dates_from_neighbours(facts: Sequence[Fact]) -> dict[str, When]:
    """Return a date for undated sums, by the fact's id. The facts are one client's.

    It is that of a fact without a sum, in the same field and from the same item, which shares a word with it.
    If such facts give several dates, none is taken.
    """
    bare_dates = defaultdict(list)
    for fact in facts:
        if fact.due and not fact.amount:
            bare_dates[fact.field, fact.source.item].append(fact)

    dates = {}
    for fact in facts:
        if fact.due or not fact.amount:
            continue
        neighbours = bare_dates[fact.field, fact.source.item]
        offered = {other.due for other in neighbours if other.due and _long_words(other) & _long_words(fact)}
        if len(offered) == 1:
            dates[fact.id] = offered.pop()
    return dates


def _long_words(fact: Fact) -> set[str]:
    return {fold(word) for word in subject_words(fact.text) if len(word) >= SHORTEST_WORD and word.isalpha()}
