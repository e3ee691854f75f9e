"""Decide, lock, commit, publish."""

import logging
from collections.abc import Callable
from typing import TypeVar

from memory.models import Client
from memory.store.commit import commit
from memory.store.draft import Draft
from memory.store.folder import lock
from memory.store.publisher import publish
from policies.loading import rulebook
from policies.schema import Schema

T = TypeVar("T")
REMY = "Remy"
logger = logging.getLogger(__name__)


def write(client_id: str, actor: str, change: Callable[[Draft], T]) -> T:
    """`change` may be slow, so it runs before the lock, and again within it only if another write got in first."""
    rules = rulebook()
    draft = Draft(_load(client_id), actor, rules)
    result = change(draft)
    with lock(client_id):
        client = _load(client_id)
        if _state(client) != _state(draft.client):
            draft = Draft(client, actor, rules)
            result = change(draft)
        _mark_disputes(draft)
        commit(draft)
        catch_up(draft.client, rules.schema)
    return result


def catch_up(client: Client, schema: Schema) -> None:
    """What is committed stands, even if the folder cannot be written just now. The next start or write tries again."""
    if client.unpublished and client.revision:
        try:
            publish(client, schema)
        except OSError as error:
            logger.error("The folder of client %s could not be written: %s", client.id, error.strerror)


def _load(client_id: str) -> Client:
    return Client.objects.select_related("advisor").filter(pk=client_id).first() or Client(id=client_id)


def _state(client: Client) -> tuple[object, ...]:
    return client.revision, client.synced, client.fingerprints, client.published_revision, client.unpublished


def _mark_disputes(draft: Draft) -> None:
    """A fact is disputed for exactly as long as an unsettled conflict concerns it."""
    if draft.questions:
        disputed = {fact_id for question in draft.unsettled() for fact_id in question.disputes}
        concerned = {fact_id for question in draft.questions.values() for fact_id in (question.new, question.stored)}
        for fact in draft.find(id=concerned | draft.facts.keys()):
            if fact.disputed != (fact.id in disputed):
                draft.put(fact.but(disputed=not fact.disputed))
