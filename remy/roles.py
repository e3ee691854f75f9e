"""The four roles, as Django groups. `memory.access` says whose clients each may see."""

from typing import Any

from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from memory.access import ADVISOR, roles_of

# A username is the name of a folder in the inbox, beside these.
RESERVED = ("core", "lists")


def context(request: HttpRequest) -> dict[str, Any]:
    return {"roles": roles_of(request.user)} if hasattr(request, "user") else {}


@transaction.atomic
def add_user(username: str, *, name: str, email: str, role: str, password: str | None = None) -> User:
    """Without a password the user cannot sign in until one is set."""
    if username.lower() in RESERVED or not username[:1].isalnum():
        raise ValidationError(f"“{username}” cannot be a username, because it could not be a folder of the inbox.")
    bare = User.objects.filter(username=username, last_name="", email="", password="!").first()  # left by a restore
    if not bare and User.objects.filter(username__iexact=username).exists():
        raise ValidationError(f"There is already a user {username}.")
    given, _, surname = name.strip().rpartition(" ")
    user = User(username=username, first_name=given, last_name=surname, email=email, is_staff=role != ADVISOR)
    if bare:
        user.pk, user._state.adding = bare.pk, False
    user.set_password(password)
    user.full_clean()
    user.save()
    user.groups.add(Group.objects.get_or_create(name=role)[0])
    return user
