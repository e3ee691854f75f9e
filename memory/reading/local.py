"""The local extractor: finds the clauses that state a fact, and joins those that state the same one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from memory.facts.amounts import find_amounts
from memory.reading import grammar
from memory.reading.clauses import LONGEST, clauses_of
from memory.reading.encoder import Encoded
from memory.reading.figures import has_money
from memory.reading.gist import gist_of
from memory.reading.grammar import Span
from memory.reading.model import Model
from memory.reading.shaping import may_state, statement_of
from memory.reading.statements import Speech, Statement, Voice
from memory.reading.thoughts import has_pronoun, is_slight, thoughts_in
from policies.examples import NONE
from policies.schema import Field, Schema

# How likely a passage must be to state a fact: to be looked at closely, as a whole, as a clause, and beyond doubt.
WORTH_A_LOOK, FACT_FROM, CLAUSE_FROM, SURE_FROM = 0.03, 0.33, 0.7, 0.9
FEWEST_WORDS = 3
WITHOUT_AMOUNTS = 0.4  # how a field that holds no amounts is marked down, for a passage with one
OUT_OF_TURN = 0.2  # how much it counts against a passage that it reads like a field which its speaker cannot state


@dataclass(frozen=True)
class Passage:
    """A stretch of a paragraph, with the field that it most likely belongs to."""

    span: Span
    encoded: Encoded
    field: Field
    chance: float  # that it states a fact at all


class LocalExtractor:
    def __init__(self, model: Model, schema: Schema) -> None:
        self._model, self._schema = model, schema

    def extract(self, speech: Speech) -> list[Statement]:
        passages = (
            passage
            for _, sentences in groupby(speech.sentences, key=lambda sentence: sentence.paragraph)
            for passage in Paragraph([one.text for one in sentences], speech.voice, self._model, self._schema).facts()
        )
        return [statement for passage in passages if (statement := self._state(passage, speech))]

    def _state(self, passage: Passage, speech: Speech) -> Statement | None:
        heads = self._model.heads
        cells = {}
        for column in passage.field.columns:
            if head := heads.by_name.get(f"{passage.field.id}.{column.name}"):
                rating = head.rate(heads.of_plain(*self._model.encode_plainly([passage.encoded.text])))
                cells[column.name] = max(rating, key=rating.__getitem__)
        text = gist_of(passage.encoded, heads)
        return statement_of(passage.field, text, passage.encoded.text, speech, cells) if text else None


class Paragraph:
    def __init__(self, sentences: list[str], voice: Voice, model: Model, schema: Schema) -> None:
        self._text, self._voice, self._model, self._schema = " ".join(sentences), voice, model, schema
        self._first_person = voice == "client"
        self._thoughts = thoughts_in(sentences, first_person=self._first_person)

    def facts(self) -> list[Passage]:
        found: list[Passage] = []
        follows_fact = False
        for passage, is_fact in (part for span in self._thoughts for part in self._parts_of(self._judge(span))):
            if follows_fact and self._continues(found[-1], passage):
                found[-1] = self._judge((found[-1].span[0], passage.span[1]), found[-1].encoded)
            elif follows_fact := is_fact:
                found.append(passage)
        return found

    def _parts_of(self, thought: Passage) -> Iterator[tuple[Passage, bool]]:
        """The thought, cut before each further clause that states a fact, and whether each part does."""
        openers = list(self._openers(thought))
        if not openers:
            yield thought, thought.chance >= FACT_FROM
        starts = [thought.span[0], *(opener.span[0] for opener in openers[1:])]
        for opener, start, following in zip(openers, starts, [*starts[1:], thought.span[1]], strict=False):
            end = len(self._text[:following].rstrip(" ,;:-–—"))
            yield self._judge((start, end), opener.encoded), True

    def _openers(self, thought: Passage) -> Iterator[Passage]:
        """Within its sentence a clause takes on the sense of its neighbours, and alone it loses their "if" or "my
        brother". So it is judged both ways."""
        spans, offset = clauses_of(thought.encoded.text), thought.span[0]
        for start, end in spans if len(spans) > 1 and thought.chance >= WORTH_A_LOOK else ():
            within, span = thought.encoded.part(start, end), (offset + start, offset + end)
            if len(within.words) >= FEWEST_WORDS and self._rate(span, within).chance >= 2 * CLAUSE_FROM - 1:
                clause = self._judge(span, within)
                if clause.chance >= CLAUSE_FROM:
                    yield clause

    def _continues(self, earlier: Passage, later: Passage) -> bool:
        """Whether the later passage goes on about the earlier one's subject, and is no fact of its own."""
        text = later.encoded.text
        if grammar.proper_names_in(text) or text.endswith("?") or later.span[1] - earlier.span[0] > LONGEST:
            return False
        refers_back, is_linked = has_pronoun(text, self._first_person), later.encoded.words[0] in grammar.LINKS
        if not find_amounts(text):
            is_more = refers_back or (is_linked and later.field == earlier.field and not later.field.personal)
            return is_more and later.chance >= FACT_FROM and is_slight(text)
        if find_amounts(earlier.encoded.text):
            return False
        fits = earlier.field.takes_amount and (later.field == earlier.field or later.chance < SURE_FROM)
        clause = next(
            part for span in clauses_of(text) if find_amounts(part := text[slice(*span)]) or span[1] == len(text)
        )
        if is_slight(clause):
            words = grammar.words_in(clause)
            is_measure = not grammar.MEASURES.isdisjoint(words)
            # "And my salary is…" turns to something else, as "and I need…" does not.
            runs_on = (is_linked or text[0].islower()) and grammar.OWN.isdisjoint(words[:2])
            return refers_back or is_measure or runs_on or (fits and later.chance >= WORTH_A_LOOK)
        return refers_back and fits

    def _judge(self, span: Span, *views: Encoded) -> Passage:
        return self._rate(span, *self._model.encode([self._text[slice(*span)]]), *views)

    def _rate(self, span: Span, passage: Encoded, *views: Encoded) -> Passage:
        """Further views of the same fact count as much as the passage itself."""
        heads = self._model.heads
        ratings = [heads["field"].rate(heads.of_passage(view)) for view in (passage, *views)]
        mean = {name: sum(rating[name] for rating in ratings) / len(ratings) for name in ratings[0]}
        fields = [self._schema.fields[name] for name in mean if name != NONE]
        chances = {field.id: mean[field.id] * may_state(field, passage.text, self._voice) for field in fields}
        topics: dict[str, float] = defaultdict(float)
        for field in fields:
            topics[field.topic] += chances[field.id]
        other = WITHOUT_AMOUNTS if has_money(passage.text) else 1
        best = max(fields, key=lambda f: (chances[f.id] + topics[f.topic]) * (1 if f.takes_amount else other))
        allowed = sum(chances.values())
        against = mean[NONE] + OUT_OF_TURN * (1 - mean[NONE] - allowed)
        return Passage(span, passage, best, allowed / (allowed + against))
