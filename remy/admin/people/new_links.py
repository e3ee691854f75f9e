"""Makes a person's sign-in link, and holds it in the admin's session until the next page has shown it."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from memory.web.requests import SignedIn
from remy.accounts import invitations

NEW_LINKS = "new-links"  # the key in the session
THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]")


class NewLink(NamedTuple):
    """Holds a link for the admin to pass on."""

    person: User
    address: str


def make_link(request: SignedIn, person: User) -> None:
    """Invite the person, and keep their link for the next page."""
    secret = invitations.invite(person, by=request.user)
    address = request.build_absolute_uri(settings.REMY_URL + reverse("welcome"))
    links = request.session.get(NEW_LINKS, {})
    request.session[NEW_LINKS] = links | {person.get_username(): f"{address}#{secret}"}


def take_new_links(request: SignedIn) -> list[NewLink]:
    """Return the links that were just made, which no later page can show."""
    links = request.session.pop(NEW_LINKS, {})
    people = User.objects.filter(username__in=links).order_by("pk")
    return [NewLink(person, links[person.get_username()]) for person in people]


def is_only_on_this_computer(request: SignedIn) -> bool:
    """Return whether Remy has no address that a colleague could open."""
    return not settings.REMY_URL and request.get_host().startswith(THIS_COMPUTER)
