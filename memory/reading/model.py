"""The encoders and their heads, loaded once per process and only when there is text to read."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from memory.reading.comparer import Comparer
from memory.reading.encoder import Encoded, Encoder
from memory.reading.heads import SHIPPED, Heads
from memory.reading.model_files import PLAIN, TUNED, VOCABULARY, prepared_folder

REMEMBERED = 3000  # texts
_loading = threading.Lock()


class Remembering:
    """Encodes texts, each only once while it is among the recent ones."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._seen = encoder, dict[str, Encoded]()

    def __call__(self, texts: Iterable[str]) -> list[Encoded]:
        texts, seen = list(texts), self._seen  # another thread may replace it meanwhile
        if missing := [text for text in texts if text not in seen]:
            if len(seen) + len(missing) > REMEMBERED:
                self._seen = seen = {text: seen[text] for text in texts if text in seen}
            seen |= self._encoder.encode(missing)
        return [seen[text] for text in texts]


@dataclass(frozen=True)
class Model:
    encode: Remembering
    encode_plainly: Remembering
    heads: Heads
    comparer: Comparer


def load_model(report: Callable[[str], None]) -> Model:
    with _loading:
        tuned, plain = encoders(report)
        return Model(Remembering(tuned), Remembering(plain), _shipped_heads(), Comparer.load())


def encoders(report: Callable[[str], None]) -> tuple[Encoder, Encoder]:
    return _encoders_in(prepared_folder(TUNED, report), prepared_folder(PLAIN, report))


@cache
def _shipped_heads() -> Heads:
    return Heads.load(SHIPPED)


@cache
def _encoders_in(tuned: Path, plain: Path) -> tuple[Encoder, Encoder]:
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_file=str(tuned / VOCABULARY))
    return Encoder(tuned, pieces), Encoder(plain, pieces)
