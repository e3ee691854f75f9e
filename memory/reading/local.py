"""The local extractor: finds the clauses that state a fact, and joins those that state the same one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from memory.facts.amounts import find_amounts
from memory.reading import grammar
from memory.reading.clauses import clauses_of
from memory.reading.encoder import Encoded
from memory.reading.gist import gist_of
from memory.reading.model import Model
from memory.reading.statements import Speech, Statement
from memory.reading.shaping import may_state, statement_of
from policies.examples import NONE
from policies.schema import Field, Schema

FACT_FROM, CLAUSE_FROM = 0.55, 0.75


@dataclass
class Passage:
    """A stretch of a sentence, with the field that it most likely belongs to."""

    encoded: Encoded
    field: Field
    chance: float  # that it states a fact at all
    lead: str = ""  # the sentence before, if this one cannot be understood without it
    sequels: list[str] = field(default_factory=list)

    @property
    def quote(self) -> str:
        return " ".join(filter(None, [self.lead, self.encoded.text, *self.sequels]))


class LocalExtractor:
    def __init__(self, model: Model, schema: Schema) -> None:
        self._model, self._heads, self._schema = model, model.heads, schema

    def extract(self, speech: Speech) -> list[Statement]:
        found: list[Passage] = []
        sentences = self._model.encode(sentence.text for sentence in speech.sentences)
        last_fact = -2
        for n, sentence in enumerate(sentences):
            adjacent = n > 0 and speech.sentences[n - 1].paragraph == speech.sentences[n].paragraph
            passages = list(self._facts_in(sentence, speech))
            first = passages[0] if passages else self._judge(sentence, speech)
            if adjacent and last_fact == n - 1 and _continues(found[-1], first):
                found[-1].sequels.append(first.encoded.text)
                passages, last_fact = passages[1:], n
            elif adjacent and passages and last_fact != n - 1 and _refers_back(first.encoded):
                first.lead = sentences[n - 1].text
            if passages:
                found, last_fact = found + passages, n
        return [statement for passage in found if (statement := self._state(passage, speech))]

    def _facts_in(self, sentence: Encoded, speech: Speech) -> Iterator[Passage]:
        whole, spans = self._judge(sentence, speech), clauses_of(sentence.text)
        clauses = [self._judge(sentence.part(*span), speech) for span in spans] if len(spans) > 1 else []
        openers: list[int] = []
        for n, clause in enumerate(clauses):
            if clause.chance >= CLAUSE_FROM and not (openers and _continues(clauses[openers[-1]], clause)):
                openers.append(n)
        if len(openers) > 1:
            for first, following in zip([0, *openers[1:]], [*openers[1:], len(spans)], strict=True):
                yield self._judge(sentence.part(spans[first][0], spans[following - 1][1]), speech)
        elif whole.chance >= FACT_FROM:
            yield whole
        elif openers:
            yield Passage(sentence, clauses[openers[0]].field, clauses[openers[0]].chance)

    def _judge(self, passage: Encoded, speech: Speech) -> Passage:
        rating = self._heads["field"].rate(self._heads.of_passage(passage))
        fields = [self._schema.fields[name] for name in rating if name != NONE]
        chances = {field.id: rating[field.id] * may_state(field, passage.text, speech.voice) for field in fields}
        topics = Counter[str]()
        for one in fields:
            topics[one.topic] += chances[one.id]  # type: ignore[assignment]
        best = max(fields, key=lambda field: chances[field.id] + topics[field.topic])
        return Passage(passage, best, sum(chances.values()))

    def _state(self, passage: Passage, speech: Speech) -> Statement | None:
        parts = [*self._model.encode(filter(None, [passage.lead])), passage.encoded]
        text = ": ".join(gist_of(part, self._heads) for part in parts)
        features, cells = self._heads.of_passage(passage.encoded), {}
        for column in passage.field.columns:
            if head := self._heads.by_name.get(f"{passage.field.id}.{column.name}"):
                rating = head.rate(features)
                cells[column.name] = max(rating, key=rating.__getitem__)
        return statement_of(passage.field, text, passage.quote, speech, cells)


def _opening(passage: Encoded) -> list[str]:
    return [word for word in passage.words[:4] if word not in grammar.LINKS][:3]


def _refers_back(passage: Encoded) -> bool:
    return not grammar.ANAPHOR.isdisjoint(_opening(passage)[:1]) and not grammar.proper_names_in(passage.text)


def _continues(earlier: Passage, later: Passage) -> bool:
    """Whether the later passage goes on about the earlier one's subject, and is no fact of its own."""
    has_amount, had_amount = bool(find_amounts(later.encoded.text)), bool(find_amounts(earlier.quote))
    if grammar.proper_names_in(later.encoded.text) or later.encoded.text.endswith("?") or (has_amount and had_amount):
        return False
    if has_amount and earlier.field.takes_amount:
        return later.chance >= 0.2 or _refers_back(later.encoded)
    return later.chance >= FACT_FROM and (
        _refers_back(later.encoded) or later.field == earlier.field and not later.field.personal
    )
