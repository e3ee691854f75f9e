"""Reads `freshness-policy.md`: when a fact is stale, and when a run is overdue."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

from policies.markdown import Rules, Section
from policies.rules.schema import Schema
from policies.setting_types import Days


class ShelfLife(Rules):
    """Says for how long the facts of one topic stay fresh."""

    topic: str
    stale_after_days: Days


class FreshnessPolicy(Rules):
    """Holds the limits after which Remy calls something old. A stale fact stays on its page."""

    run_is_overdue_after_hours: Annotated[int, Field(ge=1, le=8760)]
    contact_is_overdue_after_days: Days = 180
    shelf_lives: dict[str, int]  # in days, by topic

    def is_stale(self, topic: str, last_heard: date, today: date) -> bool:
        """Return whether a fact has outlived its topic's shelf life. A topic without one never goes stale."""
        if topic not in self.shelf_lives:
            return False
        return today - last_heard > timedelta(days=self.shelf_lives[topic])


def read_freshness_policy(document: Section, schema: Schema) -> FreshnessPolicy:
    """Read the policy, and check that the schema has its topics."""
    shelf_lives = {}
    for row in document["Stale facts"].rows(ShelfLife.model_fields):
        shelf_life = row.read(ShelfLife)
        topic = schema.topic_named(shelf_life.topic, row.number)
        if topic in shelf_lives:
            row.pass_over(f"“{shelf_life.topic}” has a row already. Keep one")
        shelf_lives[topic] = shelf_life.stale_after_days
    return document["Settings"].settings().read(FreshnessPolicy, shelf_lives=shelf_lives)
