"""Holds one item with the tagger's view of it, and answers what every step of the built-in reader asks of them."""

import math
from functools import cached_property

import numpy as np

from memory.reading.extract.values.unstated_currency import names_a_currency_for_all
from memory.reading.networks.encoder import Vector
from memory.reading.networks.labels import FIELDS
from memory.reading.networks.loading import Model
from memory.reading.networks.tagger import Tagged
from memory.reading.phrase_groups import NO_FACT, group_phrases, text_of
from memory.reading.statements import Correspondence, Passage
from memory.text.sentences import sentence_spans
from policies.rules.schema import Field, Schema

SURE_PHRASE = 0.95  # how likely a phrase must be to state a fact, to count as a sure one
LONE = 2  # sentences, with the subject: whoever writes so little has something to say
THIN_BELOW = 0.1  # the share of sure phrases below which an item's statements are doubted
# Labels of the tagger that are no field of the schema, and the field that holds them.
FILED_AS = {"marital-state": "family"}
TASKS_AND_ADVICE = ("next-steps", "promises", "advice")


class TaggedItem:
    """One item, cut into phrases.

    The tagger's lines are the item's passages, and then its subject. A phrase is known by its number in the item,
    and a "group" is the numbers of the phrases that together state one fact.
    """

    def __init__(
        self, correspondence: Correspondence, tagged: Tagged, excluded: set[int], model: Model, schema: Schema
    ) -> None:
        self.correspondence = correspondence
        self.passages = correspondence.passages
        self.tagged = tagged
        self.excluded = excluded
        self.model = model
        self.schema = schema
        self.sentences = group_phrases(tagged, sentence_spans)
        # Each phrase's chance of stating a fact. Excluded phrases and the subject state none.
        self.fact_chances = 1 - tagged.fields[:, NO_FACT]
        for number, phrase in enumerate(tagged.phrases):
            if number in excluded or phrase.line >= len(self.passages):
                self.fact_chances[number] = 0

    @property
    def is_lone(self) -> bool:
        return len(self.sentences) <= LONE

    def passage(self, number: int) -> Passage:
        return self.passages[self.tagged.phrases[number].line]

    def new_phrases(self, group: list[int]) -> list[int]:
        """Return the phrases that are new words. Quoted text and the subject only explain."""
        phrases = []
        for number in group:
            is_in_subject = self.tagged.phrases[number].line >= len(self.passages)
            if not is_in_subject and self.passage(number).role != "quoted":
                phrases.append(number)
        return phrases

    def vouching(self, group: list[int], field: Field) -> list[int]:
        """Return the phrases whose speaker can state the field. The advisor's words are not the client's."""
        phrases = []
        for number in self.new_phrases(group):
            if self.tagged.phrases[number].line in self._lead_ins:
                continue
            if field.said_by == "anyone" or self.passage(number).voice != "advisor":
                phrases.append(number)
        return phrases

    @cached_property
    def _lead_ins(self) -> set[int]:
        """Return the numbers of the passages that only introduce the list or table below them."""
        lines = set()
        for line, passage in enumerate(self.passages):
            text = passage.text
            if (text.endswith(":") or names_a_currency_for_all(text)) and len(sentence_spans(text)) == 1:
                lines.add(line)
        return lines

    def field_of(self, label: str) -> Field | None:
        """Return the schema's field for one of the tagger's labels, if the bank has it."""
        return self.schema.fields.get(FILED_AS.get(label, label))

    def topic_of(self, label: str) -> str:
        field = self.field_of(label)
        return field.topic if field else ""

    def second_opinion(self, group: list[int]) -> Vector:
        """Return the chance of each label by the words alone. The tagger can be swayed by what stands nearby."""
        [opinion] = self.model.second_opinions("field", [text_of(self.tagged, group)])
        return np.array([opinion.get(label, 0) for label in FIELDS], dtype=np.float32)

    @cached_property
    def thinness(self) -> float:
        """Return the log odds against each statement of an item with few sure ones, such as a newsletter."""
        sure = int((self.fact_chances >= SURE_PHRASE).sum())
        share = (sure + 1) / (len(self.fact_chances) + 1)
        return min(0.0, math.log(share / THIN_BELOW))

    @cached_property
    def kept_sentence_of(self) -> dict[int, list[int]]:
        """Return the sentence of each phrase, without the phrases that are excluded."""
        kept: dict[int, list[int]] = {}
        for sentence in self.sentences:
            rest = [number for number in sentence if number not in self.excluded]
            kept |= dict.fromkeys(sentence, rest)
        return kept
