"""What a bank teaches by a few sentences in a policy: a field of its own, or a further never-stored category.

A handful is too few to fit a classifier, so a sentence is rated by how near it lies to their middle.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from memory.reading.models.encoder import Vector
from memory.reading.models.files import WEIGHTS
from memory.reading.models.heads import unit
from memory.reading.models.labels import NONE
from memory.reading.models.model import Model
from memory.reading.models.tagger import Tagged
from memory.reading.phrase_groups import text_of

RARITY = WEIGHTS / "rarity.npz"
FIELD_FROM, EXCLUDED_FROM = 0.325, 0.31  # the nearness at which the odds are even
STEEPNESS = 17
STATING = 0.135  # added for a sentence that states some fact, which tells "my yacht" from "the lifeboat fund"


@dataclass(frozen=True)
class View:
    """A view of one model's vectors that plays down what all of a bank's mail has in common."""

    centre: Vector
    axes: Vector

    def of(self, vectors: Vector) -> Vector:
        return unit(np.asarray((vectors - self.centre) @ self.axes, dtype=np.float32))


@cache
def shipped_views() -> list[View]:
    """Return the view of the tagger's vectors, and that of the encoder's."""
    with np.load(RARITY) as arrays:
        return [
            View(arrays[f"{model}.centre"].astype(np.float32), arrays[f"{model}.axes"].astype(np.float32))
            for model in ("tagger", "encoder")
        ]


def vector_of(tagged: Tagged, numbers: Sequence[int]) -> Vector:
    """Return the mean of the tagger's vectors for the tokens of these phrases."""
    lengths = [len(tagged.phrases[number].tokens) for number in numbers]
    return np.asarray(np.average(tagged.vectors[list(numbers)].astype(np.float32), axis=0, weights=lengths))


class Lessons:
    def __init__(self, model: Model, taught: Mapping[str, Sequence[str]], even_at: float) -> None:
        self._model, self._even_at = model, even_at
        self._names = list(taught)
        self._middles = [self._middle(texts) for texts in taught.values()]

    def nearest(self, tagged: Tagged, sentences: list[list[int]]) -> list[tuple[str, float]]:
        """Return for each sentence the nearest lesson, and the chance that the sentence belongs to it."""
        if not (self._names and sentences):
            return [(NONE, 0.0)] * len(sentences)
        nearness = np.hstack(self._places(tagged, sentences)) @ np.array(self._middles).T / 2
        found = []
        for sentence, row in zip(sentences, nearness, strict=True):
            states_a_fact = 1 - tagged.fields[sentence, 0].min()
            margin = row.max() + STATING * states_a_fact - self._even_at
            found.append((self._names[row.argmax()], float(1 / (1 + np.exp(-STEEPNESS * margin)))))
        return found

    def _middle(self, texts: Sequence[str]) -> Vector:
        examples = [one for one in self._model.tag_alone(texts) if one.phrases]
        places = [self._places(one, [list(range(len(one.phrases)))]) for one in examples]
        return np.hstack([unit(np.vstack(of_model).mean(axis=0)) for of_model in zip(*places, strict=True)])

    def _places(self, tagged: Tagged, sentences: list[list[int]]) -> tuple[Vector, Vector]:
        of_tagger, of_encoder = shipped_views()
        encoded = self._model.encode(text_of(tagged, sentence) for sentence in sentences)
        in_context = np.array([vector_of(tagged, sentence) for sentence in sentences])
        return of_tagger.of(in_context), of_encoder.of(np.array([one.mean for one in encoded]))
