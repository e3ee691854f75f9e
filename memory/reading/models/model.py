"""The tagger, the encoder and what runs on them, loaded once per process and only when there is text to read."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from memory.reading.compare.comparer import Comparer
from memory.reading.models.encoder import Encoded, Encoder
from memory.reading.models.files import ADAPTER, ENCODER, TAGGER, VOCABULARY, load_weights, prepared_folder
from memory.reading.models.heads import SHIPPED, Heads
from memory.reading.models.tagger import Lines, Tagged, Tagger
from memory.reading.models.tokens import Line

REMEMBERED = 3000  # texts or items
Given = TypeVar("Given", bound=Hashable)
Made = TypeVar("Made")
_loading = threading.Lock()


class Remembering(Generic[Given, Made]):
    """Runs a model on many inputs, each only once while it is among the recent ones."""

    def __init__(self, encode: Callable[[list[Given]], dict[Given, Made]]) -> None:
        self._encode = encode
        self._seen: dict[Given, Made] = {}

    def __call__(self, inputs: Iterable[Given]) -> list[Made]:
        wanted = list(inputs)
        seen = self._seen  # another thread may replace it meanwhile
        if missing := [one for one in wanted if one not in seen]:
            if len(seen) + len(missing) > REMEMBERED:
                self._seen = seen = {one: seen[one] for one in wanted if one in seen}
            seen |= self._encode(missing)
        return [seen[one] for one in wanted]


@dataclass(frozen=True)
class Model:
    tag: Remembering[Lines, Tagged]
    encode: Remembering[str, Encoded]
    heads: Heads
    comparer: Comparer

    def tag_alone(self, texts: Iterable[str]) -> list[Tagged]:
        """Tag texts that have no context, such as a title or a stored quote."""
        return self.tag(lines_of(text) for text in texts)

    def second_opinions(self, head: str, texts: Sequence[str]) -> list[dict[str, float]]:
        """Rate texts by their words and their plain sense alone. The tagger can be swayed by what stands nearby."""
        features = [self.heads.features_of(encoded) for encoded in self.encode(texts)]
        return self.heads[head].rate_each(features) if features else []


def lines_of(text: str) -> Lines:
    return tuple(Line("client", line) for line in text.split("\n"))


def load_model(report: Callable[[str], None]) -> Model:
    with _loading:
        tagger, encoder = encoders(report)
        return Model(Remembering(tagger.encode), Remembering(encoder.encode), _shipped_heads(), _shipped_comparer())


def encoders(report: Callable[[str], None]) -> tuple[Tagger, Encoder]:
    return _encoders_in(prepared_folder(TAGGER, report), prepared_folder(ENCODER, report))


@cache
def _shipped_heads() -> Heads:
    return Heads.load(SHIPPED)


@cache
def _shipped_comparer() -> Comparer:
    return Comparer.load()


@cache
def _encoders_in(tagger: Path, encoder: Path) -> tuple[Tagger, Encoder]:
    from sentencepiece import SentencePieceProcessor

    vocabulary = SentencePieceProcessor(model_file=str(tagger / VOCABULARY))  # both models have the same one
    outputs = {name: array for name, array in load_weights(ADAPTER).items() if not name.endswith((".up", ".down"))}
    return Tagger(tagger, vocabulary, outputs), Encoder(encoder, vocabulary)
