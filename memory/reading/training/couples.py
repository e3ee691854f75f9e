"""The couples of a stored and a later statement from which the comparer learns."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory.reading.compare.features import Side, nearness
from memory.reading.extract.figures import Words, amount_in, sum_in
from memory.reading.statements import Excerpt
from memory.reading.training.examples import Examples
from memory.reading.training.items import LabelledItem, MarkedFact, quote_in
from memory.text.values import Amount

SAID_ON = date(2026, 1, 1)
NEAREST = 2  # unrelated facts on a client's file that each later fact is coupled with
STRANGERS, SAMPLED = 3000, 25  # later statements that are coupled with the nearest of a few unrelated ones
REPEATS = 2  # couples from whole items are fewer than the pairs, and nearer to real mail


class Said(NamedTuple):
    text: str
    field: str
    amount: Amount | None


@dataclass(frozen=True)
class Filed:
    """A fact on a client's file in the corpus."""

    said: Said
    item: int
    subject: str  # the number of the first fact on it
    version: str  # the number of the first fact that said the same


Labelled = tuple[Said, Said, str]


class Material:
    def __init__(self, examples: Examples, clients: list[list[LabelledItem]]) -> None:
        self._pairs = [(_said(p.stored, p.field), _said(p.later, p.field), p.relation) for p in examples.pairs]
        self._files = [_file_of(items) for items in clients]

    def statements(self) -> set[Said]:
        paired = {said for stored, later, _ in self._pairs for said in (stored, later)}
        return paired | {filed.said for file in self._files for filed in file}

    def couples(self, sides: Mapping[Said, Side]) -> list[Labelled]:
        from_items = [couple for file in self._files for couple in _couples_on_file(file, sides)]
        return [*self._pairs, *self._implied(), *self._strangers(sides), *from_items * REPEATS]

    def _implied(self) -> Iterator[Labelled]:
        """What contradicts a statement, or adds to it, does the same to its restatement."""
        restated = {stored: later for stored, later, relation in self._pairs if relation == "same"}
        for stored, later, relation in self._pairs:
            if relation != "same" and stored in restated:
                yield restated[stored], later, relation

    def _strangers(self, sides: Mapping[Said, Side]) -> Iterator[Labelled]:
        """Most of what a new fact is compared with has nothing to do with it. The nearest of a few shows that best."""
        chance = random.Random(0)
        for _, later, _ in chance.sample(self._pairs, STRANGERS):
            others = [stored for stored, _, _ in chance.sample(self._pairs, SAMPLED) if stored.field != later.field]
            yield max(others, key=lambda other: nearness(sides[other], sides[later])), later, "new"


def _said(text: str, field: str) -> Said:
    return Said(text, field, amount_in(text))


def _file_of(items: list[LabelledItem]) -> list[Filed]:
    filed: dict[str, Filed] = {}
    for place, item in enumerate(items):
        for fact in item.facts:
            earlier = filed.get(fact.restates or fact.contradicts)
            subject = earlier.subject if earlier else fact.number
            version = earlier.version if earlier and fact.restates else fact.number
            filed[fact.number] = Filed(_as_read(fact, item), place, subject, version)
    return list(filed.values())


def _as_read(fact: MarkedFact, item: LabelledItem) -> Said:
    """Return the fact's quote and amount as the reader would give them."""
    excerpts = [Excerpt(stretch.line, *stretch.span) for stretch in fact.stretches]
    money = sum_in([_words(excerpt, fact, item) for excerpt in excerpts])
    return Said(quote_in(fact, item), fact.field, money.amount if money else None)


def _words(excerpt: Excerpt, fact: MarkedFact, item: LabelledItem) -> Words:
    values = [value.span for value in fact.values or () if value.line == excerpt.passage]

    def rate(start: int, end: int) -> float:
        return any(first < excerpt.start + end and excerpt.start + start < last for first, last in values)

    line = item.lines[excerpt.passage]
    return Words(line.text[excerpt.start : excerpt.end], line.role == "quoted", rate)


def _couples_on_file(file: list[Filed], sides: Mapping[Said, Side]) -> Iterator[Labelled]:
    for later in file:
        earlier = [one for one in file if one.item < later.item]
        related = [one for one in earlier if one.subject == later.subject]
        for one in related:
            if one.version == related[-1].version:  # older versions are history by then
                yield one.said, later.said, "same" if one.version == later.version else "different"
        others = [one.said for one in earlier if one.subject != later.subject]
        others.sort(
            key=lambda said: -nearness(sides[said], sides[later.said]) - 0.15 * (said.field == later.said.field)
        )
        for said in others[:NEAREST]:
            yield said, later.said, "new"
