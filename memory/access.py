"""Decides who may see which client, and keeps the read log.

Every read of a client starts here. Being staff or a superuser grants nothing.
"""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet, prefetch_related_objects
from django.db.models.expressions import RawSQL
from django.utils import timezone

from memory.models import Client, Cover, Read, Unfiled
from memory.models.plain_sql import Table

ADVISOR = "advisor"
COMPLIANCE = "compliance"
SECURITY = "security"
ADMIN = "admin"
ROLES = (ADVISOR, COMPLIANCE, SECURITY, ADMIN)
READS = Table(Read)


class Refused(Exception):
    """The request cannot be carried out. The message is for the person who made it."""


class NotFound(Refused):
    """There is no such thing, or the user may not know of it. The two look alike."""


def roles_of(user: User | AnonymousUser) -> set[str]:
    """Return the user's roles. Someone who is signed out or deactivated has none."""
    if not isinstance(user, User) or not user.is_active:
        return set()
    # They are read once for each copy of the user, as Django does with permissions.
    prefetch_related_objects([user], "groups")
    roles = {group.name for group in user.groups.all()}
    if user.is_superuser:
        roles.add(ADMIN)
    return roles


def advisors() -> QuerySet[User]:
    """Return the active users who are advisors."""
    return User.objects.filter(groups__name=ADVISOR, is_active=True)


def covers_by(deputy: User) -> QuerySet[Cover]:
    """Return the covers under which the deputy stands in for a colleague today."""
    return _covers_on(timezone.localdate(), deputy.pk)


def _covers_on(day: date, deputy_id: int) -> QuerySet[Cover]:
    return Cover.objects.filter(deputy=deputy_id, first_day__lte=day, last_day__gte=day)


def clients_of(user: User | AnonymousUser) -> QuerySet[Client]:
    """Return the advisor's own clients, and those of the colleagues whom they cover today."""
    if not isinstance(user, User) or ADVISOR not in roles_of(user):
        return Client.objects.none()
    return _clients_on(timezone.localdate(), user.pk).all()


def book_of(advisor: User) -> QuerySet[Client]:
    """Return the clients whom an advisor's runs look after.

    These are only their own: a deputy's mailbox is not mined for a colleague's clients.
    """
    return active_clients_of(advisor).filter(advisor=advisor)


def unfiled_of(user: User) -> QuerySet[Unfiled]:
    """Return the "Whose is this?" cards of the advisor and of the colleagues whom they cover today."""
    if ADVISOR not in roles_of(user):
        return Unfiled.objects.none()
    return Unfiled.objects.filter(advisor__in=_select_user_and_covered(timezone.localdate(), user.pk))


def active_clients_of(user: User) -> QuerySet[Client]:
    """Return the clients whom the user may see and who are not archived."""
    return clients_of(user).filter(archived=False)


def client_of(user: User, client_id: str) -> Client:
    """Return one of the user's clients. Raise the same `NotFound` for a colleague's client as for an unknown id."""
    client = Client.objects.select_related("advisor").filter(pk=client_id).first()
    if client is None:
        client = Client(id=client_id)
    return cared_for(user, client)


def cared_for(user: User, client: Client) -> Client:
    """Return a client who is already loaded, or raise `NotFound` unless the user advises or covers them."""
    if client.advisor_id == user.pk and ADVISOR in roles_of(user):
        return client  # their own advisor needs no query
    if clients_of(user).filter(pk=client.id).exists():
        return client
    raise NotFound(f"{user} has no client {client.id}.")


def overseen_by(user: User, *, also: str = COMPLIANCE) -> QuerySet[Client]:
    """Return every client to compliance, and none to anyone else.

    `also` lets in one more role. Security is named there for what shows none of a client's facts.
    """
    if roles_of(user) & {COMPLIANCE, also}:
        return Client.objects.all()
    return Client.objects.none()


def overseen_client(user: User, client_id: str, *, also: str = COMPLIANCE) -> Client:
    """Return one client whom the user oversees, or raise `NotFound`."""
    client = overseen_by(user, also=also).filter(pk=client_id).first()
    if client is None:
        raise NotFound(f"There is no client {client_id}.")
    return client


def read_client(user: User, client_id: str, what: str) -> Client:
    """Return one of the user's clients and log the read. Use it wherever the client's memory is then shown."""
    client = client_of(user, client_id)
    note_read(user, what, [client])
    return client


def note_read(user: User, what: str, clients: Iterable[Client | str | None]) -> None:
    """Write to the read log that the user has seen these clients, given as objects or ids.

    `what` names a page or a command, and never quotes a search or a fact.
    """
    client_ids = sorted({str(client) for client in clients if client})
    if client_ids:
        READS.insert([Read(user=user.get_username(), what=what, clients=f" {' '.join(client_ids)} ")])


@lru_cache(maxsize=1000)
def _clients_on(day: date, user_id: int) -> QuerySet[Client]:
    """Return the query for the clients in a user's care on that day. Only its copies are run, so it keeps no rows."""
    return Client.objects.filter(advisor__in=_select_user_and_covered(day, user_id))


@lru_cache(maxsize=1000)
def _select_user_and_covered(day: date, user_id: int) -> RawSQL:
    """Return a subquery for the ids of the user and of those whom they cover on that day.

    Nearly every query of a page has it, so its text is put together once. The database answers it anew each time.
    """
    covered, parameters = _covers_on(day, user_id).order_by().values("advisor").query.sql_with_params()
    return RawSQL(f"{covered} UNION SELECT %s", (*parameters, user_id))
