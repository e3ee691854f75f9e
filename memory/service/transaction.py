"""This module is the one door to a client's memory: it checks access, locks, commits and publishes.

A write is given as a `change`, a function that works on a `Draft`. There are three ways in:

- `write_as_user`, for what a person does;
- `write_as_system`, for Remy's own jobs, which need no permission;
- `write_in_transaction`, for a change that itself alters rows of the database.

Each names its `Actor`, and each gets its draft from `_open_draft`, which checks the actor's access.
"""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from memory.access import SECURITY, NotFound, Refused, cared_for, overseen_client
from memory.check.judge import LockIsHeld, ReaderUnavailable, holding_a_lock
from memory.check.question import CONFLICT_KINDS
from memory.models import Client
from memory.models.client import CLIENTS
from memory.models.plain_sql import Table
from memory.service.passing_on_cards import follow_client
from memory.store.change_log import REMY
from memory.store.commit import Unpublished, commit
from memory.store.draft import Draft
from memory.store.folder import lock
from memory.store.publish import publish
from policies.loading import record_rulebook, rulebook
from policies.rulebook import Rulebook
from policies.rules.schema import Schema

T = TypeVar("T")
AccessRule = Callable[[User, Client], None]  # raises `Refused` unless the user may make this write to the client

MAX_ATTEMPTS = 4  # how often a write starts over because it needs a language model while it holds the lock
USERS = Table(User)

logger = logging.getLogger(__name__)


def advisor_access(user: User, client: Client) -> None:
    """Let in the client's advisor or a deputy, unless the client is archived."""
    cared_for(user, client)
    require_writable(client)


def compliance_access(user: User, client: Client) -> None:
    """Let in a compliance officer."""
    overseen_client(user, client.id)


def compliance_or_security_access(user: User, client: Client) -> None:
    """Let in a compliance officer or a security officer."""
    overseen_client(user, client.id, also=SECURITY)


@dataclass(frozen=True)
class Actor:
    """An actor is whoever makes a write: the name for the log, and the check that must let them in."""

    name: str
    require_access: Callable[[Client], None]

    @classmethod
    def user(cls, user: User, access: AccessRule) -> Self:
        """Return a person who may write wherever the rule lets them."""
        return cls(user.get_username(), partial(access, user))

    @classmethod
    def system(cls, name: str = REMY) -> Self:
        """Return Remy itself, which may write to any client.

        The name is that of a monitor, or of the person whose certified removal Remy is finishing.
        """
        return cls(name, lambda client: None)


def write_as_user(
    user: User,
    client_id: str,
    change: Callable[[Draft], T],
    *,
    access: AccessRule = advisor_access,
    needs_a_model: bool = False,
) -> T:
    """Make a person's write. Their access is checked again under the lock if the client has changed meanwhile."""
    return _write(Actor.user(user, access), client_id, change, needs_a_model=needs_a_model)


def try_as_user(user: User, client_id: str, change: Callable[[Draft], object]) -> None:
    """Work a person's write out on a draft and drop it, to see whether it would be refused."""
    change(_open_draft(Actor.user(user, advisor_access), _load_client(client_id), rulebook()))


def write_as_system(client_id: str, change: Callable[[Draft], T], *, name: str = REMY, needs_a_model: bool = True) -> T:
    """Make a write for one of Remy's own jobs. The client need not exist yet."""
    return _write(Actor.system(name), client_id, change, needs_a_model=needs_a_model)


def write_in_transaction(actor: Actor, client_id: str, change: Callable[[Draft], T]) -> T:
    """Make a write whose change itself alters rows. It runs once, within the lock and the database transaction."""
    rules = record_rulebook()
    with lock(client_id):
        catch_up(_load_client(client_id), rules.schema)
        with transaction.atomic():
            client = _load_client(client_id)
            require_present(client)
            advisor_before = client.advisor_id
            draft = _open_draft(actor, client, rules)
            result = change(draft)
            _commit(draft, advisor_before)
        catch_up(draft.client, rules.schema)
    return result


def _open_draft(actor: Actor, client: Client, rules: Rulebook) -> Draft:
    """Check the actor's access to the client, and return an empty draft in their name."""
    actor.require_access(client)
    return Draft(client, actor.name, rules)


def _write(actor: Actor, client_id: str, change: Callable[[Draft], T], *, needs_a_model: bool) -> T:
    """Make a write, and start over if it turns out to need a language model while it holds the lock."""
    for _ in range(MAX_ATTEMPTS):
        try:
            return _attempt_write(actor, client_id, change, needs_a_model=needs_a_model)
        except LockIsHeld:
            needs_a_model = True
    raise ReaderUnavailable("the client's memory kept changing while the language model compared")


def _attempt_write(actor: Actor, client_id: str, change: Callable[[Draft], T], *, needs_a_model: bool) -> T:
    """Run the change, commit it and publish it.

    A change that needs a model may be slow. So it runs before the lock is taken, and runs again within the lock only
    if another write got in first.
    """
    rules = record_rulebook()
    draft = None
    if needs_a_model:
        draft = _open_draft(actor, _load_client(client_id), rules)
        result = change(draft)

    with lock(client_id):
        client = _load_client(client_id)
        catch_up(client, rules.schema)  # Otherwise the files of an interrupted write would look foreign.
        advisor_before = client.advisor_id
        if draft is None or _write_state(client) != _write_state(draft.client):
            draft = _open_draft(actor, client, rules)
            with holding_a_lock():
                result = change(draft)
        committed = _commit(draft, advisor_before)
        catch_up(draft.client, rules.schema, committed)
    return result


def require_present(client: Client) -> None:
    """Refuse a client whose memory was never opened, or has been erased."""
    if not client.revision:
        raise NotFound(f"There is no client {client.id}.")


def require_writable(client: Client) -> None:
    """Refuse a client who is missing or archived."""
    require_present(client)
    if client.archived:
        raise Refused(f"Client {client.id} is archived, so its memory is read-only.")


def require_no_hold(client: Client) -> None:
    """Refuse a client who is under a legal hold."""
    if client.hold:
        raise Refused(f"Client {client.id} is under a legal hold, so nothing can be removed from its memory.")


def each_locked(clients: QuerySet[Client]) -> Iterator[Client]:
    """Yield each of the clients under its lock, as it stands once the lock is held."""
    for client_id in clients.order_by("pk").values_list("pk", flat=True):
        with lock(client_id):
            yield from clients.filter(pk=client_id)


def catch_up(client: Client, schema: Schema, rows: Unpublished | None = None) -> str:
    """Publish what is committed and not yet in the folder. Return why the folder cannot be written, or "".

    If it cannot, what is committed stands, and the next write tries again.
    """
    if not client.unpublished or not client.revision:
        return ""
    try:
        publish(client, schema, rows)
    except OSError as error:
        logger.error("The folder of client %s could not be written: %s", client.id, error.strerror)
        return error.strerror or type(error).__name__
    return ""


def _load_client(client_id: str) -> Client:
    """Return the stored client, or an unsaved one at revision 0."""
    stored = CLIENTS.first(id=client_id)
    if stored is None:
        return Client(id=client_id)
    [stored.advisor] = USERS.rows("id", "username", id=stored.advisor_id)
    return stored


def _write_state(client: Client) -> tuple[object, ...]:
    """Return the values by which another write to the client shows."""
    return client.revision, client.synced, client.fingerprints, client.published_revision, client.unpublished


def _commit(draft: Draft, advisor_before: int | None) -> Unpublished | None:
    """Store the draft. If it gives the client another advisor, note the handover in the same transaction."""
    was_erased_meanwhile = not draft.client.revision and not draft.client.advisor_id
    if was_erased_meanwhile:
        return None
    _mark_disputes(draft)
    if advisor_before is None or advisor_before == draft.client.advisor_id:
        return commit(draft)
    with transaction.atomic():
        commit(draft)
        follow_client(draft.client, advisor_before)
    return None


def _mark_disputes(draft: Draft) -> None:
    """Mark each fact as disputed for exactly as long as an unsettled conflict concerns it."""
    if not draft.questions:
        return
    challenged_by_id = {}
    for question in draft.unsettled(form=CONFLICT_KINDS):
        if question.disputes:
            challenged_by_id[question.new] = question.stored
    disputed_ids = {*challenged_by_id, *challenged_by_id.values()}

    touched_ids = set(draft.facts)
    for question in draft.questions.values():
        touched_ids.update(question.fact_ids)

    for fact in draft.find(id=touched_ids):
        marked = fact.but(disputed=fact.id in disputed_ids, challenges=challenged_by_id.get(fact.id, ""))
        if marked != fact:
            draft.put(marked)
