"""Applies what a bank teaches by a few sentences in a policy: a field of its own, or a never-stored category.

A sentence belongs to a lesson if it lies near the middle of the examples, and clearly nearer than it lies to ordinary
mail. So "we play tennis" is no hunting: ordinary mail has sentences that are more like it. If the lesson is on a
subject whose terms Remy knows, one of those brings a sentence nearer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from memory.queries.counter_examples import words_of_facts
from memory.reading.networks.encoder import Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.labels import NONE
from memory.reading.networks.loading import Model
from memory.reading.networks.topics import Topic, shipped_space
from memory.reading.subject_terms import Subject, speaks_of_investments, subjects_named_in, word_list_of
from memory.text.sentences import sentences_in
from memory.text.strings import digest
from policies.rules.counter_examples import fact_named_by

EVEN_AT = -0.07  # the margin at which the odds are even
STEEPNESS = 60  # log odds for each unit of margin
MANNER_WEIGHT = 0.5  # how much of the examples' manner is taken off their middle
RIVAL_WEIGHT = 0.7  # how much the nearness to ordinary mail, or to a counter-example, counts against a sentence
# A field wants a sentence that states something, which tells "my yacht" from "the lifeboat fund".
STATING_WEIGHT = 0.08
USUAL_STATING = 0.75
SAME_FROM = 0.7  # the nearness from which a sentence says what a counter-example does
SUBJECT_FROM = 0.45  # how near a listed subject must lie to the middle of the examples, to be the lesson's
SECOND_SUBJECT_WITHIN = 0.15  # how much further off than the first
TERM_WEIGHT = 0.25  # what a telling term adds to the margin
# The vector of each example by its digest, so that a web request does not encode the policy again.
_known_examples: dict[str, Vector] = {}


@dataclass(frozen=True)
class Lesson:
    """Holds what a policy says of one field or category. Its title and description count as examples."""

    name: str
    examples: tuple[str, ...]
    counter_examples: tuple[str, ...] = ()  # sentences, and references to stored facts


class Lessons:
    """Rates sentences against lessons. Without a lesson it loads no model and takes no time."""

    def __init__(self, model: Model, lessons: Sequence[Lesson]) -> None:
        self._model = model
        self._learnt = [LearntLesson(model, lesson) for lesson in lessons]

    def nearest(self, sentences: Sequence[str], stating: Sequence[float] = ()) -> list[tuple[str, float]]:
        """Return for each sentence the nearest lesson, and the chance that the sentence belongs to it.

        `stating` has each sentence's chance of stating some fact, where that is to count.
        """
        if not self._learnt:
            return [(NONE, 0.0)] * len(sentences)
        found = []
        for place, topic in enumerate(self._model.topics(sentences)):
            margins = [lesson.margin_of(sentences[place], topic) for lesson in self._learnt]
            margin = max(margins) - EVEN_AT
            if stating:
                margin += STATING_WEIGHT * (stating[place] - USUAL_STATING)
            chance = 1 / (1 + np.exp(-STEEPNESS * margin))
            found.append((self._learnt[int(np.argmax(margins))].name, float(chance)))
        return found


class LearntLesson:
    """Holds where one lesson lies, and the terms of its subjects."""

    def __init__(self, model: Model, lesson: Lesson) -> None:
        counter_examples = sentences_of(lesson.counter_examples)
        self.name = lesson.name
        self._examples = _vectors_of(lesson.examples, model)
        self._counter_examples = _vectors_of(counter_examples, model)
        self._middle = normalise(self._examples.mean(axis=0) - MANNER_WEIGHT * shipped_space().manner)

        # A term of the examples tells nothing new, and is the one that idioms use. One of a wrong hit misleads.
        written = ". ".join([*lesson.examples, *counter_examples])
        terms = []
        for subject in _subjects_of(lesson, self._middle, model):
            terms += subject.terms_not_in(written)
        self._telling_terms = word_list_of(terms)

    def margin_of(self, text: str, sentence: Topic) -> float:
        """Return by how much a sentence is nearer to the lesson than to what does not belong.

        What does not belong is ordinary mail, or a counter-example. Nearness is the cosine of two vectors.
        """
        to_counter_example = float((self._counter_examples @ sentence.vector).max(initial=0))
        to_example = float((self._examples @ sentence.vector).max())
        if to_counter_example >= max(SAME_FROM, to_example):
            return -1
        to_middle_of_examples = float(self._middle @ sentence.vector)
        to_ordinary_mail = sentence.usualness
        margin = to_middle_of_examples - RIVAL_WEIGHT * max(to_ordinary_mail, to_counter_example)
        # Whoever sells their shares in a bookmaker does not bet.
        if self._telling_terms.occur_in(text) and not speaks_of_investments(text):
            margin += TERM_WEIGHT
        return margin


def _subjects_of(lesson: Lesson, middle: Vector, model: Model) -> list[Subject]:
    """Return the listed subjects that a lesson is about. "Expelled from school" names schools, and is about less."""
    named = subjects_named_in(lesson.examples)
    nearness = _vectors_of([subject.summary for subject in named], model) @ middle
    least = max(SUBJECT_FROM, nearness.max(initial=0) - SECOND_SUBJECT_WITHIN)
    return [subject for subject, near in zip(named, nearness, strict=True) if near >= least]


def _vectors_of(texts: Iterable[str], model: Model) -> Vector:
    """Return a row for each text that is not empty."""
    wanted = [text for text in texts if text]
    missing = [text for text in wanted if digest(text) not in _known_examples]
    for text, topic in zip(missing, model.topics(missing), strict=True):
        _known_examples[digest(text)] = topic.vector
    rows = [_known_examples[digest(text)] for text in wanted]
    return np.array(rows, dtype=np.float32).reshape(-1, len(shipped_space().manner))


def sentences_of(counter_examples: Sequence[str]) -> list[str]:
    """Return the sentences of a lesson's counter-examples, with those of each stored fact that they name."""
    texts = []
    fact_ids = []
    for entry in counter_examples:
        if fact_named_by(entry):
            fact_ids.append(fact_named_by(entry))
        else:
            texts.append(entry)
    if fact_ids:
        for words in words_of_facts(fact_ids).values():
            texts += words
    sentences = []
    for text in texts:
        sentences += [sentence.text for sentence in sentences_in(text)]
    return sentences
