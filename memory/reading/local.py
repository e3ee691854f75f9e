"""The local extractor: finds the clauses that state a fact, and joins those that state the same one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from memory.reading import sequels
from memory.reading.clauses import LONGEST, clauses_of
from memory.reading.encoder import Encoded
from memory.reading.figures import has_date, has_money
from memory.reading.gist import gist_of
from memory.reading.grammar import Span
from memory.reading.heads import ASIDE, CONTINUES, FURTHER, NONE
from memory.reading.lessons import FIELD_FROM, Lessons
from memory.reading.model import Model
from memory.reading.shaping import may_state, statement_of
from memory.reading.statements import Speech, Statement, Voice
from memory.reading.thoughts import thoughts_in
from policies.schema import Column, Field, Schema

# How likely a passage must be to state a fact: to be looked at closely, as a whole, and as a clause.
WORTH_A_LOOK, FACT_FROM, CLAUSE_FROM = 0.03, 0.5, 0.7
# How likely a passage must be to need the one before it; and, after a fact, to be a further one.
LEADS_IN_FROM, FURTHER_FROM, FURTHER_WITH_FIGURE_FROM = 0.35, 0.5, 0.85
TAUGHT_FROM = 0.25  # below this chance, a field that the bank has taught leaves the others as they are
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
        self.model, self.schema = model, schema
        self.name = f"local reader {model.heads.key[:8]}"
        taught = {one.id: [one.label, one.description, *one.examples] for one in schema.fields.values() if one.examples}
        self._lessons = Lessons(model, taught, FIELD_FROM)

    def rate(self, passage: Encoded) -> dict[str, float]:
        """The chance of each field in scope, and of none."""
        heads, rating = self.model.heads, defaultdict[str, float](float)
        trained = heads["field"].rate(heads.of_passage(passage))
        taught, chance = self._lessons.nearest(passage, 1 - trained[NONE]) if self._lessons else (NONE, 0)
        chance *= chance >= TAUGHT_FROM
        for name, share in [*((name, share * (1 - chance)) for name, share in trained.items()), (taught, chance)]:
            rating[name if name in self.schema.fields else NONE] += share
        return rating

    def extract(self, speech: Speech) -> list[Statement]:
        passages = (
            passage
            for _, sentences in groupby(speech.sentences, key=lambda sentence: sentence.paragraph)
            for passage in Paragraph([one.text for one in sentences], speech.voice, self).facts()
        )
        return [statement for passage in passages if (statement := self._state(passage, speech))]

    def _state(self, passage: Passage, speech: Speech) -> Statement | None:
        columns = (column for column in passage.field.columns if column.choices)
        cells = {column.name: choice for column in columns if (choice := self._choose(passage, column))}
        text = gist_of(passage.encoded, self.model.heads)
        return statement_of(passage.field, text, passage.encoded.text, speech, cells) if text else None

    def _choose(self, passage: Passage, column: Column) -> str:
        """A value that the bank has added to an enum is chosen where the passage names it."""
        heads, text = self.model.heads, passage.encoded.text
        head = heads.by_name.get(f"{passage.field.id}.{column.name}")
        if not (head or passage.field.examples):
            return ""
        rating = head.rate(heads.of_plain(*self.model.encode_plainly([text]))) if head else {}
        named = [
            one for one in column.choices if one not in rating and re.search(rf"\b{re.escape(one)}\b", text.lower())
        ]
        return named[0] if named else max(column.choices, key=lambda choice: rating.get(choice, 0))


class Paragraph:
    def __init__(self, sentences: list[str], voice: Voice, extractor: LocalExtractor) -> None:
        self._text, self._voice, self._extractor, self._model = " ".join(sentences), voice, extractor, extractor.model
        self._thoughts = thoughts_in(sentences, first_person=voice == "client")

    def facts(self) -> list[Passage]:
        read: list[tuple[Passage, bool]] = []
        for later, is_fact in (part for span in self._thoughts for part in self._parts_of(self._judge(span))):
            earlier, was_fact = read[-1] if read else (later, False)
            is_near_a_fact = read and (was_fact or is_fact or has_money(later.encoded.text))
            link = self._link(earlier, later, was_fact) if is_near_a_fact else FURTHER
            if link == CONTINUES:
                views = [one.encoded for one, counts in ((earlier, was_fact), (later, is_fact)) if counts][:1]
                whole = self._judge((earlier.span[0], later.span[1]), *views)
                read[-1] = whole, was_fact or is_fact or whole.chance >= FACT_FROM
            else:
                read.append((later, is_fact and link != ASIDE))
        return [passage for passage, is_fact in read if is_fact]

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

    def _link(self, earlier: Passage, later: Passage, was_fact: bool) -> str:
        heads, texts = self._model.heads, (earlier.encoded.text, later.encoded.text)
        rating = heads["sequel"].rate(sequels.features(earlier.encoded, later.encoded, heads))
        # A quote has only so much room, and one amount.
        has_room = later.span[1] - earlier.span[0] <= LONGEST and not all(map(has_money, texts))
        if not was_fact:
            return CONTINUES if has_room and rating[CONTINUES] >= LEADS_IN_FROM else FURTHER
        adds_a_figure = any(has(texts[1]) and not has(texts[0]) for has in (has_money, has_date))
        if rating[FURTHER] >= (FURTHER_WITH_FIGURE_FROM if adds_a_figure else FURTHER_FROM) or not has_room:
            return FURTHER
        return CONTINUES if adds_a_figure or rating[CONTINUES] >= rating[ASIDE] else ASIDE

    def _judge(self, span: Span, *views: Encoded) -> Passage:
        return self._rate(span, *self._model.encode([self._text[slice(*span)]]), *views)

    def _rate(self, span: Span, passage: Encoded, *views: Encoded) -> Passage:
        """Further views of the same fact count as much as the passage itself."""
        ratings = [self._extractor.rate(view) for view in (passage, *views)]
        names = dict.fromkeys(name for rating in ratings for name in rating)
        mean = {name: sum(rating.get(name, 0) for rating in ratings) / len(ratings) for name in names}
        fields = [self._extractor.schema.fields[name] for name in mean if name != NONE]
        chances = {field.id: mean[field.id] * may_state(field, passage.text, self._voice) for field in fields}
        topics: dict[str, float] = defaultdict(float)
        for field in fields:
            topics[field.topic] += chances[field.id]
        other = WITHOUT_AMOUNTS if has_money(passage.text) else 1
        best = max(fields, key=lambda f: (chances[f.id] + topics[f.topic]) * (1 if f.takes_amount else other))
        allowed = sum(chances.values())
        against = mean[NONE] + OUT_OF_TURN * (1 - mean[NONE] - allowed)
        return Passage(span, passage, best, allowed / (allowed + against))
