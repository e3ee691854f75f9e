"""A small network that lines up two statements word by word, and rates them as the same, different or new.

`scores` runs on NumPy's arrays, and in training on PyTorch's.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, get_args

import numpy as np

from memory.reading.compare.features import Couple, Side, Verdict, spelled_alike, typed_values
from memory.reading.models.encoder import Vector
from memory.reading.models.files import COMPARER, load_weights

RELATIONS = ("same", "different", "new")
MEMBERS = 3  # networks from different starts, whose scores are averaged
WIDTH, HIDDEN, KEY, HINTS = 384, 128, 64, 5
LAYERS = {
    "word": (WIDTH, HIDDEN),
    "key": (WIDTH, KEY),
    "compare": (4 * HIDDEN + 26, HIDDEN),
    "gate": (HIDDEN, 1),
    "whole": (3 * WIDTH, KEY),
    "weigh": (4 * HIDDEN + KEY + 16 + HINTS, HIDDEN),
    "rate": (HIDDEN, len(RELATIONS)),
}
HIDE = 1e4


class Words(NamedTuple):
    """One side of each couple, padded to the same length."""

    whole: Any
    vectors: Any
    marks: Any
    figures: Any
    present: Any


class Batch(NamedTuple):
    stored: Words
    new: Words
    spelled: Any
    verdicts: Any
    hints: Any

    @classmethod
    def of(cls, couples: Sequence[Couple], convert: Callable[[Vector], Any] = np.asarray) -> Self:
        def words(sides: Sequence[Side]) -> Words:
            rows = ((s.whole, s.vectors, s.marks, s.figures, np.ones((len(s.words), 1))) for s in sides)
            return Words(*(convert(_stacked(column)) for column in zip(*rows, strict=True)))

        stored, new, hints = zip(*couples, strict=True)
        spelled = [spelled_alike(couple.stored, couple.new) for couple in couples]
        verdicts = [np.equal.outer(typed_values(couple.stored, couple.new), get_args(Verdict)) for couple in couples]
        return cls(words(stored), words(new), *(convert(_stacked(arrays)) for arrays in (spelled, verdicts, hints)))


def scores(weights: Mapping[str, Any], batch: Batch, xp: Any = np, drop: Callable[[Any], Any] = lambda x: x) -> Any:
    def layer(name: str, *inputs: Any) -> Any:
        return xp.concatenate(inputs, axis=-1) @ weights[name] + weights[f"{name}.bias"]

    def softmax(x: Any, axis: int) -> Any:
        odds = xp.exp(x - xp.amax(x, axis=axis, keepdims=True))
        return odds / odds.sum(axis=axis, keepdims=True)

    def summary(mine: Words, theirs: Words, own: Any, other: Any, pull: Any, cosine: Any, spelled: Any) -> list[Any]:
        """Compares each word with what answers to it on the other side, and gathers what stands out."""
        absent = HIDE * (1 - theirs.present.mT)
        answer = softmax(pull - absent, -1) @ other
        best, met = xp.amax(cosine - absent, axis=-1, keepdims=True), xp.amax(spelled, axis=-1, keepdims=True)
        figures = (mine.figures[..., None] * batch.verdicts[:, None]).reshape(*best.shape[:2], -1)
        signs = 3 * best, 2 * met, 3 * (1 - best) * (1 - met), 2 * (1 - met) * mine.marks, mine.marks, 2 * figures
        found = layer("compare", own, answer, abs(own - answer), own * answer, *signs).clip(min=0) * mine.present
        heed = softmax(layer("gate", found) - HIDE * (1 - mine.present), 1)
        return [drop(xp.amax(found, axis=1)), drop(2 * (heed * found).sum(axis=1))]

    stored, new, spelled, verdicts, hints = batch
    a, b = (layer("word", drop(6 * side.vectors)) for side in (stored, new))
    cosine = stored.vectors @ new.vectors.mT
    pull = 10 * cosine + 4 * spelled + layer("key", 3 * stored.vectors) @ layer("key", 3 * new.vectors).mT
    by_word = summary(stored, new, a, b, pull, cosine, spelled)
    by_word += summary(new, stored, b, a, pull.mT, cosine.mT, spelled.mT)
    u, v = stored.whole, new.whole
    as_wholes = layer("whole", drop(40 * u * v), drop(4 * abs(u - v)), drop(3 * (v - u))).clip(min=0)
    overall = drop(as_wholes), verdicts.reshape(len(u), -1), 3 * (u * v).sum(axis=1, keepdims=True)
    return layer("rate", layer("weigh", *by_word, *overall, 3 * hints).clip(min=0))


@dataclass(frozen=True)
class Comparer:
    centre: Vector  # of the statements that it learned from
    members: list[dict[str, Vector]]

    @classmethod
    def load(cls) -> Self:
        arrays = load_weights(COMPARER)
        centre = arrays.pop("centre")
        return cls(centre, [{name: array[n] for name, array in arrays.items()} for n in range(MEMBERS)])

    def rate(self, couples: Sequence[Couple]) -> list[dict[str, float]]:
        batch = Batch.of(couples)
        odds = np.exp(np.mean([scores(member, batch) for member in self.members], axis=0))
        return [dict(zip(RELATIONS, row, strict=True)) for row in (odds / odds.sum(axis=1, keepdims=True)).tolist()]


def _stacked(arrays: Sequence[Any]) -> Vector:
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), dtype=np.float32)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return padded
