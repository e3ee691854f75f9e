"""Applies what a bank teaches by a few sentences in a policy: a field of its own, or a never-stored category.

A handful is too few to fit a classifier, so a sentence is rated by how near it lies to their middle.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from memory.reading.networks.encoder import Vector
from memory.reading.networks.files import WEIGHTS
from memory.reading.networks.heads import normalise
from memory.reading.networks.labels import NONE
from memory.reading.networks.model import Model
from memory.reading.networks.tagger import Tagged
from memory.reading.phrase_groups import text_of
from memory.text.word_list import names_any

RARITY = WEIGHTS / "rarity.npz"
# The nearness at which the odds are even, for a field and for an excluded category.
FIELD_FROM = 0.325
EXCLUDED_FROM = 0.31
STEEPNESS = 17  # log odds for each unit of nearness
STATING = 0.135  # added for a sentence that states some fact, which tells "my yacht" from "the lifeboat fund"
NAMING = 0.1  # added for a sentence that has one of a lesson's telling words


@dataclass(frozen=True)
class View:
    """A view of one model's vectors that plays down what all of a bank's mail has in common."""

    centre: Vector
    axes: Vector

    def of(self, vectors: Vector) -> Vector:
        return normalise(np.asarray((vectors - self.centre) @ self.axes, dtype=np.float32))


@cache
def shipped_views() -> list[View]:
    """Return the view of the tagger's vectors, and that of the encoder's."""
    views = []
    with np.load(RARITY) as arrays:
        for model in ("tagger", "encoder"):
            centre = arrays[f"{model}.centre"].astype(np.float32)
            axes = arrays[f"{model}.axes"].astype(np.float32)
            views.append(View(centre, axes))
    return views


def vector_of(tagged: Tagged, numbers: Sequence[int]) -> Vector:
    """Return the mean of the tagger's vectors for the tokens of these phrases."""
    lengths = [len(tagged.phrases[number].tokens) for number in numbers]
    return np.asarray(np.average(tagged.vectors[list(numbers)].astype(np.float32), axis=0, weights=lengths))


class Lessons:
    """Rates sentences against lessons. A lesson is a name and the few sentences that a policy gives for it.

    A lesson that has telling `words` takes only a sentence with one of them.
    """

    def __init__(
        self,
        model: Model,
        taught: Mapping[str, Sequence[str]],
        even_at: float,
        words: Mapping[str, tuple[str, ...]] | None = None,
    ) -> None:
        self._model = model
        self._even_at = even_at
        self._taught = taught
        self._names = list(taught)
        self._words = words or {}
        self._head_starts = np.array([NAMING if self._words.get(name) else 0 for name in self._names])

    @cached_property
    def _middles(self) -> Vector:
        return np.array([self._middle(texts) for texts in self._taught.values()])

    def nearest(self, tagged: Tagged, sentences: list[list[int]]) -> list[tuple[str, float]]:
        """Return for each sentence the nearest lesson, and the chance that the sentence belongs to it."""
        found = [(NONE, 0.0)] * len(sentences)
        possible = [self._possible_lessons(text_of(tagged, sentence)) for sentence in sentences]
        places = [place for place, lessons in enumerate(possible) if any(lessons)]
        if not places:
            return found
        # Each row holds the vectors of both models, so half of the product is the mean of two cosines.
        vectors = np.hstack(self._vectors(tagged, [sentences[place] for place in places]))
        for place, nearness in zip(places, vectors @ self._middles.T / 2, strict=True):
            row = np.where(possible[place], nearness + self._head_starts, -np.inf)
            states_a_fact = 1 - tagged.fields[sentences[place], 0].min()
            margin = row.max() + STATING * states_a_fact - self._even_at
            chance = 1 / (1 + np.exp(-STEEPNESS * margin))
            found[place] = (self._names[row.argmax()], float(chance))
        return found

    def _possible_lessons(self, text: str) -> list[bool]:
        """Return for each lesson whether it has no telling words, or the text has one of them."""
        return [not self._words.get(name) or names_any(text, self._words[name]) for name in self._names]

    def _middle(self, texts: Sequence[str]) -> Vector:
        """Return the middle of a lesson's sentences: the tagger's vector, and the encoder's after it."""
        of_tagger = []
        of_encoder = []
        for example in self._model.tag_alone(texts):
            if example.phrases:
                all_phrases = list(range(len(example.phrases)))
                taggers_vector, encoders_vector = self._vectors(example, [all_phrases])
                of_tagger.append(taggers_vector)
                of_encoder.append(encoders_vector)
        taggers_middle = normalise(np.vstack(of_tagger).mean(axis=0))
        encoders_middle = normalise(np.vstack(of_encoder).mean(axis=0))
        return np.hstack([taggers_middle, encoders_middle])

    def _vectors(self, tagged: Tagged, sentences: list[list[int]]) -> tuple[Vector, Vector]:
        """Return the sentences' vectors in the tagger's view, which has their context, and in the encoder's."""
        taggers_view, encoders_view = shipped_views()
        encoded = self._model.encode(text_of(tagged, sentence) for sentence in sentences)
        in_context = np.array([vector_of(tagged, sentence) for sentence in sentences])
        alone = np.array([sentence.mean for sentence in encoded])
        return taggers_view.of(in_context), encoders_view.of(alone)
