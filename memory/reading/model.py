"""The encoder and its heads, loaded once per process and only when there is text to read."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from memory.reading.encoder import Encoded, Encoder
from memory.reading.fitting import heads_for
from memory.reading.heads import Heads
from memory.reading.model_files import prepared_folder
from policies.examples import Examples

REMEMBERED = 4000  # sentences
_loading = threading.Lock()
_heads: dict[str, Heads] = {}


@dataclass
class Model:
    encoder: Encoder
    heads: Heads
    _seen: dict[str, Encoded] = field(default_factory=dict)

    def encode(self, texts: Iterable[str]) -> list[Encoded]:
        texts = list(texts)
        if missing := [text for text in texts if text not in self._seen]:
            if len(self._seen) + len(missing) > REMEMBERED:
                self._seen = {text: self._seen[text] for text in texts if text in self._seen}
            self._seen |= self.encoder.encode(missing)
        return [self._seen[text] for text in texts]


def load_model(examples: Examples, report: Callable[[str], None]) -> Model:
    with _loading:
        encoder, version = encoder_in(prepared_folder(report)), examples.digest
        if version not in _heads:
            _heads.clear()
            _heads[version] = heads_for(examples, encoder, report)
        return Model(encoder, _heads[version])


@cache
def encoder_in(folder: Path) -> Encoder:
    return Encoder(folder)
