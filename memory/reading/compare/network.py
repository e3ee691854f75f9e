"""Runs a small network that lines up two statements word by word, and rates them as the same, different or new.

`scores` runs on NumPy's arrays, and in training on PyTorch's. The bare factors in it bring the inputs to a like
size. The shipped weights were trained with them, so none can change without training again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, get_args

import numpy as np

from memory.reading.compare.features import ParsedStatement, StatementPair, Verdict, compare_values, spelled_alike
from memory.reading.networks.download import COMPARER, load_weights
from memory.reading.networks.encoder import Vector

RELATIONS = ("same", "different", "new")
MEMBERS = 3  # networks from different starts, whose scores are averaged
WIDTH = 384  # of the encoder's vectors
HIDDEN = 128
KEY = 64  # of the vectors by which words find their counterparts
HINTS = 5  # see TaggerHints.hints_for
# The number of inputs and outputs of each layer.
LAYERS = {
    "word": (WIDTH, HIDDEN),
    "key": (WIDTH, KEY),
    "compare": (4 * HIDDEN + 26, HIDDEN),
    "gate": (HIDDEN, 1),
    "whole": (3 * WIDTH, KEY),
    "weigh": (4 * HIDDEN + KEY + 16 + HINTS, HIDDEN),
    "rate": (HIDDEN, len(RELATIONS)),
}
HIDE = 1e4  # subtracted from the score of padding, so that it gets no attention


class PaddedWords(NamedTuple):
    """One statement of each pair, padded to the same length. The fields are those of `ParsedStatement`."""

    whole: Any
    vectors: Any
    marks: Any
    figures: Any
    present: Any  # 1 for a word, 0 for padding

    @classmethod
    def of(cls, statements: Sequence[ParsedStatement], convert: Callable[[Vector], Any]) -> Self:
        rows = []
        for statement in statements:
            present = np.ones((len(statement.words), 1))
            rows.append((statement.whole, statement.vectors, statement.marks, statement.figures, present))
        columns = [convert(_stacked(column)) for column in zip(*rows, strict=True)]
        return cls(*columns)


class PairBatch(NamedTuple):
    """The network's input for several pairs of statements."""

    stored: PaddedWords
    new: PaddedWords
    spelled: Any  # which words of the two are spelled alike
    verdicts: Any  # on the amount, the date and other numbers: a row each, with a column for each Verdict
    hints: Any

    @classmethod
    def of(cls, pairs: Sequence[StatementPair], convert: Callable[[Vector], Any] = np.asarray) -> Self:
        """Stack the pairs into arrays. In training, `convert` turns each array into a tensor."""
        stored, new, hints = zip(*pairs, strict=True)
        spelled = []
        verdicts = []
        for pair in pairs:
            spelled.append(spelled_alike(pair.stored, pair.new))
            verdicts.append(np.equal.outer(compare_values(pair.stored, pair.new), get_args(Verdict)))
        return cls(
            stored=PaddedWords.of(stored, convert),
            new=PaddedWords.of(new, convert),
            spelled=convert(_stacked(spelled)),
            verdicts=convert(_stacked(verdicts)),
            hints=convert(_stacked(hints)),
        )


def scores(weights: Mapping[str, Any], batch: PairBatch, xp: Any = np, drop: Callable[[Any], Any] = lambda x: x) -> Any:
    """Return the log odds of each relation for each pair. In training, `xp` is torch and `drop` is dropout."""

    def layer(name: str, *inputs: Any) -> Any:
        return xp.concatenate(inputs, axis=-1) @ weights[name] + weights[f"{name}.bias"]

    def softmax(values: Any, axis: int) -> Any:
        odds = xp.exp(values - xp.amax(values, axis=axis, keepdims=True))
        return odds / odds.sum(axis=axis, keepdims=True)

    def summarise(
        side: PaddedWords, other: PaddedWords, states: Any, other_states: Any, attention: Any, cosine: Any, spelled: Any
    ) -> list[Any]:
        """Compare each word of one side with its counterpart on the other, and gather what stands out."""
        padding = HIDE * (1 - other.present.mT)
        counterparts = softmax(attention - padding, -1) @ other_states
        best_cosine = xp.amax(cosine - padding, axis=-1, keepdims=True)
        is_spelled = xp.amax(spelled, axis=-1, keepdims=True)
        figures = (side.figures[..., None] * batch.verdicts[:, None]).reshape(*best_cosine.shape[:2], -1)
        compared = layer(
            "compare",
            states,
            counterparts,
            abs(states - counterparts),
            states * counterparts,
            3 * best_cosine,
            2 * is_spelled,
            3 * (1 - best_cosine) * (1 - is_spelled),  # the other side has nothing like this word
            2 * (1 - is_spelled) * side.marks,  # nor this name or negation
            side.marks,
            2 * figures,
        )
        compared = compared.clip(min=0) * side.present
        importance = softmax(layer("gate", compared) - HIDE * (1 - side.present), 1)
        strongest = drop(xp.amax(compared, axis=1))
        weighted_mean = drop(2 * (importance * compared).sum(axis=1))
        return [strongest, weighted_mean]

    stored, new, spelled, verdicts, hints = batch

    # Word by word, in both directions.
    stored_states = layer("word", drop(6 * stored.vectors))
    new_states = layer("word", drop(6 * new.vectors))
    cosine = stored.vectors @ new.vectors.mT
    attention = 10 * cosine + 4 * spelled + layer("key", 3 * stored.vectors) @ layer("key", 3 * new.vectors).mT
    by_word = summarise(stored, new, stored_states, new_states, attention, cosine, spelled)
    by_word += summarise(new, stored, new_states, stored_states, attention.mT, cosine.mT, spelled.mT)

    # As two wholes.
    product = drop(40 * stored.whole * new.whole)
    distance = drop(4 * abs(stored.whole - new.whole))
    direction = drop(3 * (new.whole - stored.whole))
    as_wholes = drop(layer("whole", product, distance, direction).clip(min=0))
    whole_cosine = 3 * (stored.whole * new.whole).sum(axis=1, keepdims=True)

    flat_verdicts = verdicts.reshape(len(stored.whole), -1)
    hidden = layer("weigh", *by_word, as_wholes, flat_verdicts, whole_cosine, 3 * hints).clip(min=0)
    return layer("rate", hidden)


@dataclass(frozen=True)
class Comparer:
    """The trained networks, with their shipped weights."""

    centre: Vector  # of the statements that it learned from
    members: list[dict[str, Vector]]

    @classmethod
    def load(cls) -> Self:
        """Read the shipped weights, in which each array has a row for each member."""
        arrays = load_weights(COMPARER)
        centre = arrays.pop("centre")
        members = []
        for member in range(MEMBERS):
            members.append({name: array[member] for name, array in arrays.items()})
        return cls(centre, members)

    def rate(self, pairs: Sequence[StatementPair]) -> list[dict[str, float]]:
        """Return the chance of each relation, for each pair."""
        batch = PairBatch.of(pairs)
        by_member = [scores(member, batch) for member in self.members]
        odds = np.exp(np.mean(by_member, axis=0))
        chances = odds / odds.sum(axis=1, keepdims=True)
        return [dict(zip(RELATIONS, row, strict=True)) for row in chances.tolist()]


def _stacked(arrays: Sequence[Any]) -> Vector:
    """Stack arrays of unequal shape, and pad each with zeros."""
    largest_shape = np.max([array.shape for array in arrays], axis=0)
    padded = np.zeros((len(arrays), *largest_shape), dtype=np.float32)
    for row, array in zip(padded, arrays, strict=True):
        corner = tuple(map(slice, array.shape))
        row[corner] = array
    return padded
