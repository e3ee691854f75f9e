"""What a question asks for: which fields, which particular thing, and which time."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from memory.facts.fact import Fact
from memory.reading.compare.features import SHARED_SENSE, alike
from memory.reading.models.encoder import Encoded, Vector
from memory.reading.models.heads import MARKED, Features, Heads, stem, unit
from memory.text import grammar
from memory.text.dates.finding import find_dates
from memory.text.letters import before, flatten
from memory.text.strings import fold, search_words
from memory.text.values import When
from policies.rules.schema import Field, Schema

if TYPE_CHECKING:  # the model is fitted with this module
    from memory.reading.models.model import Model

OURS = " (ours)"
LIKELY_FROM, PARTICULAR_FROM = 0.03, 0.3
# What speaks for a fact as the answer. The weights are those of a regression on labelled questions.
FIELD, SENSE, WORDS, PARTICULAR_MET, PARTICULAR_MISSED = 5.7, 6.7, 1.6, 1.5, -4.3
ANSWERS_FROM, BEHIND_THE_BEST = 3.3, 2.5
UNTIL = r"\b(?:by|before|until|within|bis|vor|innert|avant|d'ici|entro|prima)\b[\w' ]{0,14}"
OVERDUE = r"\b(?:overdue|past due|uberfallig|en retard|in ritardo)"
SINCE = r"\b(?:since|after|seit|nach|depuis|apres|dopo)\b[\w' ]{0,10}"


@dataclass(frozen=True)
class Query:
    fields: dict[str, float]  # the chance that each holds the answer
    ours: dict[str, float]  # how much of that chance is for what the bank owes, and not the client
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


def word_features(question: Encoded, heads: Heads) -> list[Features]:
    stems, rows = ["^", *map(stem, question.words), "$"], []
    for n, (vector, (start, _)) in enumerate(zip(_own_senses(question, heads), question.spans, strict=True)):
        names = [f"after {stems[n]}", f"before {stems[n + 2]}", f"capital {n > 0 and question.text[start].isupper()}"]
        rows.append(Features(3 * vector, dict.fromkeys(names, 1.0) | {stems[n + 1]: 2.5}))
    return rows


def understand(text: str, today: date, ignoring: Collection[str], model: "Model", schema: Schema) -> Query:
    heads, [question] = model.heads, model.encode([text])
    fields, ours = defaultdict[str, float](float), defaultdict[str, float](float)
    for label, chance in heads["question"].rate(heads.features_of(question)).items():
        for field in filter(None, map(schema.fields.get, label.removesuffix(OURS).split(", "))):
            for name in field.shows or [field.id]:
                fields[name] += chance
                ours[name] += chance * label.endswith(OURS)
    named = _named_in(text, schema, taught=fields.keys())
    by_label = {name: 1.0 for field in named.values() for name in field.shows or [field.id]}
    names = {fold(word) for name in grammar.proper_names_in(text) for word in name.split()}

    ignoring = {*ignoring, *" ".join(named).split()}
    telling = [
        n for n, w in enumerate(question.words) if w.isalpha() and w not in grammar.LITTLE and fold(w) not in ignoring
    ]
    ratings = heads["subject"].rate_each(word_features(question, heads)) if telling else []
    period = _period(text, today)
    is_about_dates = any(
        fields[name] >= 0.5 for name in fields if name in schema.open_item_fields or schema.fields[name].registers
    )
    return Query(
        fields=fields | by_label,
        ours={} if by_label else dict(ours),
        whole=unit(question.mean - heads.centre),
        words=[fold(question.words[n]) for n in telling],
        senses=_own_senses(question, heads)[telling],
        particular=np.array([ratings[n][MARKED] for n in telling], dtype=np.float32),
        names=np.array([fold(question.words[n]) in names for n in telling], dtype=bool),
        # In "I see her tomorrow, any news?" the day narrows nothing.
        period=period if period and (period[0] < period[1] or is_about_dates) else None,
    )


def answers_among(query: Query, facts: Sequence[Fact], staff: Collection[str], model: "Model") -> list[Fact]:
    """Those that answer it, the best first."""
    scores = {}
    for fact, passage in zip(facts, model.encode(fact.wording for fact in facts), strict=True):
        field = query.fields.get(fact.field, 0) - query.ours.get(fact.field, 0) * (fact.cells.get("owner") not in staff)
        score = FIELD * max(field, 0) ** 0.5 + SENSE * query.whole @ unit(passage.mean - model.heads.centre)
        if query.words:
            words = search_words(f"{fact} {fact.person} {' '.join(fact.cells.values())} {passage.text}")
            spelled = [any(alike(asked, word) for word in words) for asked in query.words]
            akin = (query.senses @ _own_senses(passage, model.heads).T).max(axis=1, initial=0)
            met = np.maximum(spelled, ((akin - 0.2) / 0.4).clip(0, 1))
            score += WORDS * met.mean() + PARTICULAR_MET * (query.particular * met).max()
            score += PARTICULAR_MISSED * (query.particular * (1 - met)).max()
            if (query.names & (query.particular >= 0.5) & (met < 1)).any():
                continue
        scores[fact.id] = score
    least = max(ANSWERS_FROM, max(scores.values(), default=0) - BEHIND_THE_BEST)
    return sorted((fact for fact in facts if scores.get(fact.id, 0) >= least), key=lambda fact: -scores[fact.id])


def _named_in(text: str, schema: Schema, taught: Collection[str]) -> dict[str, Field]:
    """The fields that it calls by their own name. One word is too little, unless no example asks about the field."""
    asked, named = " " + " ".join(search_words(text)), {}
    for page in schema.pages.values():
        for field in page.fields:
            for words in map(search_words, (field.id, field.label, page.title if len(page.fields) == 1 else field.id)):
                is_telling = len(words) > 1 or not (field.id in taught or field.shows)
                if is_telling and f" {' '.join(words).removesuffix('s')}" in asked:
                    named[" ".join(words)] = field
    return named


def _own_senses(passage: Encoded, heads: Heads) -> Vector:
    return unit(passage.word_vectors() - heads.centre - SHARED_SENSE * (passage.mean - heads.centre))


def _period(text: str, today: date) -> tuple[date, date] | None:
    flat = flatten(text)
    if re.search(OVERDUE, flat):
        return date.min, today - timedelta(1)
    for found in find_dates(text, today=today):
        if found.value == When(today.year + 1, today.month) and flat[found.start : found.end].isalpha():
            return today.replace(day=1), When(today.year, today.month).last_day  # asked in December, "in December"
        first, last = found.value.first_day, found.value.last_day
        if before(UNTIL, flat, found.start):
            return date.min, last
        if before(SINCE, flat, found.start):
            return min(first, today), date.max
        if re.search(r"week|woche|semaine|settimana", flat[found.start : found.end]):
            return last - timedelta(last.weekday()), last + timedelta(6 - last.weekday())
        return first, last
    return None
