"""Chooses the facts that answer a question, by weighing a few signs for each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from memory.facts.fact import HANDLING_RULE, Fact
from memory.facts.people import DISCLOSURE
from memory.reading.compare.features import is_same_word
from memory.reading.models.encoder import Encoded, Vector
from memory.reading.models.heads import Heads, normalise
from memory.reading.models.model import Model
from memory.reading.questions.subject import Subject, senses_of
from memory.text.discretion import asks_for_discretion
from memory.text.letters import flatten
from memory.text.question_words import HOW_MUCH, WHEN
from memory.text.strings import search_words

SENTENCE = re.compile(r"[^.?!—]{12,}")
REMEMBERED = 4000  # facts, whose vectors take about 20 kB each


class Signs(NamedTuple):
    """What speaks for a fact as the answer. Each sign is at most 1."""

    field: float  # it is filed in a field that is asked about
    reads_like_field: float  # its words would fit such a field, wherever it is filed
    field_of_broad_question: float  # the first sign again, as far as the question names nothing particular
    sense: float  # it is near to the question as a whole
    sense_of_a_sentence: float  # one of its sentences is
    words: float  # it has the question's words, or words like them
    best_word: float
    particular_met: float  # it mentions a particular thing that is asked about
    particular_missed: float
    has_the_value: float  # it has the amount or the date that is asked for
    is_from_core: float


# The weights are those of a regression on labelled questions. A score is the log of the odds that a fact answers.
WEIGHTS = Signs(4, 2, 0, 3, 3, 1.6, 0, 1.5, -4, 0.5, 0)
BIAS = -3.3
ANSWERS_FROM = 0.0  # the best fact needs this score, or there is no answer
BEHIND_THE_BEST = 2.5  # a further fact of the same client may be so far behind it
FURTHER_FROM = 0.0  # and needs this score


@dataclass(frozen=True)
class Digest:
    """What the models make of a fact's wording. It holds none of the words, so it can be kept between questions."""

    whole: Vector
    sentences: Vector
    senses: Vector
    fields: dict[str, float]


_digests: dict[int, Digest] = {}  # by the hash of the wording


def answers_among(subject: Subject, facts: Sequence[Fact], model: Model, *, is_of_a_book: bool) -> list[Fact]:
    """Return the facts that answer the question, the best first. In a book, one good answer rules out no other."""
    scores = {}
    for fact, signs in signs_for(subject, facts, model):
        scores[fact.id] = float(np.dot(signs, WEIGHTS)) + BIAS
    best = max(scores.values(), default=-np.inf)
    if best < ANSWERS_FROM:
        return []
    behind = BEHIND_THE_BEST
    if is_of_a_book:
        behind *= 1.5
    least = min(best, max(FURTHER_FROM, best - behind))
    answers = [fact for fact in facts if scores.get(fact.id, -np.inf) >= least]
    return sorted(answers, key=lambda fact: -scores[fact.id])


def signs_for(subject: Subject, facts: Sequence[Fact], model: Model) -> list[tuple[Fact, Signs]]:
    """Return the signs for each fact that has all the names in the question."""
    words = {}
    for fact in facts:
        own = set(search_words(f"{fact} {fact.person} {' '.join(fact.cells.values())} {fact.wording}"))
        if all(_is_among(name, own | set(search_words(fact.said_by))) for name in subject.names):
            words[fact.id] = own
    facts = [fact for fact in facts if fact.id in words]
    digests = _digests_of([_wording_of(fact) for fact in facts], model)
    return [(fact, _signs(subject, fact, digest, words[fact.id])) for fact, digest in zip(facts, digests, strict=True)]


def _signs(subject: Subject, fact: Fact, digest: Digest, words: set[str]) -> Signs:
    field = subject.fields.get(fact.field, 0)
    if HANDLING_RULE in fact.cells or asks_for_discretion(fact.text):
        field = max(field, subject.fields.get(DISCLOSURE, 0))
    reads_like_field = sum(subject.fields.get(name, 0) * chance for name, chance in digest.fields.items())
    if fact.origin == "core-sync":
        reads_like_field = field
    particular = subject.particular
    if subject.is_field_given:
        field = reads_like_field = 0.5
        particular = np.maximum(particular, 0.5)

    met = _words_met(subject, words, digest)
    asked = flatten(subject.text)
    has_the_value = (fact.amount and HOW_MUCH.search(asked)) or (fact.due and WHEN.search(asked))
    return Signs(
        field=min(field, 1) ** 0.5,
        reads_like_field=min(reads_like_field, 1) ** 0.5,
        field_of_broad_question=min(field, 1) * (1 - particular.max(initial=0)),
        sense=subject.whole @ digest.whole,
        sense_of_a_sentence=(digest.sentences @ subject.whole).max(),
        words=met.sum() / max(len(met), 1),
        best_word=met.max(initial=0),
        particular_met=(particular * met).max(initial=0),
        particular_missed=(particular * (1 - met)).max(initial=0),
        has_the_value=bool(has_the_value),
        is_from_core=fact.origin == "core-sync",
    )


def _words_met(subject: Subject, words: set[str], digest: Digest) -> Vector:
    """Return how far the fact has each of the question's words, from 0 to 1: by its spelling, or else by its sense."""
    is_spelled = [any(_is_among(part, words) for part in asked.split("-") if len(part) > 2) for asked in subject.words]
    best_cosine = (subject.senses @ digest.senses.T).max(axis=1, initial=0)
    by_sense = ((best_cosine - 0.2) / 0.4).clip(0, 1)  # nothing up to a cosine of 0.2, and all from 0.6
    return np.asarray(np.maximum(is_spelled, by_sense))


def _is_among(asked: str, words: set[str]) -> bool:
    return asked in words or any(is_same_word(asked, word) for word in words)


def _wording_of(fact: Fact) -> str:
    """Return the fact's fullest statement, with its text if the quote lacks that."""
    if fact.text[:40] in fact.wording:
        return fact.wording
    return f"{fact.text} {fact.wording}"


def _digests_of(wordings: list[str], model: Model) -> list[Digest]:
    """Return a digest of each wording. Encoding is slow, so the process keeps the recent ones."""
    known = {wording: _digests.get(hash(wording)) for wording in wordings}
    missing = [wording for wording, digest in known.items() if digest is None]
    if len(_digests) + len(missing) > REMEMBERED:
        _digests.clear()
    made = {}
    for passage, fields in zip(model.encode(missing), model.second_opinions("field", missing), strict=True):
        made[passage.text] = _digest_of(passage, fields, model.heads)
        _digests[hash(passage.text)] = made[passage.text]
    return [known[wording] or made[wording] for wording in wordings]


def _digest_of(passage: Encoded, fields: dict[str, float], heads: Heads) -> Digest:
    means = [passage.part(*sentence.span()).mean for sentence in SENTENCE.finditer(passage.text)]
    sentences = normalise(np.array(means or [passage.mean]) - heads.centre)
    likely_fields = {name: chance for name, chance in fields.items() if chance > 0.01}
    return Digest(normalise(passage.mean - heads.centre), sentences, senses_of(passage, heads), likely_fields)
