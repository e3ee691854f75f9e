"""`freshness-policy.md` and `doc-expiry-policy.md`. They label and prompt; only one-off mentions ever expire."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import PositiveInt

from policies.document import PolicyError, Rules, Section
from policies.schema import Schema
from policies.types import AnyCase


class ShelfLife(Rules):
    topic: Annotated[str, AnyCase]
    stale_after_days: PositiveInt


class FreshnessPolicy(Rules):
    one_off_mentions_last_days: PositiveInt
    run_is_overdue_after_hours: PositiveInt
    shelf_lives: dict[str, int]

    def is_stale(self, topic: str, last_heard: date, today: date) -> bool:
        return topic in self.shelf_lives and today - last_heard > timedelta(days=self.shelf_lives[topic])


class DocExpiryPolicy(Rules):
    field: str
    warn_days_before: PositiveInt


def read_freshness_policy(document: Section, schema: Schema) -> FreshnessPolicy:
    shelf_lives = {}
    for row in document["Stale facts"].rows():
        life = row.read(ShelfLife)
        if life.topic not in schema.pages:
            raise PolicyError(row.number, f"there is no topic “{life.topic}”")
        shelf_lives[life.topic] = life.stale_after_days
    return document["Settings"].settings().read(FreshnessPolicy, shelf_lives=shelf_lives)


def read_doc_expiry_policy(document: Section) -> DocExpiryPolicy:
    return document["Settings"].settings().read(DocExpiryPolicy)
