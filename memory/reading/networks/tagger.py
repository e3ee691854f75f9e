"""Runs the tagger: an encoder, tuned on whole items, that judges every phrase in the light of those around it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from memory.reading.networks.batches import THREADS, batches_of, run_each
from memory.reading.networks.encoder import Vector
from memory.reading.networks.labels import FARTHEST_LINK, TRAITS
from memory.reading.networks.outputs import link_scores, scores
from memory.reading.networks.tokens import OVERLAP, START, WINDOW, InputLine, ItemTokens, Phrase, TokenWindow, tokens_of

Lines = tuple[InputLine, ...]
# The windows of the second, closer look, in tokens.
CLOSE_WINDOW = 100
CLOSE_OVERLAP = 32
# For that look, how likely some phrase must be to state a fact, and the item as a whole to hold facts.
SECOND_LOOK_FROM = 0.5
PROMISING_FROM = 0.5
LINKED_FROM = 0.05  # a phrase that is less likely to state a fact is linked to none


@dataclass(frozen=True, eq=False)
class Tagged:
    """What the tagger says of one item. The arrays have a row for each phrase."""

    lines: Lines
    phrases: list[Phrase]
    vectors: Any
    fields: Vector  # chances
    categories: Vector  # log odds, as are the traits
    traits: dict[str, Vector]
    links: dict[tuple[int, int], float]  # the chance that an earlier and a later phrase state one fact
    has_facts: float  # the chance that the item as a whole does
    token_ends: list[int]
    token_values: Vector  # the chance that a token is part of its fact's own amount or date

    def text_of(self, number: int) -> str:
        phrase = self.phrases[number]
        return self.lines[phrase.line].text[phrase.start : phrase.end]

    def value_chance(self, line: int, start: int, end: int) -> float:
        """Return the chance that these letters of a line are their fact's own amount or date."""
        first = bisect_left(self.phrases, line, key=lambda phrase: phrase.line)
        last = bisect_right(self.phrases, line, key=lambda phrase: phrase.line)
        tokens = []
        for phrase in self.phrases[first:last]:
            for token in phrase.tokens:
                if start < self.token_ends[token] <= end:
                    tokens.append(token)
        if not tokens:
            return 0.0
        return float(self.token_values[tokens].mean())


class Tagger:
    """Tags items. `outputs` has the weights of the output layers."""

    def __init__(self, folder: Path, vocabulary: Any, outputs: Mapping[str, Vector]) -> None:
        import ctranslate2

        self._vocabulary = vocabulary
        self._outputs = outputs
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=THREADS, intra_threads=1)

    def encode(self, items: Iterable[Lines]) -> dict[Lines, Tagged]:
        """Tag many items at once.

        Among much chatter the tagger overlooks a plain fact that it sees at close range. So an item that seems to hold
        facts is read again in short windows, and the two views count alike.
        """
        width = len(self._outputs["field"])
        sums_by_item = {lines: StateSums(tokens_of(lines, self._vocabulary), width) for lines in items}
        self._read(sums_by_item.values(), WINDOW, OVERLAP)

        promising = []
        for sums in sums_by_item.values():
            if len(sums.tokens.ids) > CLOSE_WINDOW and self._deserves_a_second_look(sums):
                promising.append(sums)
        self._read(promising, CLOSE_WINDOW, CLOSE_OVERLAP)
        for sums in promising:
            sums.of_phrases /= 2
            sums.values /= 2
        return {lines: self._tagged(lines, sums) for lines, sums in sums_by_item.items()}

    def _read(self, items: Iterable["StateSums"], size: int, overlap: int) -> None:
        """Run the model over the items in windows of that size, and add each window's states to its item."""
        windows = []
        for sums in items:
            if sums.tokens.phrases:
                for window in sums.tokens.windows(size, overlap):
                    windows.append((sums, window))
        batches = batches_of(windows, lambda entry: len(entry[1].seen))
        for batch, states in zip(batches, run_each(self._states, batches), strict=True):
            for (sums, window), rows in zip(batch, states, strict=True):
                sums.add(window, rows, self._outputs)

    def _deserves_a_second_look(self, sums: "StateSums") -> bool:
        vectors = sums.vectors()
        stating = 1 - chances(scores(self._outputs, "field", vectors))[:, 0]
        return bool((stating >= SECOND_LOOK_FROM).any()) and self._chance_of_facts(vectors) >= PROMISING_FROM

    def _chance_of_facts(self, vectors: Vector) -> float:
        """Return the chance that the item as a whole holds facts, from the vectors of its phrases."""
        whole = vectors.sum(axis=0) / max(len(vectors), 1)
        return float(chances(scores(self._outputs, "item", whole))[1])

    def _states(self, batch: list[tuple["StateSums", TokenWindow]]) -> Vector:
        """Return the model's vector for each token of each window, after that of the start mark."""
        ids = []
        roles = []
        for sums, window in batch:
            seen = slice(window.seen.start, window.seen.stop)
            ids.append([START, *sums.tokens.ids[seen]])
            roles.append([sums.tokens.roles[seen.start], *sums.tokens.roles[seen]])
        return np.array(self._model.forward_batch(ids, token_type_ids=roles).last_hidden_state)

    def _tagged(self, lines: Lines, sums: "StateSums") -> Tagged:
        """Run the output layers on an item whose windows have all been read."""
        phrases = sums.tokens.phrases
        vectors = sums.vectors()
        fields = chances(scores(self._outputs, "field", vectors))
        return Tagged(
            lines=lines,
            phrases=phrases,
            vectors=vectors.astype(np.float16),
            fields=fields,
            categories=scores(self._outputs, "category", vectors),
            traits={trait: scores(self._outputs, trait, vectors) for trait in TRAITS},
            links=self._links(vectors, phrases, np.flatnonzero(1 - fields[:, 0] >= LINKED_FROM).tolist()),
            has_facts=self._chance_of_facts(vectors),
            token_ends=sums.tokens.ends,
            token_values=sums.values,
        )

    def _links(self, vectors: Vector, phrases: list[Phrase], stating: list[int]) -> dict[tuple[int, int], float]:
        """Return, for each two nearby phrases among `stating`, the chance that they state one fact."""
        pairs = []
        for place, later in enumerate(stating):
            nearby = stating[max(0, place - FARTHEST_LINK) : place]
            pairs += [(earlier, later) for earlier in nearby if later - earlier <= FARTHEST_LINK]
        if not pairs:
            return {}
        lines = np.array([phrase.line for phrase in phrases])
        rated = chances(link_scores(self._outputs, vectors, lines, *np.array(pairs).T))
        return dict(zip(pairs, rated[:, 1].tolist(), strict=True))


class StateSums:
    """Gathers an item's token states window by window, so that a long document's are never all in memory."""

    def __init__(self, tokens: ItemTokens, width: int) -> None:
        self.tokens = tokens
        self.of_phrases = np.zeros((len(tokens.phrases), width), dtype=np.float32)
        self.values = np.zeros(len(tokens.ids), dtype=np.float32)
        self._starts = np.array([phrase.tokens.start for phrase in tokens.phrases])
        self._stops = np.array([phrase.tokens.stop for phrase in tokens.phrases])

    def vectors(self) -> Vector:
        """Return the mean state of each phrase's tokens."""
        return np.asarray(self.of_phrases / (self._stops - self._starts)[:, None], dtype=np.float32)

    def add(self, window: TokenWindow, states: Vector, outputs: Mapping[str, Vector]) -> None:
        """Add the states of the window's kept tokens to their phrases, and note each one's chance of being a value."""
        first = window.kept.start
        last = window.kept.stop
        kept = states[1 + first - window.seen.start :][: last - first]
        self.values[first:last] += chances(scores(outputs, "value", kept))[:, 1]
        touched = np.flatnonzero((self._stops > first) & (self._starts < last))
        places = np.arange(first, last)
        inside = (places >= self._starts[touched, None]) & (places < self._stops[touched, None])
        self.of_phrases[touched] += inside.astype(np.float32) @ kept


def logit(chance: Any) -> Any:
    """Turn a chance, or an array of them, into log odds."""
    bounded = np.clip(chance, 1e-5, 1 - 1e-5)
    return np.log(bounded / (1 - bounded))


def chances(log_odds: Vector) -> Vector:
    """Turn each row of log odds into chances that add up to one."""
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
