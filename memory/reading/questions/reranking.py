"""Compares a question with its likeliest facts by the tagger, which knows more than the encoder but is slower."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memory.reading.fields_with_telling_words import shipped_views, vector_of
from memory.reading.networks.encoder import Vector
from memory.reading.networks.labels import FIELDS
from memory.reading.networks.loading import Model
from memory.reading.networks.tagger import Tagged

REMEMBERED = 2000  # texts, whose vectors take a few kB each


class CloserSigns(NamedTuple):
    """What the tagger makes of a fact as the answer."""

    sense: float  # it is near to the question as a whole
    best_phrase: float  # one of its phrases is
    same_kind: float  # one of its phrases would be filed where the question would, if that were a statement
    filed_there: float  # and it is filed there


# `python -m tests.benchmarks.chat.fit` prints these. They give what is added to a fact's first score.
WEIGHTS = CloserSigns(sense=6.7, best_phrase=1.0, same_kind=0.4, filed_there=0.8)
BIAS = -1.0


class TaggedText(NamedTuple):
    """What the tagger makes of a text. It holds none of the words, so it can be kept between questions."""

    whole: Vector
    phrases: Vector
    fields: Vector  # a row of chances for each phrase, given that it states a fact


_readings: dict[int, TaggedText | None] = {}  # by the hash of the text


def adjustments(question: str, statements: Sequence[tuple[str, str]], model: Model) -> list[float]:
    """Return what to add to the score of each statement, which is a wording and the field that it is filed in."""
    return [float(np.dot(signs, WEIGHTS)) + BIAS for signs in closer_signs(question, statements, model)]


def closer_signs(question: str, statements: Sequence[tuple[str, str]], model: Model) -> list[CloserSigns]:
    asked, *readings = _readings_of([question, *(wording for wording, _ in statements)], model)
    signs = []
    for reading, (_, field) in zip(readings, statements, strict=True):
        if asked is None or reading is None:
            signs.append(CloserSigns(0, 0, 0, 0))
            continue
        asked_fields = asked.fields.mean(axis=0)
        chance_of_field = dict(zip(FIELDS[1:], asked_fields, strict=True)).get(field, 0)
        signs.append(
            CloserSigns(
                sense=float(reading.whole @ asked.whole),
                best_phrase=float((reading.phrases @ asked.whole).max()),
                same_kind=float((reading.fields @ asked_fields).max()) ** 0.5,
                filed_there=float(chance_of_field) ** 0.5,
            )
        )
    return signs


def _readings_of(texts: list[str], model: Model) -> list[TaggedText | None]:
    """Return a reading of each text, or none if it has no words. The process keeps the recent ones."""
    known = {text: _readings.get(hash(text)) for text in texts}
    missing = [text for text, reading in known.items() if reading is None]
    if len(_readings) + len(missing) > REMEMBERED:
        _readings.clear()
    for text, tagged in zip(missing, model.tag_alone(missing), strict=True):
        known[text] = _readings[hash(text)] = _reading_of(tagged)
    return [known[text] for text in texts]


def _reading_of(tagged: Tagged) -> TaggedText | None:
    if not tagged.phrases:
        return None
    view, _ = shipped_views()
    stating = tagged.fields[:, 1:]
    return TaggedText(
        whole=view.of(vector_of(tagged, range(len(tagged.phrases)))),
        phrases=view.of(tagged.vectors.astype(np.float32)),
        fields=stating / stating.sum(axis=1, keepdims=True),
    )
