"""What a bank teaches by a few sentences in a policy: a field of its own, or a further never-stored category.

A handful is too few to fit a classifier, so a passage is rated by how near it lies to their middle.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from memory.reading.encoder import Encoded, Vector
from memory.reading.heads import unit
from memory.reading.model_files import WEIGHTS

if TYPE_CHECKING:
    from memory.reading.model import Model

RARITY = WEIGHTS / "rarity.npz"
FIELD_FROM, EXCLUDED_FROM = 0.325, 0.31  # the nearness at which the odds are even
STEEPNESS = 17
STATING = 0.135  # added for a passage that states some fact, which tells "my yacht" from "the lifeboat fund"


@dataclass(frozen=True)
class Rarity:
    """For each encoder, a view of its vectors that plays down what all of a bank's mail has in common."""

    centres: Vector
    axes: Vector

    def save(self) -> None:
        np.savez_compressed(RARITY, centres=self.centres.astype(np.float16), axes=self.axes.astype(np.float16))

    def of(self, tuned: Encoded, plain: Encoded) -> Vector:
        return unit(((np.array([tuned.mean, plain.mean]) - self.centres)[:, None] @ self.axes)[:, 0])


@cache
def shipped_rarity() -> Rarity:
    with np.load(RARITY) as arrays:
        return Rarity(arrays["centres"].astype(np.float32), arrays["axes"].astype(np.float32))


class Lessons:
    def __init__(self, model: "Model", taught: Mapping[str, Sequence[str]], even_at: float) -> None:
        self._model, self._even_at = model, even_at
        self._middles = {
            name: unit(np.mean([self._place(one) for one in model.encode(filter(None, texts))], axis=0))
            for name, texts in taught.items()
        }

    def __bool__(self) -> bool:
        return bool(self._middles)

    def nearest(self, passage: Encoded, states_a_fact: float) -> tuple[str, float]:
        """The lesson, and the chance that the passage belongs to it."""
        place = self._place(passage)
        nearness, name = max(
            (float((place * middle).sum(axis=1).mean()), name) for name, middle in self._middles.items()
        )
        return name, float(1 / (1 + np.exp(STEEPNESS * (self._even_at - nearness - STATING * states_a_fact))))

    def _place(self, passage: Encoded) -> Vector:
        return shipped_rarity().of(passage, *self._model.encode_plainly([passage.text]))
