"""The one access check. Every read of a client starts here; being staff or a superuser grants nothing."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F, Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from memory.models import Client, Cover, Handover, Read, Unfiled

ADVISOR, COMPLIANCE, SECURITY, ADMIN = ROLES = "advisor", "compliance", "security", "admin"
AFTER_HANDOVER = timedelta(days=30)  # for so long a client may go on writing to their former advisor


class Refused(Exception):
    """The request cannot be carried out. The message is for the person who made it."""


class NotFound(Refused):
    """There is no such thing, or the user may not know of it. The two look alike."""


def roles_of(user: User | AnonymousUser) -> set[str]:
    """They are read once for each copy of the user, as Django does with permissions."""
    if not isinstance(user, User) or not user.is_active:
        return set()
    prefetch_related_objects([user], "groups")
    return {*(group.name for group in user.groups.all()), *[ADMIN] * user.is_superuser}


def advisors() -> QuerySet[User]:
    return User.objects.filter(groups__name=ADVISOR, is_active=True)


def covers_by(deputy: User) -> QuerySet[Cover]:
    today = timezone.localdate()
    return Cover.objects.filter(deputy=deputy, first_day__lte=today, last_day__gte=today)


def clients_of(user: User | AnonymousUser) -> QuerySet[Client]:
    """Their own, and those of the colleagues whom they cover today."""
    if not isinstance(user, User) or ADVISOR not in roles_of(user):
        return Client.objects.none()
    return Client.objects.filter(_in_the_care_of(user))


def book_of(advisor: User) -> QuerySet[Client]:
    """Whom an advisor's runs look after. A deputy's mailbox is not mined for a colleague's clients."""
    return active_clients_of(advisor).filter(advisor=advisor)


def recent_handovers() -> QuerySet[Handover]:
    """Return the handovers after which the former advisor's sources are still read for the client."""
    is_recent = Q(at__gte=timezone.now() - AFTER_HANDOVER) | Q(read_at=None)
    return Handover.objects.filter(is_recent, client__archived=False).exclude(former=F("client__advisor"))


def mined_for(advisor: User) -> QuerySet[Client]:
    """Return whom the advisor's sources are read for. It lets the advisor see none of those who have left the book."""
    left = recent_handovers().filter(former=advisor).values("client")
    return Client.objects.filter(Q(pk__in=book_of(advisor).values("pk")) | Q(pk__in=left))


def unfiled_of(user: User) -> QuerySet[Unfiled]:
    return Unfiled.objects.filter(_in_the_care_of(user)) if ADVISOR in roles_of(user) else Unfiled.objects.none()


def active_clients_of(user: User) -> QuerySet[Client]:
    return clients_of(user).filter(archived=False)


def client_of(user: User, client_id: str) -> Client:
    return cared_for(
        user, Client.objects.select_related("advisor").filter(pk=client_id).first() or Client(id=client_id)
    )


def cared_for(user: User, client: Client) -> Client:
    """For a client that is at hand. Their own advisor needs no query."""
    if (client.advisor_id == user.pk and ADVISOR in roles_of(user)) or clients_of(user).filter(pk=client.id).exists():
        return client
    raise NotFound(f"{user} has no client {client.id}.")


def overseen_by(user: User, *, also: str = COMPLIANCE) -> QuerySet[Client]:
    """Compliance oversees every client. Security does `also`, for what shows none of a client's facts."""
    return Client.objects.all() if roles_of(user) & {COMPLIANCE, also} else Client.objects.none()


def overseen_client(user: User, client_id: str, *, also: str = COMPLIANCE) -> Client:
    if client := overseen_by(user, also=also).filter(pk=client_id).first():
        return client
    raise NotFound(f"There is no client {client_id}.")


def read_client(user: User, client_id: str, what: str) -> Client:
    """For whatever goes on to show the client's memory."""
    client = client_of(user, client_id)
    note_read(user, what, [client])
    return client


def note_read(user: User, what: str, clients: Iterable[Client | str | None]) -> None:
    """`what` names a screen or a command, and never quotes a search or a fact."""
    if ids := sorted({str(client) for client in clients if client}):
        Read.objects.create(user=user.get_username(), what=what, clients=f" {' '.join(ids)} ")


def _in_the_care_of(user: User) -> Q:
    return Q(advisor=user) | Q(advisor__in=covers_by(user).values("advisor"))
