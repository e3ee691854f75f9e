"""Writes facts and cards as the JSON that outside scripts rely on. Keys may be added, never changed."""

from typing import Any

from cards.card import Card
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.facts import last_sync
from policies.rules.schema import Schema


def fact_json(fact: Fact, client: Client | None, schema: Schema) -> dict[str, Any]:
    """Return a fact as JSON. It has no client while nobody knows whose it is."""
    synced = last_sync(fact, client, schema) if client else None
    return {
        "id": fact.id,
        "client": client and client.id,
        **fact.model_dump(mode="json", exclude={"key", "part"}),
        "last_sync": synced and str(synced),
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
