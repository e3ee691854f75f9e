"""Finds the sentences of a field that has telling words and examples, such as the powers of attorney.

The words do most of the work, so the models that are loaded anyway suffice.
`taught_by_the_bank` serves a field without words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from memory.reading.networks.download import WEIGHTS
from memory.reading.networks.encoder import Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.labels import NONE
from memory.reading.networks.loading import Model
from memory.reading.networks.tagger import Tagged
from memory.reading.phrase_groups import text_of
from memory.reading.taught_by_the_bank import sentences_of
from memory.text.word_list import names_any
from policies.rules.schema import Field

RARITY = WEIGHTS / "rarity.npz"
EVEN_AT = 0.225  # the nearness at which the odds are even
STEEPNESS = 17  # log odds for each unit of nearness
STATING = 0.135  # added for a sentence that states some fact, which tells "my yacht" from "the lifeboat fund"
SAME_FROM = 0.7  # the nearness from which a sentence says what a counter-example does


@dataclass(frozen=True)
class View:
    """A view of one model's vectors that plays down what all of a bank's mail has in common."""

    centre: Vector
    axes: Vector

    def of(self, vectors: Vector) -> Vector:
        return normalise(np.asarray((vectors - self.centre) @ self.axes, dtype=np.float32))


@cache
def shipped_views() -> list[View]:
    """Return the view of the tagger's vectors, and that of the encoder's."""
    views = []
    with np.load(RARITY) as arrays:
        for model in ("tagger", "encoder"):
            centre = arrays[f"{model}.centre"].astype(np.float32)
            axes = arrays[f"{model}.axes"].astype(np.float32)
            views.append(View(centre, axes))
    return views


def vector_of(tagged: Tagged, numbers: Sequence[int]) -> Vector:
    """Return the mean of the tagger's vectors for the tokens of these phrases."""
    lengths = [len(tagged.phrases[number].tokens) for number in numbers]
    return np.asarray(np.average(tagged.vectors[list(numbers)].astype(np.float32), axis=0, weights=lengths))


class WordedFields:
    """Rates the sentences that have one of a field's words by how near they lie to the middle of its examples."""

    def __init__(self, model: Model, fields: Sequence[Field]) -> None:
        self._model = model
        self._fields = fields
        self._counter_examples = [sentences_of(field.counter_examples) for field in fields]

    @cached_property
    def _middles(self) -> Vector:
        return np.array([self._middle([field.label, field.description, *field.examples]) for field in self._fields])

    def nearest(self, tagged: Tagged, sentences: list[list[int]]) -> list[tuple[str, float]]:
        """Return for each sentence the nearest field, and the chance that the sentence belongs to it."""
        found = [(NONE, 0.0)] * len(sentences)
        possible = []
        for sentence in sentences:
            possible.append([names_any(text_of(tagged, sentence), field.words) for field in self._fields])
        places = [place for place, fields in enumerate(possible) if any(fields)]
        if not places:
            return found
        # Each row holds the vectors of both models, so half of the product is the mean of two cosines.
        vectors = np.hstack(self._vectors(tagged, [sentences[place] for place in places]))
        for place, vector in zip(places, vectors, strict=True):
            row = np.where(possible[place], self._middles @ vector / 2, -np.inf)
            best = int(row.argmax())
            if any(self._middle([text]) @ vector / 2 >= SAME_FROM for text in self._counter_examples[best]):
                continue
            states_a_fact = 1 - tagged.fields[sentences[place], 0].min()
            margin = row[best] + STATING * states_a_fact - EVEN_AT
            found[place] = (self._fields[best].id, float(1 / (1 + np.exp(-STEEPNESS * margin))))
        return found

    def _middle(self, texts: Sequence[str]) -> Vector:
        """Return the middle of a lesson's sentences: the tagger's vector, and the encoder's after it."""
        of_tagger = []
        of_encoder = []
        for example in self._model.tag_alone(texts):
            if example.phrases:
                all_phrases = list(range(len(example.phrases)))
                taggers_vector, encoders_vector = self._vectors(example, [all_phrases])
                of_tagger.append(taggers_vector)
                of_encoder.append(encoders_vector)
        taggers_middle = normalise(np.vstack(of_tagger).mean(axis=0))
        encoders_middle = normalise(np.vstack(of_encoder).mean(axis=0))
        return np.hstack([taggers_middle, encoders_middle])

    def _vectors(self, tagged: Tagged, sentences: list[list[int]]) -> tuple[Vector, Vector]:
        """Return the sentences' vectors in the tagger's view, which has their context, and in the encoder's."""
        taggers_view, encoders_view = shipped_views()
        encoded = self._model.encode(text_of(tagged, sentence) for sentence in sentences)
        in_context = np.array([vector_of(tagged, sentence) for sentence in sentences])
        alone = np.array([sentence.mean for sentence in encoded])
        return taggers_view.of(in_context), encoders_view.of(alone)
