"""Runs the multilingual sentence encoder, as it was published, to compare statements and to parse queries."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memory.reading.networks.tokens import END, START, UNKNOWN, model_ids
from memory.text.grammar import WORD
from memory.text.letters import flatten

Vector = NDArray[np.float32]
THREADS = 2
BATCH = 12  # texts
MOST_TOKENS = 256  # the rest of a longer text is not read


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
        """Return a row for each word: the mean of its tokens' vectors."""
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
    """Turns texts into token vectors. `pieces` is the SentencePiece vocabulary."""

    def __init__(self, folder: Path, pieces: Any) -> None:
        import ctranslate2

        self._pieces = pieces
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=THREADS, intra_threads=1)

    def encode(self, texts: Iterable[str], report: Callable[[int], None] = lambda done: None) -> dict[str, Encoded]:
        """Encode the texts in batches, and report how many are done after each."""
        ordered = sorted(set(texts), key=lambda text: (len(text), text))  # alike in length, so little is padded
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        by_text: dict[str, Encoded] = {}
        with ThreadPoolExecutor(THREADS) as pool:
            run = pool.map if len(batches) > 1 else map
            for batch in run(self._encode_batch, batches):
                for encoded in batch:
                    by_text[encoded.text] = encoded
                report(len(by_text))
        return by_text

    def _encode_batch(self, texts: list[str]) -> list[Encoded]:
        """Run the model once on all the texts. An empty one is read as a full stop."""
        inputs = []
        offsets = []
        for text in texts:
            valid_text = text.encode(errors="replace").decode()  # without lone surrogates
            pieces = self._pieces.encode_as_offset_mapping(valid_text or ".")
            ids = model_ids(pieces["ids"][:MOST_TOKENS]) or [UNKNOWN]
            inputs.append([START, *ids, END])
            ends = [end for _, end in pieces["offsets"][:MOST_TOKENS]]
            offsets.append(np.array(ends or [0], dtype=np.int32))
        states = np.array(self._model.forward_batch(inputs).last_hidden_state)
        encoded = []
        for text, token_ends, ids, rows in zip(texts, offsets, inputs, states, strict=True):
            without_marks = rows[1 : len(ids) - 1]
            encoded.append(Encoded(text, token_ends, without_marks.astype(np.float16)))
        return encoded
