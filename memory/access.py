"""The one access check. Every read of a client starts here; being staff or a superuser grants nothing."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet
from django.utils import timezone

from memory.models import Client, Cover, Unfiled


class Refused(Exception):
    """The request cannot be carried out. The message is for the person who made it."""


class NotFound(Refused):
    """There is no such thing, or the user may not know of it. The two look alike."""


def advisors() -> QuerySet[User]:
    return User.objects.filter(groups__name="advisor", is_active=True)


def covers_by(deputy: User) -> QuerySet[Cover]:
    today = timezone.localdate()
    return Cover.objects.filter(deputy=deputy, first_day__lte=today, last_day__gte=today)


def clients_of(user: User | AnonymousUser) -> QuerySet[Client]:
    """Their own, and those of the colleagues whom they cover today."""
    if not isinstance(user, User) or not user.is_active:
        return Client.objects.none()
    return Client.objects.filter(_in_the_care_of(user))


def book_of(advisor: User) -> QuerySet[Client]:
    """Whom an advisor's runs look after. A deputy's mailbox is not mined for a colleague's clients."""
    return active_clients_of(advisor).filter(advisor=advisor)


def unfiled_of(user: User) -> QuerySet[Unfiled]:
    return Unfiled.objects.filter(_in_the_care_of(user))


def active_clients_of(user: User) -> QuerySet[Client]:
    return clients_of(user).filter(archived=False)


def client_of(user: User, client_id: str) -> Client:
    if client := clients_of(user).filter(pk=client_id).first():
        return client
    raise NotFound(f"{user} has no client {client_id}.")


def _in_the_care_of(user: User) -> Q:
    return Q(advisor=user) | Q(advisor__in=covers_by(user).values("advisor"))
