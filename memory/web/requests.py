"""Describes the request that a view gets."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from memory.access import client_of
from memory.models import Client


class SignedIn(HttpRequest):
    """This is a request as it reaches a view: the middleware has turned away anyone who is not signed in."""

    user: User
    htmx: HtmxDetails


def asked(request: HttpRequest, name: str) -> str:
    """Return a parameter of the request, from the posted form or else from the address, or an empty string."""
    return request.POST.get(name) or request.GET.get(name, "")


def pinned_client(request: SignedIn) -> Client | None:
    """Return the client to whom the request narrows its list or chat, if it names one."""
    client_id = asked(request, "client")
    if not client_id:
        return None
    return client_of(request.user, client_id)
