"""Says what a sentence is about, for the fields and categories that a bank teaches.

The tagger has been trained to tell Remy's own fields apart, and the small encoder knows too few things. So this runs
the tagger's published model, untouched. It is loaded only in a bank that teaches something.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from memory.reading.networks.download import TOPICS
from memory.reading.networks.encoder import Encoder, Vector
from memory.reading.networks.heads import normalise

NEIGHBOURS = 3  # the ordinary sentences that say how usual a sentence is


@dataclass(frozen=True)
class TopicSpace:
    """Holds a view of the model's vectors in which subjects lie apart, and what lies in it already."""

    centre: Vector
    axes: Vector
    ordinary: Vector  # a row for each of some thousand sentences of a bank's mail
    manner: Vector  # what examples have in common whatever their subject, such as "the client owns"
    subjects: Vector  # a row for each listed subject, in the order of `subject_terms.subjects`

    def place(self, vectors: Vector) -> Vector:
        return normalise(np.asarray((vectors - self.centre) @ self.axes, dtype=np.float32))


@dataclass(frozen=True, eq=False)
class Topic:
    """Holds where one sentence lies."""

    vector: Vector
    usualness: float  # its nearness to the nearest ordinary sentences


@cache
def shipped_space() -> TopicSpace:
    """Return the space that `remy fit` has made."""
    with np.load(TOPICS) as arrays:
        parts = {name: arrays[name].astype(np.float32) for name in arrays}
    parts["ordinary"] = normalise(parts["ordinary"])  # they are stored as small whole numbers
    return TopicSpace(**parts)


def topics_of(texts: Iterable[str], encoder: Encoder) -> dict[str, Topic]:
    """Place each sentence in the space."""
    space = shipped_space()
    topics = {}
    for text, encoded in encoder.encode(texts).items():
        vector = space.place(encoded.mean)
        nearest = np.partition(space.ordinary @ vector, -NEIGHBOURS)[-NEIGHBOURS:]
        topics[text] = Topic(vector, float(nearest.mean()))
    return topics
