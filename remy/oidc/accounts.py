"""From verified claims to a user and their roles."""

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.db import transaction

from memory.access import ADVISOR, ROLES, Refused
from remy.api.tokens import revoke_all
from remy.oidc.models import Identity
from remy.oidc.provider import Claims
from remy.roles import add_user


def admit(claims: Claims) -> User:
    roles, who = roles_in(claims), {"issuer": claims["iss"], "subject": claims["sub"]}
    with transaction.atomic():
        identity = Identity.objects.filter(**who).first()
        if roles and not identity:
            identity = Identity.objects.create(user=_unclaimed_user(claims, min(roles)), **who)
        if identity:
            _replace_roles(identity.user, roles)
    if not (identity and roles):
        raise Refused("You are in no group that may use Remy.")
    if not identity.user.is_active:
        raise Refused("Your account in Remy is deactivated.")
    return identity.user


def roles_in(claims: Claims) -> set[str]:
    pairs = [entry.rpartition("=") for entry in settings.REMY_OIDC_GROUPS]
    if not pairs or any(not group or role.strip() not in ROLES for group, _, role in pairs):
        raise Refused(f"REMY_OIDC_GROUPS must list GROUP=ROLE, with roles among {', '.join(ROLES)}.")
    groups = claims.get(settings.REMY_OIDC_GROUPS_CLAIM)
    groups = groups if isinstance(groups, list) else [groups]
    return {role.strip() for group, _, role in pairs if group.strip() in groups}


def _unclaimed_user(claims: Claims, role: str) -> User:
    username = claims.get(settings.REMY_OIDC_USERNAME_CLAIM)
    if not (username and isinstance(username, str)):
        raise Refused(f"The provider sent no “{settings.REMY_OIDC_USERNAME_CLAIM}” to take as your username.")
    if user := User.objects.filter(username__iexact=username).first():
        if Identity.objects.filter(user=user).exists():
            raise Refused(f"The user {username} belongs to another account at the provider.")
        return user
    try:
        return add_user(username, name=str(claims.get("name") or username), email=claims.get("email") or "", role=role)
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from None


def _replace_roles(user: User, roles: set[str]) -> None:
    user.groups.set([Group.objects.get_or_create(name=role)[0] for role in roles])
    user.is_staff, user.is_superuser = bool(roles - {ADVISOR}), False
    if not roles:
        user.set_unusable_password()  # which also ends their sessions
        revoke_all(user)
    user.save()
