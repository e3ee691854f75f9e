"""Runs the multilingual sentence encoder, as it was published, to compare statements and to parse queries."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memory.reading.networks.batches import THREADS, batches_of, run_each
from memory.reading.networks.tokens import END, START, UNKNOWN, model_ids
from memory.text.grammar import WORD
from memory.text.plain_spelling import flatten

Vector = NDArray[np.float32]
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


class Tokenised(NamedTuple):
    """A sentence as the model takes it."""

    text: str
    ids: list[int]  # with a mark at each end
    offsets: NDArray[np.int32]


class Encoder:
    """Turns texts into token vectors. `pieces` is the SentencePiece vocabulary."""

    def __init__(self, folder: Path, pieces: Any) -> None:
        import ctranslate2

        self._pieces = pieces
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=THREADS, intra_threads=1)

    def encode(self, texts: Iterable[str], report: Callable[[int], None] = lambda done: None) -> dict[str, Encoded]:
        """Encode the texts in batches, and report how many are done after each."""
        sentences = [self._tokenise(text) for text in sorted(set(texts))]
        batches = batches_of(sentences, lambda sentence: len(sentence.ids))
        by_text: dict[str, Encoded] = {}
        for batch in run_each(self._encode_batch, batches):
            for encoded in batch:
                by_text[encoded.text] = encoded
            report(len(by_text))
        return by_text

    def _tokenise(self, text: str) -> Tokenised:
        """Cut a text into tokens. An empty one is read as a full stop."""
        valid_text = text.encode(errors="replace").decode()  # without lone surrogates
        pieces = self._pieces.encode_as_offset_mapping(valid_text or ".")
        ids = model_ids(pieces["ids"][:MOST_TOKENS]) or [UNKNOWN]
        ends = [end for _, end in pieces["offsets"][:MOST_TOKENS]]
        return Tokenised(text, [START, *ids, END], np.array(ends or [0], dtype=np.int32))

    def _encode_batch(self, batch: list[Tokenised]) -> list[Encoded]:
        """Run the model once on all the sentences."""
        states = np.array(self._model.forward_batch([sentence.ids for sentence in batch]).last_hidden_state)
        encoded = []
        for sentence, rows in zip(batch, states, strict=True):
            without_marks = rows[1 : len(sentence.ids) - 1]
            encoded.append(Encoded(sentence.text, sentence.offsets, without_marks.astype(np.float16)))
        return encoded
