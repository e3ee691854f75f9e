"""Judges which field a group of phrases belongs to, and how likely it is to state a fact at all."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from memory.reading.extract.grouping.finding_facts import FactFinder
from memory.reading.extract.tagged_item import TaggedItem
from memory.reading.extract.worth_a_card import FACT_FROM, TENTATIVE_FROM, UNASKED_FROM
from memory.reading.networks.encoder import Vector
from memory.reading.networks.labels import FIELDS
from memory.reading.networks.tagger import logit
from memory.reading.phrase_groups import NO_FACT
from policies.rules.schema import Field

ITEM_WEIGHT = 0.3  # how much it counts, beside the statement itself, whether the item as a whole seems to hold facts
# How much a second opinion, from the statement's words alone, counts for its field and for whether it is a fact.
SECOND_FIELD_WEIGHT = 0.35
SECOND_FACT_WEIGHT = 0.2
SUREST_ITEM = 0.75  # an item that surely holds facts does not make a fact of its every line


class Judgement(NamedTuple):
    """The field that a group of phrases most likely belongs to, and the chance that it states a fact at all."""

    group: list[int]
    field: Field | None
    chance: float


class GroupJudge:
    """Judges the groups that the finder has found in one item."""

    def __init__(self, item: TaggedItem, finder: FactFinder) -> None:
        self._item = item
        self._finder = finder

    def judge(self, group: list[int]) -> Judgement:
        """Return the group's likeliest field, and the chance that it states a fact at all."""
        taught_field = self._finder.taught_fields.get(group[0])
        if taught_field:
            return Judgement(group, taught_field, UNASKED_FROM - 0.01)  # so that it always gets a card

        opinion = self._item.second_opinion(group)
        by_field: dict[str, float] = defaultdict(float)
        by_topic: dict[str, float] = defaultdict(float)
        for label, share in zip(FIELDS, self._rate_labels(group, opinion).tolist(), strict=True):
            field = self._item.field_of(label)
            if field and self._item.vouching(group, field):
                by_field[field.id] += share
                by_topic[field.topic] += share
        if not by_field:
            return Judgement(group, None, 0)

        fields = [self._item.schema.fields[name] for name in by_field]
        best = max(fields, key=lambda field: by_field[field.id] + by_topic[field.topic])
        log_odds = self._log_odds_of_a_fact(self._item.vouching(group, best), opinion)
        chance = sum(by_field.values()) / (1 + np.exp(-log_odds / (1 + ITEM_WEIGHT)))
        if not self._finder.plainly_stating.isdisjoint(self._item.vouching(group, best)):
            chance = max(chance, FACT_FROM)
        elif not self._finder.possibly_stating.isdisjoint(group):
            chance = max(chance, TENTATIVE_FROM)
        return Judgement(group, best, float(chance))

    def _rate_labels(self, group: list[int], opinion: Vector) -> Vector:
        """Return each label's share, given that the group states a fact, by the tagger and the second opinion."""
        weights = [len(self._item.tagged.phrases[number].tokens) ** 0.5 for number in group]
        rating: Vector = np.average(self._item.tagged.fields[group], axis=0, weights=weights)
        rating = rating ** (1 - SECOND_FIELD_WEIGHT) * opinion**SECOND_FIELD_WEIGHT
        rating[NO_FACT] = 0
        rating /= rating.sum()
        label_alone = self._finder.labels_alone.get(group[0])
        if label_alone:
            rating[FIELDS.index(label_alone)] += 1
        rating /= rating.sum()
        return rating

    def _log_odds_of_a_fact(self, phrases: list[int], opinion: Vector) -> Any:
        """Return the log odds that the phrases state a fact: by the surest of them, the item, and the words alone."""
        surest = max(self._item.fact_chances[number] for number in phrases)
        log_odds = logit(surest) + ITEM_WEIGHT * logit(min(self._item.tagged.has_facts, SUREST_ITEM))
        # The words alone do not show whose affair it is, so they can only add doubt.
        doubt = min(0.0, logit(1 - opinion[NO_FACT]))
        log_odds += self._item.thinness + SECOND_FACT_WEIGHT * doubt
        return log_odds
