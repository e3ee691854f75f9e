"""Gathers the phrases that state one fact, wherever in the item they stand, and widens them to whole clauses."""

from collections.abc import Sequence
from itertools import product

from memory.facts.fact import TEXT_LIMIT
from memory.reading.models.labels import FARTHEST_LINK
from memory.reading.models.tagger import Tagged
from memory.reading.phrase_groups import grouped, text_of
from memory.text.amounts import find_amounts
from memory.text.sentences import clauses_of, sentence_spans

CORE_FROM = 0.4  # how likely a phrase must be to state a fact, to start one
LINK_FROM, LINK_OF_TWO_FIELDS, LINK_OF_TWO_SUMS = 0.3, 0.5, 0.75
# A less likely phrase, such as the one that only names the thing, still joins a fact that it is well linked to.
JOINS_FROM = 0.05
MOST_PHRASES = 16  # in one fact
SHORT_SENTENCE = 110  # characters: a sentence up to this length is kept whole, unless it holds a further fact


def gather(tagged: Tagged, stating: Sequence[float]) -> list[list[int]]:
    """Return the phrases of each possible fact. `stating` has each phrase's chance of being part of one."""
    group_of = {number: [number] for number, chance in enumerate(stating) if chance >= CORE_FROM}
    for (earlier, later), link in sorted(tagged.links.items(), key=lambda couple: -couple[1]):
        first, second = group_of.get(earlier), group_of.get(later)
        if link < LINK_FROM or not (first and second) or first is second or len(first) + len(second) > MOST_PHRASES:
            continue
        if _link(tagged, first, second) >= _link_needed(tagged, first, second):
            first += second
            group_of |= dict.fromkeys(second, first)

    joining = []
    for number, chance in enumerate(stating):
        if JOINS_FROM <= chance < CORE_FROM:
            near = [group_of[n] for n in range(number - FARTHEST_LINK, number + FARTHEST_LINK) if n in group_of]
            best = max(near, key=lambda group: _link(tagged, group, [number]), default=[])
            if best and chance * _link(tagged, best, [number]) >= JOINS_FROM:
                joining.append((best, number))
    for group, number in joining:
        group.append(number)
    return sorted({min(group): sorted(group) for group in group_of.values()}.values())


def _link_needed(tagged: Tagged, one: list[int], other: list[int]) -> float:
    """Return how well two groups must be linked. Two sums, or two fields, are mostly two facts."""
    texts = (text_of(tagged, group) for group in (one, other))
    if all(map(find_amounts, texts)):
        return LINK_OF_TWO_SUMS
    first, second = (tagged.fields[group, 1:].sum(axis=0).argmax() for group in (one, other))
    return LINK_FROM if first == second else LINK_OF_TWO_FIELDS


def _link(tagged: Tagged, one: list[int], other: list[int]) -> float:
    """Return the chance that two groups of phrases state one fact. Their nearest members count most."""
    total = weights = 0.0
    for first, second in product(one, other):
        weight = 1 / abs(first - second)
        total += weight * tagged.links.get((min(first, second), max(first, second)), 0)
        weights += weight
    return total / weights


class Widener:
    """Adds to a fact's phrases the rest of their clauses, so that no subject, negation or condition is cut off."""

    def __init__(self, tagged: Tagged, taken: set[int]) -> None:
        """`taken` holds the phrases that are excluded or that belong to some fact."""
        self._tagged, self._taken = tagged, taken
        self._sentences = {number: one for one in grouped(tagged, sentence_spans) for number in one}
        self._clauses = {number: one for one in grouped(tagged, clauses_of) for number in one}

    def widen(self, group: list[int]) -> list[int]:
        """Return the phrases with their neighbours, or as they are where that would be too long for a fact."""
        for units in (self._short_sentence_or_clause, self._clauses.__getitem__):
            widened = set(group)
            for number in group:
                widened.update(self._free_around(number, units(number), group))
            if len(text_of(self._tagged, sorted(widened))) <= TEXT_LIMIT:
                return sorted(widened)
        return group

    def _short_sentence_or_clause(self, number: int) -> list[int]:
        sentence = self._sentences[number]
        is_short = len(text_of(self._tagged, sentence)) <= SHORT_SENTENCE
        return sentence if is_short else self._clauses[number]

    def _free_around(self, number: int, unit: list[int], group: list[int]) -> list[int]:
        """Return the unit's phrases up to the next one that is taken. A stretch between two facts joins the earlier."""
        first = last = number
        while last < unit[-1] and (last + 1 in group or last + 1 not in self._taken):
            last += 1
        while first > unit[0] and (first - 1 in group or first - 1 not in self._taken):
            first -= 1
        if first > unit[0]:
            first = min(member for member in group if member >= first)
        return list(range(first, last + 1))
