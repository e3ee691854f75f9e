"""Gathers the phrases that state one fact, wherever in the item they stand, and widens them to whole clauses."""

from collections.abc import Sequence

from memory.facts.fact import TEXT_LIMIT
from memory.reading.clauses import clauses_of, sentence_spans
from memory.reading.models.labels import FARTHEST_LINK
from memory.reading.models.tagger import Tagged
from memory.reading.units import grouped, text_of

PART_FROM = 0.3  # how likely a phrase must be to state a fact, to count as a part of one
LINK_FROM = 0.5
SHORT_SENTENCE = 110  # characters: a sentence up to this length is kept whole, unless it holds a further fact


def gather(tagged: Tagged, stating: Sequence[float]) -> list[list[int]]:
    """Return the phrases of each possible fact. `stating` has each phrase's chance of being part of one."""
    groups: list[list[int]] = []
    for later, chance in enumerate(stating):
        if chance < PART_FROM:
            continue
        near = [group for group in groups[-FARTHEST_LINK:] if later - group[-1] <= FARTHEST_LINK]
        best = max(near, key=lambda group: _link(tagged, group, later), default=[])
        if best and _link(tagged, best, later) >= LINK_FROM:
            best.append(later)
        else:
            groups.append([later])
    return groups


def _link(tagged: Tagged, group: list[int], later: int) -> float:
    """Return the chance that the phrase belongs to the group. Its nearest members count most."""
    members = [number for number in group[-FARTHEST_LINK:] if later - number <= FARTHEST_LINK]
    weights = [1 / (later - number) for number in members]
    links = [tagged.links.get((number, later), 0) for number in members]
    return sum(link * weight for link, weight in zip(links, weights, strict=True)) / sum(weights)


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
