"""Applies what a bank teaches by a few sentences in a policy: a field of its own, or a never-stored category.

A sentence belongs to a lesson if it lies near the middle of the examples, and clearly nearer than it lies to ordinary
mail. So "we play tennis" is no hunting: ordinary mail has sentences that are more like it.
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
        self._names = [lesson.name for lesson in lessons]
        self._examples = [self._vectors_of(lesson.examples) for lesson in lessons]
        self._counter_examples = [self._vectors_of(sentences_of(lesson.counter_examples)) for lesson in lessons]
        self._middles = []
        for examples in self._examples:
            self._middles.append(normalise(examples.mean(axis=0) - MANNER_WEIGHT * shipped_space().manner))

    def nearest(self, sentences: Sequence[str], stating: Sequence[float] = ()) -> list[tuple[str, float]]:
        """Return for each sentence the nearest lesson, and the chance that the sentence belongs to it.

        `stating` has each sentence's chance of stating some fact, where that is to count.
        """
        if not self._names:
            return [(NONE, 0.0)] * len(sentences)
        found = []
        for place, topic in enumerate(self._model.topics(sentences)):
            margins = [self._margin(topic, number) for number in range(len(self._names))]
            margin = max(margins) - EVEN_AT
            if stating:
                margin += STATING_WEIGHT * (stating[place] - USUAL_STATING)
            chance = 1 / (1 + np.exp(-STEEPNESS * margin))
            found.append((self._names[int(np.argmax(margins))], float(chance)))
        return found

    def _margin(self, sentence: Topic, lesson_index: int) -> float:
        """Return by how much a sentence is nearer to one lesson than to what does not belong.

        What does not belong is ordinary mail, or a counter-example. Nearness is the cosine of two vectors.
        """
        to_counter_example = float((self._counter_examples[lesson_index] @ sentence.vector).max(initial=0))
        to_example = float((self._examples[lesson_index] @ sentence.vector).max())
        if to_counter_example >= max(SAME_FROM, to_example):
            return -1
        to_middle_of_examples = float(self._middles[lesson_index] @ sentence.vector)
        to_ordinary_mail = sentence.usualness
        return to_middle_of_examples - RIVAL_WEIGHT * max(to_ordinary_mail, to_counter_example)

    def _vectors_of(self, texts: Iterable[str]) -> Vector:
        """Return a row for each text that is not empty."""
        wanted = [text for text in texts if text]
        missing = [text for text in wanted if digest(text) not in _known_examples]
        for text, topic in zip(missing, self._model.topics(missing), strict=True):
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
