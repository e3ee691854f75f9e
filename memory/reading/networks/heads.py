"""Runs the small linear classifiers ("heads") on top of the encoder. scikit-learn fits them; NumPy alone runs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from memory.reading.networks.download import WEIGHTS
from memory.reading.networks.encoder import Encoded, Vector

SHIPPED = WEIGHTS / "heads.npz"
MARKED = "marked"  # the label of a word in a query that names a particular thing
STEM = 6  # letters of a word that count
PIECE = 4  # letters in a piece of a word


class Features(NamedTuple):
    """The input of a head: the encoder's vector, and features of the wording by name."""

    dense: Vector
    named: Mapping[str, float]


@dataclass(frozen=True)
class Head:
    """One linear classifier."""

    labels: list[str]
    names: list[str]
    dense: Vector  # a row per dimension, a column per label
    named: Vector
    bias: Vector

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def rate(self, features: Features) -> dict[str, float]:
        return self.rate_each([features])[0]

    def speaks_for(self, name: str, label: str) -> bool:
        """Return whether the head has learned that a named feature, such as a word's stem, points to the label."""
        return name in self._rows and bool(self.named[self._rows[name], self.labels.index(label)] > 0)

    def rate_each(self, inputs: Sequence[Features]) -> list[dict[str, float]]:
        """Return the chance of each label, for each input. Named features that the head has not learned are ignored."""
        scores = np.array([features.dense for features in inputs]) @ self.dense + self.bias
        for score, features in zip(scores, inputs, strict=True):
            rows = []
            values = []
            for name, value in features.named.items():
                if name in self._rows:
                    rows.append(self._rows[name])
                    values.append(value)
            score += np.array(values, dtype=np.float32) @ self.named.take(rows, axis=0)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        return [dict(zip(self.labels, row, strict=True)) for row in chances.tolist()]


@dataclass(frozen=True)
class Heads:
    """All heads, by the names under which the shipped file has them.

    `screen` and `field` give second opinions. `question` tells which fields a query asks about, and `subject` which
    of its words name a particular thing. There is also a `field.column` for each enum with examples.
    """

    key: str  # of what they were fitted from
    centre: Vector
    by_name: dict[str, Head]

    def __getitem__(self, name: str) -> Head:
        return self.by_name[name]

    def features_of(self, passage: Encoded) -> Features:
        return Features(normalise(passage.mean - self.centre), _wording(tuple(passage.words)))

    def save(self, path: Path) -> None:
        """Write the heads at half precision, and replace the file in one step."""
        arrays: dict[str, Any] = {"key": self.key, "centre": self.centre}
        for name, head in self.by_name.items():
            arrays[f"{name}/labels"] = head.labels
            arrays[f"{name}/names"] = np.bytes_("\n".join(head.names).encode())
            arrays[f"{name}/dense"] = head.dense.astype(np.float16)
            arrays[f"{name}/named"] = head.named.astype(np.float16)
            arrays[f"{name}/bias"] = head.bias.astype(np.float16)
        draft = path.with_suffix(".new.npz")
        np.savez_compressed(draft, **arrays)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read the heads that `save` wrote."""
        heads = {}
        with np.load(path) as arrays:
            names = [key.removesuffix("/bias") for key in arrays if key.endswith("/bias")]
            for name in names:
                heads[name] = Head(
                    labels=arrays[f"{name}/labels"].tolist(),
                    names=arrays[f"{name}/names"].item().decode().split("\n"),
                    dense=arrays[f"{name}/dense"].astype(np.float32),
                    named=arrays[f"{name}/named"].astype(np.float32),
                    bias=arrays[f"{name}/bias"].astype(np.float32),
                )
            return cls(str(arrays["key"]), arrays["centre"], heads)


def normalise(vectors: Vector) -> Vector:
    """Return the vector, or each row, scaled to a length of one."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), dtype=np.float32)


def stem(word: str) -> str:
    """Return the start of a word. Of a number only the length counts, up to five digits."""
    if word[0].isdigit():
        return "0" * min(len(word), 5)
    return word[:STEM]


@lru_cache(maxsize=256)
def _wording(words: tuple[str, ...]) -> dict[str, float]:
    """Return the named features of a text: its stems, pairs of neighbouring stems, and pieces of its words."""
    stems = [stem(word) for word in words]
    names = {*stems, *map(" ".join, pairwise(["^", *stems]))}
    # Pieces of words find the parts of a compound, and the same word in another language.
    pieces = set()
    for word in words:
        if len(word) > PIECE and word.isalpha():
            framed = f"<{word}>"
            for start in range(len(framed) - PIECE + 1):
                pieces.add(f"#{framed[start : start + PIECE]}")
    names |= pieces
    # Together they have a length of one, or less in a very short text.
    return dict.fromkeys(names, max(len(names), 24) ** -0.5)
