"""What a question asks for: which fields, which particular thing, and which time."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from memory.facts.dates import find_dates
from memory.facts.fact import Fact
from memory.facts.letters import before, flatten
from memory.facts.text import fold, search_words
from memory.reading import grammar
from memory.reading.encoder import Encoded, Vector
from memory.reading.heads import MARKED, Features, Heads, stem, unit
from memory.reading.likeness import SHARED_SENSE
from policies.examples import NONE
from policies.schema import Schema

if TYPE_CHECKING:  # the model is fitted with this module
    from memory.reading.model import Model

OURS = " (ours)"
RUNNER_UP, SUBJECT_FROM = 0.25, 0.5
AKIN_FROM, NAME_AKIN_FROM = 0.45, 0.7
UNTIL = r"\b(?:by|before|until|within|bis|vor|innert|avant|d'ici|entro|prima)\b[\w' ]{0,14}"
SINCE = r"\b(?:since|after|seit|nach|depuis|apres|dopo)\b[\w' ]{0,10}"


@dataclass(frozen=True)
class Subject:
    word: str  # folded
    is_name: bool
    vector: Vector

    @property
    def piece(self) -> str:
        """What a text must hold to have the word, whatever its ending."""
        return self.word[: max(4, len(self.word) - 2)] if len(self.word) > 3 and not self.is_name else f" {self.word}"


@dataclass(frozen=True)
class Query:
    fields: tuple[str, ...]
    only_ours: bool  # what the bank owes, and not the client
    subjects: tuple[Subject, ...]
    period: tuple[date, date] | None


def word_features(question: Encoded, heads: Heads) -> list[Features]:
    stems, rows = ["^", *map(stem, question.words), "$"], []
    for n, (vector, (start, _)) in enumerate(zip(_own_senses(question, heads), question.spans, strict=True)):
        names = [f"after {stems[n]}", f"before {stems[n + 2]}", f"capital {n > 0 and question.text[start].isupper()}"]
        rows.append(Features(3 * vector, dict.fromkeys(names, 1.0) | {stems[n + 1]: 2.5}))
    return rows


def understand(text: str, today: date, ignoring: Collection[str], model: "Model", schema: Schema) -> Query:
    heads, [question] = model.heads, model.encode_plainly([text])
    rating = heads["question"].rate(heads.of_plain(question))
    labels = [
        label
        for label in sorted(rating, key=rating.__getitem__, reverse=True)[:2]
        if rating[label] >= RUNNER_UP * max(rating.values())
    ]
    fields = [name for label in labels if label != NONE for name in label.removesuffix(OURS).split(", ")]
    # A field that no example asks about is found by its label.
    taught = {name for label in rating for name in label.removesuffix(OURS).split(", ")}
    asked = f" {' '.join(search_words(text))} "
    named = [
        f
        for f in schema.fields.values()
        if f.id not in taught and not f.shows and f" {fold(f.label).removesuffix('s')}" in asked
    ]
    if named:
        return Query(tuple(field.id for field in named), False, (), _period(text, today))

    subjects, names = [], {fold(word) for name in grammar.proper_names_in(text) for word in name.split()}
    ratings = heads["subject"].rate_each(word_features(question, heads)) if question.words else []
    for word, rated, vector in zip(question.words, ratings, _own_senses(question, heads), strict=True):
        [key, *_] = search_words(word) or [""]
        if rated[MARKED] >= SUBJECT_FROM and key.isalpha() and key not in ignoring and word not in grammar.LITTLE:
            subjects.append(Subject(key, fold(word) in names, vector))
    return Query(tuple(dict.fromkeys(fields)), labels[0].endswith(OURS), tuple(subjects), _period(text, today))


def relevance(query: Query, facts: Sequence[Fact], model: "Model") -> list[float]:
    """From 0 to 1. A fact must have every name that was asked for, and otherwise one of the things."""
    fits = []
    for fact, passage in zip(facts, model.encode_plainly(fact.wording for fact in facts), strict=True):
        words = " " + " ".join(search_words(f"{fact} {fact.person} {' '.join(fact.cells.values())} {passage.text}"))
        senses, each = _own_senses(passage, model.heads), []
        for subject in query.subjects:
            akin = 1.0 if subject.piece in words else float((senses @ subject.vector).max(initial=0))
            each.append(akin if akin >= (NAME_AKIN_FROM if subject.is_name else AKIN_FROM) else 0)
        has_names = all(fit for fit, subject in zip(each, query.subjects, strict=True) if subject.is_name)
        fits.append(has_names * sum(each) / len(each))
    return fits


def _own_senses(passage: Encoded, heads: Heads) -> Vector:
    return unit(passage.word_vectors() - heads.plain_centre - SHARED_SENSE * (passage.mean - heads.plain_centre))


def _period(text: str, today: date) -> tuple[date, date] | None:
    flat = flatten(text)
    for found in find_dates(text, today=today):
        first, last = found.value.first_day, found.value.last_day
        if before(UNTIL, flat, found.start):
            return date.min, last
        if before(SINCE, flat, found.start):
            return min(first, today), date.max
        if re.search(r"week|woche|semaine|settimana", flat[found.start : found.end]):
            return last - timedelta(last.weekday()), last + timedelta(6 - last.weekday())
        return first, last
    return None
