"""Gathers the phrases that state one fact, wherever in the item they stand, and widens them to whole clauses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product

from memory.facts.fact import TEXT_LIMIT
from memory.reading.networks.labels import FARTHEST_LINK
from memory.reading.networks.tagger import Tagged
from memory.reading.phrase_groups import NO_FACT, by_phrase, group_phrases, likeliest_label, text_of
from memory.reading.statements import Passage
from memory.text.finding_amounts import find_amounts
from memory.text.sentences import clauses_of, sentence_spans

CORE_FROM = 0.4  # how likely a phrase must be to state a fact, to start one
# How well two groups must be linked to be one fact: at least, if they have two fields, and if each has a sum.
LINK_FROM = 0.3
LINK_OF_TWO_FIELDS = 0.5
LINK_OF_TWO_SUMS = 0.75
# A less likely phrase, such as the one that only names the thing, still joins a fact that it is well linked to.
JOINS_FROM = 0.05
SURE_FROM = 0.9
FULL_SENTENCE = 8  # words
MOST_PHRASES = 16  # in one fact
SHORT_SENTENCE = 110  # characters: a sentence up to this length is kept whole, unless it holds a further fact


def gather(tagged: Tagged, fact_chances: Sequence[float], passages: Sequence[Passage]) -> list[list[int]]:
    """Return the phrases of each possible fact. `fact_chances` has each phrase's chance of being part of one."""
    tagged = replace(tagged, links=_plausible_links(tagged, passages))
    group_of = {}  # the phrases of one group share one list
    for number, chance in enumerate(fact_chances):
        if chance >= CORE_FROM:
            group_of[number] = [number]
    _merge_linked_groups(tagged, group_of)
    _add_unlikely_phrases(tagged, fact_chances, group_of)
    by_first_phrase = {min(group): sorted(group) for group in group_of.values()}
    return sorted(by_first_phrase.values())


def _plausible_links(tagged: Tagged, passages: Sequence[Passage]) -> dict[tuple[int, int], float]:
    """Return the links without those between paragraphs, since a writer starts a new one for a new matter.

    A question and its answer stand in two passages, and so do the turns of a talk.
    """
    paragraphs = {line for line, passage in enumerate(passages) if passage.role not in ("quoted", "turn")}
    links = {}
    for (earlier, later), link in tagged.links.items():
        lines = {tagged.phrases[earlier].line, tagged.phrases[later].line}
        is_across_paragraphs = len(lines) == 2 and lines <= paragraphs
        runs_on = later == earlier + 1 and link >= LINK_OF_TWO_SUMS
        if runs_on or not is_across_paragraphs:
            links[earlier, later] = link
    return links | _links_by_sum(tagged, passages, links)


def _links_by_sum(
    tagged: Tagged, passages: Sequence[Passage], links: dict[tuple[int, int], float]
) -> dict[tuple[int, int], float]:
    """Link an answer that repeats a sum to the quoted matter that has it, and to no other."""
    quoted_lines = {line for line, passage in enumerate(passages) if passage.role == "quoted"}
    questions_of = defaultdict(list)  # the quoted phrases before each new one
    for earlier, later in links:
        if tagged.phrases[earlier].line in quoted_lines and tagged.phrases[later].line not in quoted_lines:
            questions_of[later].append(earlier)
    by_sum = {}
    for answer, questions in questions_of.items():
        sums = _sums_in(tagged.text_of(answer))
        asking = [number for number in questions if sums and sums & _sums_in(tagged.text_of(number))]
        # Where the tagger has found that question itself, its links stand.
        if len(asking) != 1 or links[asking[0], answer] >= LINK_FROM:
            continue
        for number in questions:
            by_sum[number, answer] = 1.0 if number in asking else _link(tagged, asking, [number])
    return by_sum


def _sums_in(text: str) -> set[Decimal]:
    return {found.value.value for found in find_amounts(text)}


def _merge_linked_groups(tagged: Tagged, group_of: dict[int, list[int]]) -> None:
    """Merge the groups that state one fact, starting with the strongest link."""
    strongest_first = sorted(tagged.links.items(), key=lambda entry: -entry[1])
    for (earlier, later), link in strongest_first:
        first = group_of.get(earlier)
        second = group_of.get(later)
        if link < LINK_FROM or not first or not second:
            continue
        if first is second or len(first) + len(second) > MOST_PHRASES:
            continue
        if _link(tagged, first, second) >= _link_needed(tagged, first, second):
            first.extend(second)
            for number in second:
                group_of[number] = first


def _add_unlikely_phrases(tagged: Tagged, fact_chances: Sequence[float], group_of: dict[int, list[int]]) -> None:
    """Add each phrase that is too unlikely to start a fact to the nearby group that it is well linked to."""
    joining = []
    for number, chance in enumerate(fact_chances):
        if not JOINS_FROM <= chance < CORE_FROM:
            continue
        neighbours = range(number - FARTHEST_LINK, number + FARTHEST_LINK)
        nearby_groups = [group_of[neighbour] for neighbour in neighbours if neighbour in group_of]
        best = max(nearby_groups, key=lambda group: _link(tagged, group, [number]), default=[])
        if best and chance * _link(tagged, best, [number]) >= JOINS_FROM:
            joining.append((best, number))
    # They are added only now, so that one of them cannot draw in the next.
    for group, number in joining:
        group.append(number)


def _link_needed(tagged: Tagged, first: list[int], second: list[int]) -> float:
    """Return how well two groups must be linked. Two sums, fields or sure sentences are mostly two facts."""
    if find_amounts(text_of(tagged, first)) and find_amounts(text_of(tagged, second)):
        return LINK_OF_TWO_SUMS
    have_one_field = likeliest_label(tagged, first) == likeliest_label(tagged, second)
    if have_one_field and not _are_two_sure_sentences(tagged, first, second):
        return LINK_FROM
    return LINK_OF_TWO_FIELDS


def _are_two_sure_sentences(tagged: Tagged, first: list[int], second: list[int]) -> bool:
    """Return whether each group is a full sentence of some length, all of which surely states a fact."""
    for group in (first, second):
        text = text_of(tagged, group)
        is_a_sentence = text[0].isupper() and text.endswith(".") and len(text.split()) >= FULL_SENTENCE
        if not is_a_sentence or tagged.fields[group, NO_FACT].max() > 1 - SURE_FROM:
            return False
    return True


def _link(tagged: Tagged, group: list[int], other_group: list[int]) -> float:
    """Return the chance that two groups of phrases state one fact. Their nearest members count most."""
    total = 0.0
    weights = 0.0
    for first, second in product(group, other_group):
        weight = 1 / abs(first - second)
        total += weight * tagged.links.get((min(first, second), max(first, second)), 0)
        weights += weight
    return total / weights


class Widener:
    """Adds to a fact's phrases the rest of their clauses, so that no subject, negation or condition is cut off."""

    def __init__(self, tagged: Tagged, taken: set[int]) -> None:
        self._tagged = tagged
        self._taken = taken  # the phrases that are excluded or that belong to some fact
        self._sentences = by_phrase(group_phrases(tagged, sentence_spans))
        self._clauses = by_phrase(group_phrases(tagged, clauses_of))

    def widen(self, group: list[int]) -> list[int]:
        """Return the phrases with their neighbours, or as they are where that would be too long for a fact."""
        for unit_around in (self._short_sentence_or_clause, self._clause):
            widened = set(group)
            for number in group:
                widened.update(self._free_around(number, unit_around(number), group))
            if len(text_of(self._tagged, sorted(widened))) <= TEXT_LIMIT:
                return sorted(widened)
        return group

    def _clause(self, number: int) -> list[int]:
        return self._clauses[number]

    def _short_sentence_or_clause(self, number: int) -> list[int]:
        sentence = self._sentences[number]
        if len(text_of(self._tagged, sentence)) <= SHORT_SENTENCE:
            return sentence
        return self._clause(number)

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
