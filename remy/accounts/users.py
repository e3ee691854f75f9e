"""Adds a user, and sets their name, roles and email address.

The four roles are Django groups. `memory.access` says whose clients each may see.
"""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest

from memory.access import ADVISOR, advisors, roles_of
from remy.accounts.oidc.models import Identity
from remy.api.tokens import revoke_all
from remy.configuration.descriptions import roles_given_to
from remy.configuration.notices import notices_for
from remy.configuration.versions import COMMAND_LINE, Author, versioned
from remy.models import Position

# A username is the name of a folder in the inbox, beside these.
RESERVED_USERNAMES = ("core", "lists")


def context(request: HttpRequest) -> dict[str, Any]:
    """Give every template the user's roles, and the changes to their access that they have not seen."""
    if not hasattr(request, "user"):
        return {}
    if not isinstance(request.user, User):
        return {"roles": set()}
    return {"roles": roles_of(request.user), "own_changes": notices_for(request.user)}


def add_user(
    username: str,
    *,
    name: str,
    email: str,
    role: str | Collection[str],
    password: str | None = None,
    by: Author = COMMAND_LINE,
    note: str = "",
) -> User:
    """Add a user with one role or several, or raise ValidationError. Without a password, they cannot sign in by one."""
    if username.lower() in RESERVED_USERNAMES or not username[:1].isalnum():
        raise ValidationError(f"“{username}” cannot be a username, because it could not be a folder of the inbox.")
    # A restore leaves a user with only a username, whom this one completes.
    user = User.objects.filter(username=username, last_name="", email="", password="!").first()
    if not user and User.objects.filter(username__iexact=username).exists():
        raise ValidationError(f"There is already a user {username}.")
    roles = {role} if isinstance(role, str) else set(role)
    if user:
        roles.update(roles_given_to(user))
    else:
        user = User(username=username)
    with versioned(user, by=by, note=note):
        set_name(user, name)
        user.email = email
        _require_unique_address(user)
        user.set_password(password)
        _validate(user)
        user.save()
        set_roles(user, roles)
    return user


def username_from(address: str) -> str:
    """Return the username of someone who has chosen none: what stands before the @ of their mail address."""
    return address.partition("@")[0].lower()


def set_name(user: User, name: str) -> None:
    """Part a full name into the user's two fields. The caller saves them."""
    user.first_name, _, user.last_name = name.strip().rpartition(" ")


def set_roles(user: User, roles: Collection[str]) -> None:
    """Give the user exactly these roles. Without any, they are shut out."""
    groups = []
    for role in roles:
        group, _ = Group.objects.get_or_create(name=role)
        groups.append(group)
    user.groups.set(groups)
    user.is_staff = bool(set(roles) - {ADVISOR})
    user.is_superuser = False
    user.save(update_fields=["is_staff", "is_superuser"])
    if not roles:
        shut_out(user)


def shut_out(user: User) -> None:
    """End the user's password, sessions and tokens."""
    user.set_unusable_password()  # which also ends their sessions
    user.save(update_fields=["password"])
    revoke_all(user)


@transaction.atomic
def set_address(user: User, email: str) -> None:
    """Bind a mailbox to the user. A source that serves every advisor then reads it from the start."""
    if email.lower() != user.email.lower():
        Position.objects.filter(advisor=user, connection__advisor=None).delete()
    user.email = email
    _require_unique_address(user)
    _validate(user)
    user.save(update_fields=["email"])


def mailbox_of(user: User) -> str:
    """Return the address whose mailbox is read for the user, or nothing if it could be a colleague's."""
    if _others_at_address(user):
        return ""
    return user.email


def accounts_to_mend() -> list[str]:
    """Return a sentence on each advisor whose mailbox or clients cannot be told to be theirs."""
    problems = []
    unconfirmed = set(Identity.objects.filter(is_confirmed=False).values_list("user", flat=True))
    for advisor in advisors().order_by("username"):
        others = _others_at_address(advisor)
        if advisor.pk in unconfirmed:
            problems.append(f"{advisor} has signed in, and gets no client until `remy link` confirms the account.")
        elif not advisor.email:
            problems.append(f"{advisor} has no address. Give one with `remy link`.")
        elif others:
            problems.append(f"{advisor} has the address of {others[0]}. Change one with `remy link`.")
    return problems


def _validate(user: User) -> None:
    """Apply Django's rules for a user, but allow the apostrophe of a name such as o'brien."""
    User._meta.get_field("username").run_validators(user.username.replace("'", "_"))
    user.full_clean(exclude=["username"])


def _require_unique_address(user: User) -> None:
    others = _others_at_address(user)
    if others:
        raise ValidationError(f"{user.email} is already the address of {others[0]}.")


def _others_at_address(user: User) -> list[User]:
    if not user.email:
        return []
    return list(User.objects.filter(email__iexact=user.email).exclude(pk=user.pk))


def require_advisor(user: User) -> None:
    """Answer 403 to a user who is no advisor."""
    if ADVISOR not in roles_of(user):
        raise PermissionDenied
