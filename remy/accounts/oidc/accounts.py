"""Turns the provider's verified claims into a user and their roles."""

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.db import transaction

from memory.access import ADVISOR, Refused
from remy.accounts.oidc.groups import explain_no_role, roles_of_groups
from remy.accounts.oidc.models import Identity
from remy.accounts.oidc.provider import Claims
from remy.accounts.oidc.userinfo import SUGGESTED_USERNAME
from remy.accounts.roles import add_user
from remy.api.tokens import revoke_all


def admit(claims: Claims) -> User:
    """Return the user to sign in, with the roles of their groups, or raise Refused.

    A first sign-in makes the user. One who is in no group loses their roles, even though they are refused.
    """
    groups = _groups_in(claims)
    roles = roles_of_groups(groups)
    with transaction.atomic():
        identity = Identity.objects.filter(issuer=claims["iss"], subject=claims["sub"]).first()
        if roles and not identity:
            identity = _create_identity(claims, min(roles))
        if identity:
            _replace_roles(identity.user, roles)
    if not (identity and roles):
        raise Refused(explain_no_role(groups))
    if not identity.user.is_active:
        raise Refused("Your account in Remy is deactivated.")
    return identity.user


def _groups_in(claims: Claims) -> list[str]:
    """Return the groups in the claims. A single one may come without a list."""
    groups = claims.get(settings.REMY_OIDC_GROUPS_CLAIM)
    if not isinstance(groups, list):
        groups = [groups]
    return [group for group in groups if isinstance(group, str)]


@transaction.atomic
def link(user: User, subject: str) -> None:
    """Bind the user to an account at the provider, on the word of whoever runs Remy."""
    if not settings.REMY_OIDC_ISSUER:
        raise Refused("REMY_OIDC_ISSUER is not set.")
    account = {"issuer": settings.REMY_OIDC_ISSUER, "subject": subject}
    taken = Identity.objects.filter(**account).exclude(user=user).first()
    if taken and taken.is_confirmed:
        raise Refused(f"That account at the provider is already the user {taken.user}.")
    if taken:  # their first sign-in has made a user under another name, which now has no owner
        _replace_roles(taken.user, set())
        taken.delete()
    if Identity.objects.filter(user=user).exclude(**account).exists():
        _shut_out(user)
    Identity.objects.update_or_create(account | {"is_confirmed": True}, user=user)


def _create_identity(claims: Claims, role: str) -> Identity:
    """Bind a new subject to a user. Only a claim that the bank has named can lead to one who exists."""
    is_vouched_for = bool(settings.REMY_OIDC_USERNAME_CLAIM)
    claim = settings.REMY_OIDC_USERNAME_CLAIM or SUGGESTED_USERNAME
    username = _text_of(claims, claim)
    if not username:
        raise Refused(f"The provider sent no “{claim}” to take as your username.")
    user = User.objects.filter(username__iexact=username).first()
    if user and (not is_vouched_for or Identity.objects.filter(user=user).exists()):
        raise Refused(
            f"The user {user} is not linked to your account at the provider. If it is yours, ask whoever runs Remy "
            f"to link it to the subject “{claims['sub']}”."
        )
    if not user:
        address = _text_of(claims, settings.REMY_OIDC_MAILBOX_CLAIM)
        try:
            user = add_user(username, name=_text_of(claims, "name") or username, email=address, role=role)
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
    return Identity.objects.create(user=user, issuer=claims["iss"], subject=claims["sub"], is_confirmed=is_vouched_for)


def _text_of(claims: Claims, name: str) -> str:
    """Return a claim if it is text. An email address counts only if the provider has verified it."""
    value = claims.get(name)
    is_unverified = name == "email" and claims.get("email_verified") not in (True, "true")
    if not isinstance(value, str) or is_unverified:
        return ""
    return value


def _replace_roles(user: User, roles: set[str]) -> None:
    """Give the user exactly these roles. Without any, they are shut out."""
    groups = []
    for role in roles:
        group, _ = Group.objects.get_or_create(name=role)
        groups.append(group)
    user.groups.set(groups)
    user.is_staff = bool(roles - {ADVISOR})
    user.is_superuser = False
    if not roles:
        _shut_out(user)
    user.save()


def _shut_out(user: User) -> None:
    """End the user's password, sessions and tokens."""
    user.set_unusable_password()  # which also ends their sessions
    user.save()
    revoke_all(user)
