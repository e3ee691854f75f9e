"""Decide, lock, commit, publish."""

import logging
from collections.abc import Callable, Iterator
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from memory.access import NotFound, Refused, cared_for
from memory.check.matching import LockIsHeld, ReaderUnavailable, holding_a_lock
from memory.models import Client
from memory.service.following import follow_client
from memory.store.commit import commit
from memory.store.draft import Draft
from memory.store.folder import lock
from memory.store.publish import publish
from policies.loading import record_rulebook
from policies.rules.schema import Schema

T = TypeVar("T")
REMY = "Remy"
ATTEMPTS = 4
logger = logging.getLogger(__name__)


def write(client_id: str, actor: str, change: Callable[[Draft], T], *, needs_a_model: bool = True) -> T:
    """A `change` that may be slow runs before the lock, and again within it only if another write got in first.

    If it then needs an answer from a language model, the lock is let go and the write starts over.
    """
    for _ in range(ATTEMPTS):
        try:
            return _attempt(client_id, actor, change, needs_a_model=needs_a_model)
        except LockIsHeld:
            needs_a_model = True
    raise ReaderUnavailable("the client's memory kept changing while the language model compared")


def _attempt(client_id: str, actor: str, change: Callable[[Draft], T], *, needs_a_model: bool) -> T:
    rules, draft = record_rulebook(), None
    if needs_a_model:
        draft = Draft(_load(client_id), actor, rules)
        result = change(draft)
    with lock(client_id):
        catch_up(client := _load(client_id), rules.schema)  # or an interrupted write's files would look foreign
        advisor_id = client.advisor_id
        if draft is None or _state(client) != _state(draft.client):
            draft = Draft(client, actor, rules)
            with holding_a_lock():
                result = change(draft)
        _commit(draft, advisor_id)
        catch_up(draft.client, rules.schema)
    return result


def write_alone(client_id: str, actor: str, change: Callable[[Draft], T]) -> T:
    """For a change that itself alters rows: it runs within the lock and the transaction."""
    rules = record_rulebook()
    with lock(client_id):
        catch_up(_load(client_id), rules.schema)
        with transaction.atomic():
            draft = Draft(_load(client_id), actor, rules)
            require_present(draft)
            advisor_id = draft.client.advisor_id
            result = change(draft)
            _commit(draft, advisor_id)
        catch_up(draft.client, rules.schema)
    return result


def write_as(user: User, client_id: str, change: Callable[[Draft], T], *, needs_a_model: bool = False) -> T:
    """A person's write. Their access is checked again if the client has moved meanwhile."""

    def checked(draft: Draft) -> T:
        cared_for(user, draft.client)
        require_writable(draft)
        return change(draft)

    return write(client_id, user.get_username(), checked, needs_a_model=needs_a_model)


def require_present(draft: Draft) -> None:
    if not draft.client.revision:
        raise NotFound(f"There is no client {draft.client.id}.")


def require_no_hold(client: Client) -> None:
    if client.hold:
        raise Refused(f"Client {client.id} is under a legal hold, so nothing can be removed from its memory.")


def require_writable(draft: Draft) -> None:
    require_present(draft)
    if draft.client.archived:
        raise Refused(f"Client {draft.client.id} is archived, so its memory is read-only.")


def each_locked(clients: QuerySet[Client]) -> Iterator[Client]:
    """Each as it stands once its lock is held."""
    for client_id in clients.order_by("pk").values_list("pk", flat=True):
        with lock(client_id):
            yield from clients.filter(pk=client_id)


def catch_up(client: Client, schema: Schema) -> str:
    """Returns why the folder cannot be written, if so. What is committed stands, and the next write tries again."""
    if client.unpublished and client.revision:
        try:
            publish(client, schema)
        except OSError as error:
            logger.error("The folder of client %s could not be written: %s", client.id, error.strerror)
            return error.strerror or type(error).__name__
    return ""


def _load(client_id: str) -> Client:
    return Client.objects.select_related("advisor").filter(pk=client_id).first() or Client(id=client_id)


def _commit(draft: Draft, advisor_before: int | None) -> None:
    if not (draft.client.revision or draft.client.advisor_id):  # it was erased meanwhile
        return
    _mark_disputes(draft)
    if advisor_before is None or advisor_before == draft.client.advisor_id:
        commit(draft)
        return
    with transaction.atomic():
        commit(draft)
        follow_client(draft.client, advisor_before)


def _state(client: Client) -> tuple[object, ...]:
    return client.revision, client.synced, client.fingerprints, client.published_revision, client.unpublished


def _mark_disputes(draft: Draft) -> None:
    """A fact is disputed for exactly as long as an unsettled conflict concerns it."""
    if draft.questions:
        challenged = {question.new: question.stored for question in draft.unsettled() if question.disputes}
        disputed = {*challenged, *challenged.values()}
        concerned = {
            fact_id for question in draft.questions.values() for fact_id in (question.new, question.stored) if fact_id
        }
        for fact in draft.find(id=concerned | draft.facts.keys()):
            if (marked := fact.but(disputed=fact.id in disputed, challenges=challenged.get(fact.id, ""))) != fact:
                draft.put(marked)
