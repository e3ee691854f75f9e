"""The multilingual sentence encoder. It is used as published, to compare statements and to understand questions."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memory.reading.models.tokens import END, START, UNKNOWN, model_ids
from memory.text.grammar import WORD
from memory.text.letters import flatten

Vector = NDArray[np.float32]
THREADS, BATCH, MOST_TOKENS = 2, 12, 256


@dataclass(frozen=True, eq=False)
class Encoded:
    """A sentence, with a vector for each token."""

    text: str
    offsets: NDArray[np.int32]  # where each token ends in the text
    tokens: NDArray[np.float16]

    @cached_property
    def mean(self) -> Vector:
        return np.asarray(self.tokens.mean(axis=0, dtype=np.float32))

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [word.span() for word in WORD.finditer(self.text)]

    @cached_property
    def words(self) -> list[str]:
        flat = flatten(self.text)
        return [flat[start:end] for start, end in self.spans]

    def word_vectors(self) -> Vector:
        starts, ends = np.array(self.spans, dtype=np.int32).reshape(-1, 2).T
        inside = (self.offsets > starts[:, None]) & (self.offsets <= ends[:, None])
        weights = inside / np.maximum(inside.sum(axis=1, keepdims=True), 1)
        return np.asarray(weights.astype(np.float32) @ self.tokens.astype(np.float32))

    def part(self, start: int, end: int) -> "Encoded":
        """Return a stretch of the sentence, with the vectors that its words have in the whole."""
        inside = (self.offsets > start) & (self.offsets <= end)
        if (start, end) == (0, len(self.text)) or not inside.any():
            return self
        return Encoded(self.text[start:end], self.offsets[inside] - start, self.tokens[inside])


class Encoder:
    def __init__(self, folder: Path, pieces: Any) -> None:
        import ctranslate2

        self._pieces = pieces
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=THREADS, intra_threads=1)

    def encode(self, texts: Iterable[str], report: Callable[[int], None] = lambda done: None) -> dict[str, Encoded]:
        ordered = sorted(set(texts), key=lambda text: (len(text), text))  # alike in length, so little is padded
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        encoded: dict[str, Encoded] = {}
        with ThreadPoolExecutor(THREADS) as pool:
            for batch in pool.map(self._encode, batches) if len(batches) > 1 else map(self._encode, batches):
                encoded |= {one.text: one for one in batch}
                report(len(encoded))
        return encoded

    def _encode(self, texts: list[str]) -> list[Encoded]:
        pieces = [
            self._pieces.encode_as_offset_mapping(text.encode(errors="replace").decode() or ".") for text in texts
        ]
        ids = [model_ids(one["ids"][:MOST_TOKENS]) or [UNKNOWN] for one in pieces]
        states = np.array(self._model.forward_batch([[START, *one, END] for one in ids]).last_hidden_state)
        return [
            Encoded(
                text,
                np.array([end for _, end in one["offsets"][:MOST_TOKENS]] or [0], dtype=np.int32),
                rows[1 : len(tokens) + 1].astype(np.float16),
            )
            for text, one, tokens, rows in zip(texts, pieces, ids, states, strict=True)
        ]
