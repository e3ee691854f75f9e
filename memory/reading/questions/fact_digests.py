"""Encodes a fact for a search by meaning, and keeps the result between questions."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from memory.facts.fact import Fact
from memory.reading.networks.encoder import Encoded, Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.loading import Model
from memory.reading.questions.subject import plain_senses_of, senses_of
from memory.text.asset_kinds import kinds_of_asset
from memory.text.digests_and_ids import digest as sha256
from memory.text.hurried_spelling import spelled_out
from memory.text.question_words import subject_words

SENTENCE = re.compile(r"[^.?!—]{12,}")
ROLE = "role"  # the cell that says who somebody is in the household, such as "daughter"
ROLES = re.compile(r" \(([a-z, -]+)\)$")  # as they end a wording
REMEMBERED = 2000  # facts, whose vectors take about 40 kB each
MOST_WORDS = 40  # of a fact, that are read alone
LARGEST_STEP = 127  # A stored vector has one byte for each number, which changes a cosine by about 0.001.

StoredDigests = Callable[[list[str]], dict[str, bytes]]  # finds the packed digests that are stored under these keys


@dataclass(frozen=True)
class Digest:
    """What the models make of a fact's wording. It holds none of the words, so it can be kept between questions."""

    sentences: Vector
    senses: Vector
    plain_whole: Vector
    plain_senses: Vector
    fields: dict[str, float]
    kinds_of_asset: frozenset[str]

    def packed(self) -> bytes:
        """Return the digest as it is stored: a line of JSON, and then all its vectors."""
        vectors = np.vstack([self.sentences, self.senses, self.plain_whole, self.plain_senses])
        steps = np.round(LARGEST_STEP * vectors / np.abs(vectors).max(axis=1, keepdims=True))
        heading = [vectors.shape, len(self.sentences), len(self.senses), self.fields, sorted(self.kinds_of_asset)]
        return json.dumps(heading).encode() + b"\n" + bytes(steps.astype(np.int8).tobytes())

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        """Return the digest that was packed."""
        heading, _, steps = packed.partition(b"\n")
        shape, sentence_count, word_count, fields, kinds = json.loads(heading)
        vectors = normalise(np.frombuffer(steps, dtype=np.int8).reshape(shape).astype(np.float32))
        sentences, senses, plain = np.split(vectors, [sentence_count, sentence_count + word_count])
        return cls(sentences, senses, plain[0], plain[1:], fields, frozenset(kinds))


_digests: dict[str, Digest] = {}  # by their keys


def wording_of(fact: Fact) -> str:
    """Return the fact's fullest statement, with its text if the quote lacks that, and the role of whom it names."""
    wording = fact.wording
    if fact.text[:40] not in wording:
        wording = f"{fact.text} {wording}"
    if ROLE in fact.cells:
        wording += f" ({fact.cells[ROLE]})"
    return spelled_out(wording)


def key_of(wording: str) -> str:
    """Return the key under which a wording's digest is kept."""
    return sha256(wording)


def recall_digests(facts: Iterable[Fact], stored: StoredDigests) -> None:
    """Load the digests that a refresh has stored for these facts, so that they need not be encoded."""
    keys = [key_of(wording_of(fact)) for fact in facts]
    found = stored([key for key in keys if key not in _digests])
    _keep({key: Digest.unpacked(packed) for key, packed in found.items()})


def digests_of(wordings: list[str], model: Model) -> list[Digest]:
    """Return a digest of each wording. Encoding is slow, so the process keeps the recent ones."""
    keys = {wording: key_of(wording) for wording in wordings}
    known = {wording: _digests.get(key) for wording, key in keys.items()}
    made = make_digests([wording for wording, digest in known.items() if digest is None], model)
    _keep({keys[wording]: digest for wording, digest in made.items()})
    return [known[wording] or made[wording] for wording in wordings]


def _keep(digests: dict[str, Digest]) -> None:
    if len(_digests) + len(digests) > REMEMBERED:
        _digests.clear()
    _digests.update(digests)


def make_digests(wordings: list[str], model: Model) -> dict[str, Digest]:
    """Encode the wordings, and return the digest of each."""
    if not wordings:
        return {}
    # Each is also read alone, as are its telling words. One call for them all keeps every thread of the encoder busy.
    read_alone = [[wording, *_telling_words(wording)] for wording in wordings]
    plain_senses = plain_senses_of(list(chain.from_iterable(read_alone)), model)
    plain_of_each = np.split(plain_senses, np.cumsum([len(texts) for texts in read_alone[:-1]], dtype=int))
    opinions = model.second_opinions("field", wordings)

    digests = {}
    for passage, plain, fields in zip(model.encode(wordings), plain_of_each, opinions, strict=True):
        digests[passage.text] = _digest_of(passage, plain, fields, model)
    return digests


def _digest_of(passage: Encoded, plain: Vector, fields: dict[str, float], model: Model) -> Digest:
    means = [passage.part(*sentence.span()).mean for sentence in SENTENCE.finditer(passage.text)]
    return Digest(
        sentences=normalise(np.array([passage.mean, *means]) - model.heads.centre),
        senses=senses_of(passage, model.heads),
        plain_whole=plain[0],
        plain_senses=plain[1:],
        fields={name: chance for name, chance in fields.items() if chance > 0.01},
        kinds_of_asset=kinds_of_asset(passage.text),
    )


def _telling_words(wording: str) -> list[str]:
    words = [word for word in subject_words(wording) if len(word) > 2 and word[0].isalpha()]
    roles = ROLES.search(wording)
    if roles:  # Alone, "son" would be read as French.
        words = [*(f"my {role}" for role in roles[1].split(", ")), *words]
    return list(dict.fromkeys(words))[:MOST_WORDS]
