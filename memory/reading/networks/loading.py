"""Loads the tagger, the encoder and what runs on them, once per process and only when there is text to read."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from memory.reading.compare.network import Comparer
from memory.reading.networks.download import (
    ADAPTER,
    ENCODER,
    TAGGER,
    TOPIC_ENCODER,
    VOCABULARY,
    load_weights,
    prepared_folder,
)
from memory.reading.networks.encoder import Encoded, Encoder
from memory.reading.networks.heads import SHIPPED, Heads
from memory.reading.networks.tagger import Lines, Tagged, Tagger
from memory.reading.networks.tokens import lines_of
from memory.reading.networks.topics import Topic, topics_of

REMEMBERED = 3000  # texts or items
LARGEST_CALLS = 2  # or this many times the largest call, so that a long item's facts stay until they are written
WORKING_MEMORY = 24 * 2**20  # bytes, about what a network needs for one batch
Given = TypeVar("Given", bound=Hashable)
Made = TypeVar("Made")
_loading = threading.Lock()


class CachedModel(Generic[Given, Made]):
    """Runs a model on many inputs, each only once while it is among the recent ones."""

    def __init__(self, encode: Callable[[list[Given]], dict[Given, Made]]) -> None:
        self._encode = encode
        self._seen: OrderedDict[Given, Made] = OrderedDict()  # what was wanted longest ago comes first
        self._room = REMEMBERED
        self._lock = threading.Lock()  # it is not held while the model runs

    def __call__(self, inputs: Iterable[Given]) -> list[Made]:
        """Return the result for each input."""
        wanted = list(inputs)
        results = self._recall(wanted)
        missing = [given for given in wanted if given not in results]
        if missing:
            results |= self._encode(missing)
            self._remember(results)
        return [results[given] for given in wanted]

    def _recall(self, wanted: list[Given]) -> dict[Given, Made]:
        known = {}
        with self._lock:
            for given in wanted:
                if given in self._seen:
                    self._seen.move_to_end(given)
                    known[given] = self._seen[given]
        return known

    def _remember(self, results: dict[Given, Made]) -> None:
        with self._lock:
            self._room = max(self._room, LARGEST_CALLS * len(results))
            self._seen.update(results)
            while len(self._seen) > self._room:
                self._seen.popitem(last=False)


@dataclass(frozen=True)
class Model:
    """All the local models. `tag`, `encode` and `topics` are called with many inputs, and return a result for each."""

    tag: CachedModel[Lines, Tagged]
    encode: CachedModel[str, Encoded]
    topics: CachedModel[str, Topic]
    heads: Heads
    comparer: Comparer

    def tag_alone(self, texts: Iterable[str]) -> list[Tagged]:
        """Tag texts that have no context, such as a title or a stored quote."""
        return self.tag(lines_of(text) for text in texts)

    def second_opinions(self, head: str, texts: Sequence[str]) -> list[dict[str, float]]:
        """Rate texts by their words and their plain sense alone. The tagger can be swayed by what stands nearby."""
        if not texts:
            return []
        features = [self.heads.features_of(encoded) for encoded in self.encode(texts)]
        return self.heads[head].rate_each(features)


def load_model(report: Callable[[str], None]) -> Model:
    """Return the models with empty caches of their own. The weights are shared by the whole process."""
    with _loading:
        tagger, encoder = encoders(report)
        return Model(
            tag=CachedModel(tagger.encode),
            encode=CachedModel(encoder.encode),
            topics=CachedModel(lambda texts: topics_of(texts, topic_encoder(report))),
            heads=_shipped_heads(),
            comparer=_shipped_comparer(),
        )


def encoders(report: Callable[[str], None]) -> tuple[Tagger, Encoder]:
    """Return the tagger and the encoder, after downloading and converting them if this is the first time."""
    return _encoders_in(prepared_folder(TAGGER, report), prepared_folder(ENCODER, report))


def topic_encoder(report: Callable[[str], None]) -> Encoder:
    """Return the model for what a bank teaches, after converting it if this is the first time."""
    with _loading:
        return _topic_encoder_in(prepared_folder(TOPIC_ENCODER, report), prepared_folder(TAGGER, report))


@cache
def _topic_encoder_in(folder: Path, tagger: Path) -> Encoder:
    return Encoder(folder, _vocabulary_in(tagger))


@cache
def _vocabulary_in(folder: Path) -> Any:
    """Return the tagger's vocabulary, which all the models share."""
    from sentencepiece import SentencePieceProcessor

    return SentencePieceProcessor(model_file=str(folder / VOCABULARY))


@cache
def _shipped_heads() -> Heads:
    return Heads.load(SHIPPED)


@cache
def _shipped_comparer() -> Comparer:
    return Comparer.load()


@cache
def _encoders_in(tagger: Path, encoder: Path) -> tuple[Tagger, Encoder]:
    # Once glibc has freed a block this large, it keeps one batch's memory for the next, which saves page faults.
    bytes(WORKING_MEMORY)
    vocabulary = _vocabulary_in(tagger)
    outputs = {name: array for name, array in load_weights(ADAPTER).items() if not name.endswith((".up", ".down"))}
    return Tagger(tagger, vocabulary, outputs), Encoder(encoder, vocabulary)
