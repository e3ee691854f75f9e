"""The one access check. Every read of a client starts here; being staff or a superuser grants nothing."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from memory.models import Client


class Refused(Exception):
    """The request cannot be carried out. The message is for the person who made it."""


class NotFound(Refused):
    """There is no such thing, or the user may not know of it. The two look alike."""


def clients_of(user: User | AnonymousUser) -> QuerySet[Client]:
    if not isinstance(user, User) or not user.is_active:
        return Client.objects.none()
    return Client.objects.filter(advisor=user)


def active_clients_of(user: User) -> QuerySet[Client]:
    return clients_of(user).filter(archived=False)


def client_of(user: User, client_id: str) -> Client:
    if client := clients_of(user).filter(pk=client_id).first():
        return client
    raise NotFound(f"{user} has no client {client_id}.")
