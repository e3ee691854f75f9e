"""Works out what a chat query asks for (which fields, which thing, which time), and which facts answer it."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from memory.facts.fact import Fact
from memory.reading.compare.features import folded_names_in, is_same_word, word_senses
from memory.reading.models.encoder import Encoded, Vector
from memory.reading.models.heads import MARKED, Features, Heads, normalise, stem
from memory.text import grammar
from memory.text.dates.finding import find_dates
from memory.text.letters import before, flatten
from memory.text.strings import fold, search_words
from memory.text.values import When
from policies.rules.schema import Field, Schema

if TYPE_CHECKING:  # the model is fitted with this module
    from memory.reading.models.model import Model

BANKS_LABEL = " (ours)"  # ends the label of a query about what the bank owes
LIKELY_FROM = 0.03  # how likely a field must be to hold the answer, to be searched
PARTICULAR_FROM = 0.3  # how likely a word must be to name one thing, to be a keyword
# What speaks for a fact as the answer. The weights are those of a regression on labelled queries.
FIELD = 5.7  # it is in a field that is asked about
SENSE = 6.7  # it is near to the query as a whole
WORDS = 1.6  # it has the query's words, or words like them
PARTICULAR_MET = 1.5  # it mentions a particular thing that is asked about
PARTICULAR_MISSED = -4.3  # it does not
# An answer needs this score, and must be no further than this behind the best.
ANSWERS_FROM = 3.3
BEHIND_THE_BEST = 2.5
# UNTIL and SINCE stand just before a date.
UNTIL = r"\b(?:by|before|until|within|bis|vor|innert|avant|d'ici|entro|prima)\b[\w' ]{0,14}"
OVERDUE = r"\b(?:overdue|past due|uberfallig|en retard|in ritardo)"
SINCE = r"\b(?:since|after|seit|nach|depuis|apres|dopo)\b[\w' ]{0,10}"


@dataclass(frozen=True)
class Query:
    """What a query in chat asks for."""

    fields: dict[str, float]  # the chance that each holds the answer
    owed_by_bank: dict[str, float]  # how much of that chance is for what the bank owes, and not the client
    whole: Vector
    words: list[str]  # folded; the next three have a row for each
    senses: Vector
    particular: Vector  # the chance that the word names one thing, which an answer must mention
    names: NDArray[np.bool_]
    period: tuple[date, date] | None

    @property
    def likely_fields(self) -> list[str]:
        return [name for name, chance in self.fields.items() if chance >= LIKELY_FROM]

    @property
    def keywords(self) -> list[str]:
        return [word for word, chance in zip(self.words, self.particular, strict=True) if chance >= PARTICULAR_FROM]


def word_features(query: Encoded, heads: Heads) -> list[Features]:
    """Return what the head `subject` is told of each word: its sense, its stem, its neighbours and its capital."""
    stems = ["^", *map(stem, query.words), "$"]
    senses = _senses(query, heads)
    rows = []
    for place, (start, _) in enumerate(query.spans):
        previous, this, following = stems[place : place + 3]
        has_a_capital = place > 0 and query.text[start].isupper()
        named = {f"after {previous}": 1.0, f"before {following}": 1.0, f"capital {has_a_capital}": 1.0, this: 2.5}
        rows.append(Features(3 * senses[place], named))
    return rows


def parse_query(text: str, today: date, ignoring: Collection[str], model: "Model", schema: Schema) -> Query:
    """Return what the text asks for. `ignoring` has folded words that narrow nothing, such as the client's name."""
    heads = model.heads
    [encoded] = model.encode([text])
    fields, owed_by_bank = _rate_fields(encoded, heads, schema)
    period = _period(text, today)
    # In "I see her tomorrow, any news?" the day narrows nothing.
    if period and period[0] >= period[1] and not _is_about_dates(fields, schema):
        period = None

    # A field that is called by its own name is certain, whoever owes what is in it.
    named = _fields_named_in(text, schema, taught=fields.keys())
    for field in named.values():
        for name in field.shows or [field.id]:
            fields[name] = 1.0
    if named:
        owed_by_bank = {}

    ignoring = {*ignoring, *" ".join(named).split()}
    places = []
    words = []
    for place, word in enumerate(encoded.words):
        if word.isalpha() and word not in grammar.LITTLE and fold(word) not in ignoring:
            places.append(place)
            words.append(fold(word))
    particular = []
    if places:
        ratings = heads["subject"].rate_each(word_features(encoded, heads))
        particular = [ratings[place][MARKED] for place in places]
    names = folded_names_in(text)
    return Query(
        fields=fields,
        owed_by_bank=owed_by_bank,
        whole=normalise(encoded.mean - heads.centre),
        words=words,
        senses=_senses(encoded, heads)[places],
        particular=np.array(particular, dtype=np.float32),
        names=np.array([word in names for word in words], dtype=bool),
        period=period,
    )


def _rate_fields(query: Encoded, heads: Heads, schema: Schema) -> tuple[dict[str, float], dict[str, float]]:
    """Return the chance that each field holds the answer, and how much of that is for what the bank owes."""
    fields: dict[str, float] = defaultdict(float)
    owed_by_bank: dict[str, float] = defaultdict(float)
    for label, chance in heads["question"].rate(heads.features_of(query)).items():
        banks_chance = chance if label.endswith(BANKS_LABEL) else 0.0
        for field_id in label.removesuffix(BANKS_LABEL).split(", "):
            field = schema.fields.get(field_id)
            if not field:
                continue
            for name in field.shows or [field.id]:
                fields[name] += chance
                owed_by_bank[name] += banks_chance
    return dict(fields), dict(owed_by_bank)


def _is_about_dates(fields: dict[str, float], schema: Schema) -> bool:
    """Return whether the query is likely to be about open items or a register, whose rows go by date."""
    for name, chance in fields.items():
        has_dated_rows = name in schema.open_item_fields or schema.fields[name].registers
        if has_dated_rows and chance >= 0.5:
            return True
    return False


def answers_among(query: Query, facts: Sequence[Fact], staff: Collection[str], model: "Model") -> list[Fact]:
    """Return the facts that answer the query, the best first. `staff` has the names of the bank's people."""
    scores = {}
    passages = model.encode(fact.wording for fact in facts)
    for fact, passage in zip(facts, passages, strict=True):
        score = _score(query, fact, passage, staff, model.heads)
        if score is not None:
            scores[fact.id] = score
    least = max(ANSWERS_FROM, max(scores.values(), default=0) - BEHIND_THE_BEST)
    answers = [fact for fact in facts if scores.get(fact.id, 0) >= least]
    return sorted(answers, key=lambda fact: -scores[fact.id])


def _score(query: Query, fact: Fact, passage: Encoded, staff: Collection[str], heads: Heads) -> float | None:
    """Score the fact as an answer, or return None if it lacks a name that the query asks about."""
    field_chance = query.fields.get(fact.field, 0)
    if fact.cells.get("owner") not in staff:
        field_chance -= query.owed_by_bank.get(fact.field, 0)
    sense = SENSE * query.whole @ normalise(passage.mean - heads.centre)
    score: float = FIELD * max(field_chance, 0) ** 0.5 + sense
    if not query.words:
        return score

    met = _words_met(query, fact, passage, heads)
    is_a_missing_name = query.names & (query.particular >= 0.5) & (met < 1)
    if is_a_missing_name.any():
        return None
    score += WORDS * met.mean() + PARTICULAR_MET * (query.particular * met).max()
    score += PARTICULAR_MISSED * (query.particular * (1 - met)).max()
    return score


def _words_met(query: Query, fact: Fact, passage: Encoded, heads: Heads) -> Vector:
    """Return how far the fact has each of the query's words, from 0 to 1: by its spelling, or else by its sense."""
    fact_words = search_words(f"{fact} {fact.person} {' '.join(fact.cells.values())} {passage.text}")
    is_spelled = []
    for asked in query.words:
        is_spelled.append(any(is_same_word(asked, word) for word in fact_words))
    best_cosine = (query.senses @ _senses(passage, heads).T).max(axis=1, initial=0)
    by_sense = ((best_cosine - 0.2) / 0.4).clip(0, 1)  # nothing up to a cosine of 0.2, and all from 0.6
    return np.asarray(np.maximum(is_spelled, by_sense))


def _fields_named_in(text: str, schema: Schema, taught: Collection[str]) -> dict[str, Field]:
    """Return the fields that the text calls by their own name, by that name.

    One word is too little, unless no example query asks about the field. `taught` has those that one does.
    """
    asked = " " + " ".join(search_words(text))
    named = {}
    for page in schema.pages.values():
        for field in page.fields:
            names = [field.id, field.label]
            if len(page.fields) == 1:
                names.append(page.title)
            one_word_is_enough = not (field.id in taught or field.shows)
            for words in map(search_words, names):
                name = " ".join(words)
                if (len(words) > 1 or one_word_is_enough) and f" {name.removesuffix('s')}" in asked:
                    named[name] = field
    return named


def _senses(passage: Encoded, heads: Heads) -> Vector:
    return normalise(word_senses(passage, heads.centre))


def _period(text: str, today: date) -> tuple[date, date] | None:
    """Return the first and last day that the text asks about, going by its first date."""
    flat = flatten(text)
    if re.search(OVERDUE, flat):
        return date.min, today - timedelta(1)
    dates = find_dates(text, today=today)
    if not dates:
        return None
    found = dates[0]
    written = flat[found.start : found.end]
    if found.value == When(today.year + 1, today.month) and written.isalpha():
        return today.replace(day=1), When(today.year, today.month).last_day  # asked in December, "in December"
    first = found.value.first_day
    last = found.value.last_day
    if before(UNTIL, flat, found.start):
        return date.min, last
    if before(SINCE, flat, found.start):
        return min(first, today), date.max
    if re.search(r"week|woche|semaine|settimana", written):
        monday = last - timedelta(last.weekday())
        return monday, monday + timedelta(6)
    return first, last
