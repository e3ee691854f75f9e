"""The small linear classifiers on top of the encoder. scikit-learn fits them; NumPy alone runs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from memory.reading.models.encoder import Encoded, Vector
from memory.reading.models.files import WEIGHTS

SHIPPED = WEIGHTS / "heads.npz"
MARKED = "marked"
STEM, PIECE = 6, 4  # letters


class Features(NamedTuple):
    dense: Vector
    named: Mapping[str, float]


@dataclass(frozen=True)
class Head:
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

    def rate_each(self, some: Sequence[Features]) -> list[dict[str, float]]:
        scores = np.array([features.dense for features in some]) @ self.dense + self.bias
        for score, features in zip(scores, some, strict=True):
            known = [name for name in features.named if name in self._rows]
            values = np.fromiter(map(features.named.__getitem__, known), np.float32)
            score += values @ self.named.take(list(map(self._rows.__getitem__, known)), axis=0)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return [dict(zip(self.labels, row, strict=True)) for row in (odds / odds.sum(axis=1, keepdims=True)).tolist()]


@dataclass(frozen=True)
class Heads:
    """The heads `screen`, `field`, `question` and `subject`, and a `field.column` for each enum with examples."""

    key: str  # of what they were fitted from
    centre: Vector
    by_name: dict[str, Head]

    def __getitem__(self, name: str) -> Head:
        return self.by_name[name]

    def features_of(self, passage: Encoded) -> Features:
        return Features(unit(passage.mean - self.centre), _wording(tuple(passage.words)))

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"key": self.key, "centre": self.centre}
        for name, head in self.by_name.items():
            arrays |= {f"{name}/labels": head.labels, f"{name}/names": np.bytes_("\n".join(head.names).encode())}
            arrays |= {f"{name}/{part}": getattr(head, part).astype(np.float16) for part in ("dense", "named", "bias")}
        draft = path.with_suffix(".new.npz")
        np.savez_compressed(draft, **arrays)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            heads = {
                name: Head(
                    arrays[f"{name}/labels"].tolist(),
                    arrays[f"{name}/names"].item().decode().split("\n"),
                    *(arrays[f"{name}/{part}"].astype(np.float32) for part in ("dense", "named", "bias")),
                )
                for name in (key.removesuffix("/bias") for key in arrays if key.endswith("/bias"))
            }
            return cls(str(arrays["key"]), arrays["centre"], heads)


def unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), dtype=np.float32)


def stem(word: str) -> str:
    return "0" * min(len(word), 5) if word[0].isdigit() else word[:STEM]


@lru_cache(maxsize=256)
def _wording(words: tuple[str, ...]) -> dict[str, float]:
    stems = [stem(word) for word in words]
    names = {*stems, *map(" ".join, pairwise(["^", *stems]))}
    # Pieces of words find the parts of a compound, and the same word in another language.
    marked = (f"<{word}>" for word in words if len(word) > PIECE and word.isalpha())
    names |= {f"#{word[n : n + PIECE]}" for word in marked for n in range(len(word) - PIECE + 1)}
    return dict.fromkeys(names, max(len(names), 24) ** -0.5)
