"""The policies on freshness, document expiry and retention. Only one-off mentions ever leave a page by age."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

from policies.markdown import PolicyError, Rules, Section
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Days, Names, Patterns, phrase_with


class ShelfLife(Rules):
    topic: Annotated[str, AnyCase]
    stale_after_days: Days


class FreshnessPolicy(Rules):
    run_is_overdue_after_hours: Annotated[int, Field(ge=1, le=8760)]
    shelf_lives: dict[str, int]

    def is_stale(self, topic: str, last_heard: date, today: date) -> bool:
        return topic in self.shelf_lives and today - last_heard > timedelta(days=self.shelf_lives[topic])


class DocumentNames(Rules):
    document: Annotated[str, AnyCase]
    also_named: Patterns = ()


class Copies(Rules):
    look_back_days: Days = 90
    names: tuple[DocumentNames, ...]


class DocExpiryPolicy(Rules):
    field: Annotated[str, AnyCase]
    warn_days_before: Days
    item: Annotated[str, phrase_with("document")] = "Obtain a renewed document: {document}"
    item_goes_in: Annotated[str, AnyCase] = "next-steps"
    ended_states: Names = ("replaced", "superseded", "cancelled", "revoked", "withdrawn", "archived")
    copies: Copies


class _Mentions(Rules):
    last_days: Days


class RetentionPolicy(Rules):
    mentions_last: timedelta
    review_after_days: Days

    def expiry_of(self, day: date) -> date:
        return min(day, date.max - self.mentions_last) + self.mentions_last


def read_freshness_policy(document: Section, schema: Schema) -> FreshnessPolicy:
    shelf_lives = {}
    for row in document["Stale facts"].rows():
        life = row.read(ShelfLife)
        if life.topic not in schema.pages:
            raise PolicyError(row.number, f"there is no topic “{life.topic}”")
        shelf_lives[life.topic] = life.stale_after_days
    return document["Settings"].settings().read(FreshnessPolicy, shelf_lives=shelf_lives)


def read_doc_expiry_policy(document: Section, schema: Schema) -> DocExpiryPolicy:
    settings, by_mail = document["Settings"].settings(), document.optional("Copies by mail")
    copies = by_mail.settings().read(Copies, names=tuple(row.read(DocumentNames) for row in by_mail.rows()))
    if (policy := settings.read(DocExpiryPolicy, copies=copies)).field not in schema.fields:
        raise PolicyError(settings.lines["field"], f"there is no field “{policy.field}”")
    return policy


def read_retention_policy(document: Section) -> RetentionPolicy:
    mentions = document["One-off mentions"].settings().read(_Mentions)
    return document["Archives"].settings().read(RetentionPolicy, mentions_last=timedelta(mentions.last_days))
