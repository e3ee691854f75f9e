"""Writes facts and cards as the JSON that outside scripts rely on. Keys may be added, never changed."""

from collections.abc import Sequence
from typing import Any

from cards.card import Card
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.facts import last_sync
from memory.queries.table_access import query_for
from memory.queries.tasks import Task
from memory.queries.who_owes_a_task import OwedBy, Sides
from policies.rules.schema import Schema


def fact_json(fact: Fact, client: Client | None, schema: Schema, sides: Sides | None = None) -> dict[str, Any]:
    """Return a fact as JSON. It has no client while nobody knows whose it is. For many facts, pass one `sides`."""
    owed_by = None
    if client and fact.field in schema.open_item_fields:
        owed_by = (sides or Sides([client])).who_owes(fact, client)
    return _fact_json(fact, client, schema, owed_by)


def tasks_json(tasks: Sequence[Task], schema: Schema) -> list[dict[str, Any]]:
    """Return each task as JSON: its fact, and whether it is an old one that nobody has confirmed as open."""
    clients = query_for(task.client for task in tasks).only("synced").in_bulk()
    items = []
    for task in tasks:
        item = _fact_json(task.fact, clients.get(task.client.id), schema, task.owed_by)
        item["may_be_done"] = task.may_be_done
        items.append(item)
    return items


def _fact_json(fact: Fact, client: Client | None, schema: Schema, owed_by: OwedBy | None) -> dict[str, Any]:
    synced = last_sync(fact, client, schema) if client else None
    return {
        "id": fact.id,
        "client": client and client.id,
        **fact.model_dump(mode="json", exclude={"key", "part"}),
        "last_sync": synced and str(synced),
        "owed_by": owed_by,
    }


def card_json(card: Card, schema: Schema) -> dict[str, Any]:
    """Return a card as JSON, with its facts and the check's reasons."""
    state = "open"
    why = None
    if card.question:
        state = card.question.state
        why = card.question.evaluation.model_dump(mode="json")
    return {
        "id": card.id,
        "client": card.client and card.client.id,
        "kind": card.kind,
        "state": state,
        "headline": card.headline,
        "new": fact_json(card.new, card.client, schema),
        "stored": card.stored and fact_json(card.stored, card.client, schema),
        "earlier": [fact_json(fact, card.client, schema) for fact in card.earlier],
        "options": card.options,
        "warnings": card.warnings,
        "process": card.process,
        "why": why,
    }
