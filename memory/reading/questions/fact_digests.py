"""Encodes a fact for a search by meaning, and keeps the result between questions."""

import re
from dataclasses import dataclass

import numpy as np

from memory.facts.fact import Fact
from memory.reading.networks.encoder import Encoded, Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.loading import Model
from memory.reading.questions.subject import means_of, plain_senses_of, senses_of
from memory.text.asset_kinds import kinds_of_asset
from memory.text.hurried_spelling import spelled_out
from memory.text.question_words import subject_words

SENTENCE = re.compile(r"[^.?!—]{12,}")
ROLE = "role"  # the cell that says who somebody is in the household, such as "daughter"
ROLES = re.compile(r" \(([a-z, -]+)\)$")  # as they end a wording
REMEMBERED = 2000  # facts, whose vectors take about 40 kB each
MOST_WORDS = 40  # of a fact, that are read alone


@dataclass(frozen=True)
class Digest:
    """What the models make of a fact's wording. It holds none of the words, so it can be kept between questions."""

    sentences: Vector
    senses: Vector
    plain_whole: Vector
    plain_senses: Vector
    fields: dict[str, float]
    kinds_of_asset: frozenset[str]


_digests: dict[int, Digest] = {}  # by the hash of the wording


def wording_of(fact: Fact) -> str:
    """Return the fact's fullest statement, with its text if the quote lacks that, and the role of whom it names."""
    wording = fact.wording
    if fact.text[:40] not in wording:
        wording = f"{fact.text} {wording}"
    if ROLE in fact.cells:
        wording += f" ({fact.cells[ROLE]})"
    return spelled_out(wording)


def digests_of(wordings: list[str], model: Model) -> list[Digest]:
    """Return a digest of each wording. Encoding is slow, so the process keeps the recent ones."""
    known = {wording: _digests.get(hash(wording)) for wording in wordings}
    missing = [wording for wording, digest in known.items() if digest is None]
    if len(_digests) + len(missing) > REMEMBERED:
        _digests.clear()
    means_of([word for wording in missing for word in _telling_words(wording)], model)  # in few batches
    made = {}
    for passage, fields in zip(model.encode(missing), model.second_opinions("field", missing), strict=True):
        made[passage.text] = _digest_of(passage, fields, model)
        _digests[hash(passage.text)] = made[passage.text]
    return [known[wording] or made[wording] for wording in wordings]


def _digest_of(passage: Encoded, fields: dict[str, float], model: Model) -> Digest:
    means = [passage.part(*sentence.span()).mean for sentence in SENTENCE.finditer(passage.text)]
    plain = plain_senses_of([passage.text, *_telling_words(passage.text)], model)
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
