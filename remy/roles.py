"""The four roles, as Django groups. None of them opens a client: see `memory.access`."""

from typing import Any

from django.contrib.auth.models import AnonymousUser, Group, Permission, User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

PERMISSIONS = {
    "advisor": [],
    "compliance": [],
    "security": [],
    "admin": ["view_schedule", "change_schedule", "view_run"],
}
# A username is the name of a folder in the inbox, beside these.
RESERVED = ("core", "lists")


def roles_of(user: User | AnonymousUser) -> set[str]:
    return set(user.groups.values_list("name", flat=True))


def context(request: HttpRequest) -> dict[str, Any]:
    return {"roles": roles_of(request.user)} if hasattr(request, "user") else {}


@transaction.atomic
def add_user(username: str, *, name: str, email: str, role: str, password: str | None = None) -> User:
    """Without a password the user cannot sign in until one is set."""
    if username.lower() in RESERVED or not username[:1].isalnum():
        raise ValidationError(f"“{username}” cannot be a username, because it could not be a folder of the inbox.")
    if User.objects.filter(username__iexact=username).exists():
        raise ValidationError(f"There is already a user {username}.")
    given, _, surname = name.strip().rpartition(" ")
    user = User(username=username, first_name=given, last_name=surname, email=email, is_staff=bool(PERMISSIONS[role]))
    user.set_password(password)
    user.full_clean()
    user.save()
    group, created = Group.objects.get_or_create(name=role)
    if created:
        ours = Permission.objects.filter(content_type__app_label__in=("remy", "memory"))
        group.permissions.set(ours.filter(codename__in=PERMISSIONS[role]))
    user.groups.add(group)
    return user
