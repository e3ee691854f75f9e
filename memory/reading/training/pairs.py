"""Makes the pairs of a stored and a later statement from which the comparer learns."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory.reading.compare.features import ParsedStatement, nearness
from memory.reading.compare.nearest_facts import SAME_FIELD
from memory.reading.extract.values.choosing_the_amount import sum_in
from memory.reading.extract.values.superseded import RatedText
from memory.reading.statements import Excerpt
from memory.reading.training.examples import Examples
from memory.reading.training.items import LabelledItem, MarkedFact, quote_in
from memory.text.values import Amount

# The corpus has no dates, so every statement counts as said on this day.
SAID_ON = date(2026, 1, 1)
NEAREST = 2  # unrelated facts on a client's file that each later fact is paired with
STRANGERS = 3000  # later statements that are paired with the nearest of a few unrelated ones
SAMPLED = 25  # how many those few are
REPEATS = 2  # pairs from whole items are fewer than the others, and nearer to real mail


class CorpusStatement(NamedTuple):
    """A statement of the corpus."""

    text: str
    field: str
    amount: Amount | None


@dataclass(frozen=True)
class Filed:
    """A fact on a client's file in the corpus."""

    statement: CorpusStatement
    item: int
    subject: str  # the number of the first fact on it
    version: str  # the number of the first fact that said the same


Labelled = tuple[CorpusStatement, CorpusStatement, str]


class PairMaker:
    """Holds the corpus's pairs and each client's file, and derives further pairs from them."""

    def __init__(self, examples: Examples, clients: list[list[LabelledItem]]) -> None:
        """Take the comparer's two kinds of training material: labelled pairs, and what each client said over time."""
        self._pairs: list[Labelled] = []
        for pair in examples.pairs:
            stored = _statement_of(pair.stored, pair.field)
            later = _statement_of(pair.later, pair.field)
            self._pairs.append((stored, later, pair.relation))
        self._files = [_file_of(items) for items in clients]

    def statements(self) -> set[CorpusStatement]:
        """Return every statement that can stand in a pair."""
        statements: set[CorpusStatement] = set()
        for stored, later, _ in self._pairs:
            statements.update((stored, later))
        for file in self._files:
            statements.update(filed.statement for filed in file)
        return statements

    def labelled_pairs(self, parsed: Mapping[CorpusStatement, ParsedStatement]) -> list[Labelled]:
        """Return each stored and later statement with their relation."""
        from_items: list[Labelled] = []
        for file in self._files:
            from_items += _pairs_on_file(file, parsed)
        return [*self._pairs, *self._implied(), *self._strangers(parsed), *from_items * REPEATS]

    def _implied(self) -> Iterator[Labelled]:
        """Yield implied pairs: what contradicts a statement, or adds to it, does the same to its restatement."""
        restated = {stored: later for stored, later, relation in self._pairs if relation == "same"}
        for stored, later, relation in self._pairs:
            if relation != "same" and stored in restated:
                yield restated[stored], later, relation

    def _strangers(self, parsed: Mapping[CorpusStatement, ParsedStatement]) -> Iterator[Labelled]:
        """Yield later statements, each with the nearest of a few unrelated ones.

        Most of what a new fact is compared with has nothing to do with it, and the nearest of a few shows that best.
        """
        chance = random.Random(0)
        for _, later, _ in chance.sample(self._pairs, STRANGERS):
            others = [stored for stored, _, _ in chance.sample(self._pairs, SAMPLED) if stored.field != later.field]
            yield max(others, key=lambda other: nearness(parsed[other], parsed[later])), later, "new"


def _statement_of(text: str, field: str) -> CorpusStatement:
    return CorpusStatement(text, field, _amount_in([RatedText(text)]))


def _amount_in(stretches: list[RatedText]) -> Amount | None:
    money = sum_in(stretches)
    return money.amount if money else None


def _file_of(items: list[LabelledItem]) -> list[Filed]:
    """Return one client's facts, each with the earlier fact whose subject or wording it shares."""
    filed: dict[str, Filed] = {}
    for place, item in enumerate(items):
        for fact in item.facts:
            earlier = filed.get(fact.restates or fact.contradicts)
            subject = earlier.subject if earlier else fact.number
            version = earlier.version if earlier and fact.restates else fact.number
            filed[fact.number] = Filed(_as_read(fact, item), place, subject, version)
    return list(filed.values())


def _as_read(fact: MarkedFact, item: LabelledItem) -> CorpusStatement:
    """Return the fact's quote and amount as the reader would give them."""
    stretches = [_rated_text(Excerpt(stretch.line, *stretch.span), fact, item) for stretch in fact.stretches]
    return CorpusStatement(quote_in(fact, item), fact.field, _amount_in(stretches))


def _rated_text(excerpt: Excerpt, fact: MarkedFact, item: LabelledItem) -> RatedText:
    """Return the excerpt's words, with the corpus's marks in place of the tagger's view of their figures."""
    values = [value.span for value in fact.values or () if value.line == excerpt.passage]

    def rate(start: int, end: int) -> float:
        return any(first < excerpt.start + end and excerpt.start + start < last for first, last in values)

    line = item.lines[excerpt.passage]
    return RatedText(line.text[excerpt.start : excerpt.end], line.role == "quoted", rate)


def _pairs_on_file(file: list[Filed], parsed: Mapping[CorpusStatement, ParsedStatement]) -> Iterator[Labelled]:
    """Pair each fact with the earlier ones on its subject, and with the nearest few on other subjects."""
    for later in file:
        earlier = [filed for filed in file if filed.item < later.item]
        related = [filed for filed in earlier if filed.subject == later.subject]
        for filed in related:
            if filed.version == related[-1].version:  # older versions are history by then
                relation = "same" if filed.version == later.version else "different"
                yield filed.statement, later.statement, relation
        scored = []
        for filed in earlier:
            if filed.subject != later.subject:
                score = nearness(parsed[filed.statement], parsed[later.statement])
                if filed.statement.field == later.statement.field:
                    score += SAME_FIELD
                scored.append((score, filed.statement))
        scored.sort(key=lambda entry: -entry[0])
        for _, statement in scored[:NEAREST]:
            yield statement, later.statement, "new"
