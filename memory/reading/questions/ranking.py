"""Ranks facts as answers to a question, by weighing a few signs for each."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memory.facts.fact import HANDLING_RULE, Fact
from memory.facts.who_may_be_told import DISCLOSURE
from memory.reading.compare.features import is_same_word
from memory.reading.networks.encoder import Vector
from memory.reading.networks.loading import Model
from memory.reading.questions.fact_digests import Digest, digests_of, wording_of
from memory.reading.questions.reranking import adjustments
from memory.reading.questions.subject import QuestionSubject
from memory.text.folding import search_words
from memory.text.hurried_spelling import spelled_out
from memory.text.plain_spelling import flatten
from memory.text.question_words import HOW_MUCH, WHEN, asks_whether
from memory.text.requests_for_discretion import asks_for_discretion


class Signs(NamedTuple):
    """What speaks for a fact as the answer, or against it. Each sign is about 1 at most."""

    field: float  # it is filed in a field that is asked about
    reads_like_field: float  # its words would fit such a field, wherever it is filed
    field_of_broad_question: float  # the first sign again, as far as the question names nothing particular
    sense: float  # one of its sentences is near to the question
    gist: float  # it is near to the question's telling words
    words: float  # it has those words, or others that mean the same in their sentence
    particular_met: float  # it mentions a particular thing that is asked about
    particular_missed: float
    plain_words: float  # it has words that mean the same when they are read alone
    plain_particular_missed: float
    has_the_names: float  # the question has names, all of which it mentions
    has_the_value: float  # it has the amount or the date that is asked for
    is_of_the_kind: float  # it names the kind of asset that is asked about
    is_of_another_kind: float
    is_from_core: float
    length: float  # a long fact has many words by chance

    @property
    def is_in_its_field(self) -> bool:
        return self.field >= 0.6 or self.reads_like_field >= 0.6

    @property
    def has_its_words(self) -> bool:
        if self.is_from_core:  # Its words are mostly its field's label, and "Tax residence" is no tax adviser.
            return False
        return self.particular_met >= 0.4 or self.plain_words >= 0.5 or bool(self.has_the_names or self.is_of_the_kind)


class Scored(NamedTuple):
    score: float
    fact: Fact
    signs: Signs
    replaced: Fact | None = None  # the fact's earlier value, if that answers too


# `python -m tests.benchmarks.chat.fit` prints these. A score is the log of the odds that a fact answers. No labelled
# question asks for an export's value, so that one weight is set by hand.
WEIGHTS = Signs(
    field=4.5,
    reads_like_field=1.3,
    field_of_broad_question=0.6,
    sense=4.0,
    gist=2.5,
    words=0.7,
    particular_met=1.0,
    particular_missed=-0.9,
    plain_words=1.6,
    plain_particular_missed=-2.3,
    has_the_names=2.4,
    has_the_value=0.7,
    is_of_the_kind=2.1,
    is_of_another_kind=-2.4,
    is_from_core=-2.7,
    length=-0.4,
)
BIAS = -5.3
# A word stands for an asked one from this likeness: when both are read alone, and when read in their sentences.
ALIKE_ALONE_FROM = 0.4
ALIKE_IN_CONTEXT_FROM = 0.75
SHORTLIST = 12  # facts of one client, that get a closer look
MOST_MISSED = 0.5  # with more of a particular thing missed, a fact plainly lacks it


def first_scores(subject: QuestionSubject, facts: Sequence[Fact], model: Model) -> list[Scored]:
    """Return the facts with their first scores, the best first."""
    scored = []
    for fact, signs in signs_for(subject, facts, model):
        scored.append(Scored(float(np.dot(signs, WEIGHTS)) + BIAS, fact, signs))
    return sorted(scored, key=lambda entry: -entry.score)


def after_a_closer_look(subject: QuestionSubject, shortlist: list[Scored], model: Model) -> list[Scored]:
    """Return the shortlist with the tagger's opinion in its scores, the best first."""
    scored = []
    for entry, change in zip(shortlist, adjustments(subject.text, statements_of(shortlist), model), strict=True):
        if entry.signs.is_from_core:  # The tagger reads prose, and an export has only a label and a value.
            change = 0
        elif asks_whether(subject.text) and entry.signs.particular_missed > MOST_MISSED:
            change = min(change, 0)  # A thing of the same kind is no "yes".
        scored.append(entry._replace(score=entry.score + change))
    return sorted(scored, key=lambda entry: -entry.score)


def statements_of(scored: list[Scored]) -> list[tuple[str, str]]:
    return [(wording_of(entry.fact), entry.fact.field) for entry in scored]


def signs_for(subject: QuestionSubject, facts: Sequence[Fact], model: Model) -> list[tuple[Fact, Signs]]:
    """Return the signs for each fact that has all the names in the question, and the person whom it asks about."""
    words = {}
    for fact in facts:
        own = _words_of(fact)
        if all(_is_among(name, own | set(search_words(fact.said_by))) for name in subject.names):
            words[fact.id] = own
    facts = [fact for fact in facts if fact.id in words]
    digests = digests_of([wording_of(fact) for fact in facts], model)

    weighed = []
    for fact, digest in zip(facts, digests, strict=True):
        if _mentions_the_person(subject, digest, words[fact.id]):
            weighed.append((fact, _signs(subject, fact, digest, words[fact.id])))
    return weighed


def has_a_word_to_find(subject: QuestionSubject, fact: Fact, model: Model) -> bool:
    """Return whether the fact has one of the words that the question is after, or one that means the same."""
    words = _words_of(fact)
    [digest] = digests_of([wording_of(fact)], model)
    alone = _likeness(subject.plain_senses, digest.plain_senses, unlike_up_to=0.3) >= ALIKE_ALONE_FROM
    in_context = _likeness(subject.senses, digest.senses, unlike_up_to=0.2) >= ALIKE_IN_CONTEXT_FROM
    for word, is_met in zip(subject.words, alone | in_context, strict=True):
        if word in subject.words_to_find and (is_met or _is_spelled(word, words)):
            return True
    return False


def _words_of(fact: Fact) -> set[str]:
    return set(search_words(f"{fact} {fact.person} {' '.join(fact.cells.values())} {spelled_out(fact.wording)}"))


def _mentions_the_person(subject: QuestionSubject, digest: Digest, words: set[str]) -> bool:
    if subject.person not in subject.words or subject.person in words:
        return True
    sense = subject.plain_senses[[subject.words.index(subject.person)]]
    return bool(_likeness(sense, digest.plain_senses, unlike_up_to=0.3)[0] >= 0.7)


def _signs(subject: QuestionSubject, fact: Fact, digest: Digest, words: set[str]) -> Signs:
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

    is_spelled = [_is_spelled(asked, words) for asked in subject.words]
    met = np.maximum(is_spelled, _likeness(subject.senses, digest.senses, unlike_up_to=0.2))
    plainly_met = np.maximum(is_spelled, _likeness(subject.plain_senses, digest.plain_senses, unlike_up_to=0.3))
    asked = flatten(subject.text)
    has_the_value = (fact.amount and HOW_MUCH.search(asked)) or (fact.due and WHEN.search(asked))
    has_the_kind = not subject.kinds_of_asset.isdisjoint(digest.kinds_of_asset)
    return Signs(
        field=min(field, 1) ** 0.5,
        reads_like_field=min(reads_like_field, 1) ** 0.5,
        field_of_broad_question=min(field, 1) * (1 - particular.max(initial=0)),
        sense=(digest.sentences @ subject.whole).max(),
        gist=float(digest.plain_whole @ subject.gist),
        words=met.sum() / max(len(met), 1),
        particular_met=(particular * met).max(initial=0),
        particular_missed=(particular * (1 - met)).max(initial=0),
        plain_words=plainly_met.sum() / max(len(met), 1),
        plain_particular_missed=(particular * (1 - plainly_met)).max(initial=0),
        has_the_names=bool(subject.names),
        has_the_value=bool(has_the_value),
        is_of_the_kind=has_the_kind,
        is_of_another_kind=bool(subject.kinds_of_asset and digest.kinds_of_asset) and not has_the_kind,
        is_from_core=fact.origin == "core-sync",
        length=math.log(1 + len(digest.plain_senses)) / 3,
    )


def _likeness(asked: Vector, stated: Vector, *, unlike_up_to: float) -> Vector:
    """Return how like its nearest stated word each asked word is, from 0 to 1."""
    best_cosine = (asked @ stated.T).max(axis=1, initial=0)
    return np.asarray(((best_cosine - unlike_up_to) / 0.4).clip(0, 1))


def _is_spelled(asked: str, words: set[str]) -> bool:
    """Return whether the words have the asked one, or a part of it that a hyphen sets off."""
    return any(_is_among(part, words) for part in asked.split("-") if len(part) > 2)


def _is_among(asked: str, words: set[str]) -> bool:
    return asked in words or any(is_same_word(asked, word) for word in words)
