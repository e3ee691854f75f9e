"""Makes the vectors that are stored for a fact, and sorts many facts by theirs without encoding any of them.

A release that changes the encoder, its heads or what a digest holds must empty `FactRow.vector` and `DigestRow`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memory.facts.fact import Fact
from memory.reading.fields_with_telling_words import shipped_views
from memory.reading.networks.heads import normalise
from memory.reading.networks.loading import Model
from memory.reading.questions.fact_digests import key_of, make_digests, wording_of
from memory.reading.questions.ranking import WEIGHTS
from memory.reading.questions.subject import QuestionSubject

PRECISION = np.float16
# What a fact gains by having all the question's words, over one that has none.
WORDS = WEIGHTS.words + WEIGHTS.plain_words + WEIGHTS.particular_met - WEIGHTS.particular_missed


class Glimpse(NamedTuple):
    """What is known of a fact before it is read."""

    field: str
    vector: bytes
    share_of_words: float  # of the question's, that it has


def vectors_of(facts: Sequence[Fact], model: Model) -> list[tuple[bytes, str, bytes]]:
    """Return for each fact its mean vector, the key of its digest, and the digest."""
    wordings = [wording_of(fact) for fact in facts]
    passages = model.encode(wordings)
    digests = make_digests(wordings, model)
    vectors = []
    for passage in passages:
        mean = passage.mean.astype(PRECISION).tobytes()
        vectors.append((mean, key_of(passage.text), digests[passage.text].packed()))
    return vectors


def rough_scores(subject: QuestionSubject, glimpses: Sequence[Glimpse], model: Model) -> list[float]:
    """Return a score for each fact from those signs of the ranking that need no encoding."""
    if not glimpses:
        return []
    packed = np.frombuffer(b"".join(glimpse.vector for glimpse in glimpses), dtype=PRECISION)
    means = packed.reshape(len(glimpses), -1).astype(np.float32)
    _, view = shipped_views()
    scores = WEIGHTS.sense * (normalise(means - model.heads.centre) @ subject.whole)
    scores += WEIGHTS.gist * (view.of(means) @ subject.gist)
    scores += WORDS * np.array([glimpse.share_of_words for glimpse in glimpses])
    if not subject.is_field_given:
        chances = np.array([subject.fields.get(glimpse.field, 0) for glimpse in glimpses])
        scores += WEIGHTS.field * chances.clip(max=1) ** 0.5
    return [float(score) for score in scores]
