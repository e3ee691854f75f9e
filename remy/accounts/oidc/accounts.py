"""Turns the provider's verified claims into a user and their roles."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import ValidationError
from django.db import transaction

from memory.access import ADMIN, Refused
from remy.accounts.invitations import redeem
from remy.accounts.oidc.groups import explain_no_role, roles_of_groups
from remy.accounts.oidc.models import Identity
from remy.accounts.oidc.provider import Claims
from remy.accounts.oidc.userinfo import SUGGESTED_USERNAME
from remy.accounts.people import admins, has_another_admin
from remy.accounts.users import add_user, set_roles, shut_out
from remy.configuration.versions import SIGN_ON, Author, record, versioned
from remy.models import ConfigChange, Invitation


def admit(claims: Claims, invitation: Invitation | None, signed_in: User | AnonymousUser) -> User:
    """Return the user to sign in, with the roles of their groups, or raise Refused.

    A first sign-in makes the user, or binds the one whose invitation was opened. One who is in no group loses their
    roles, even though they are refused.
    """
    groups = _groups_in(claims)
    roles = roles_of_groups(groups)
    with transaction.atomic():
        if roles and invitation:
            invited = redeem(invitation, signed_in=signed_in)
            link(invited, claims["sub"], by=invited)
        identity = Identity.objects.filter(issuer=claims["iss"], subject=claims["sub"]).first()
        if roles and not identity:
            identity = _create_identity(claims, roles)
        if identity:
            _give_roles(identity.user, roles)
    if not (identity and roles):
        raise Refused(explain_no_role(groups))
    if not identity.user.is_active:
        raise Refused("Your account in Remy is deactivated.")
    return identity.user


def _give_roles(user: User, roles: set[str]) -> None:
    """Give the user the roles of their groups. The last admin stays one for as long as they may sign in at all."""
    would_lose_admin = roles and ADMIN not in roles and admins().filter(pk=user.pk).exists()
    if would_lose_admin and not has_another_admin(user):
        roles = roles | {ADMIN}
        summary = f"Left {user} the role of admin, as the last one"
        note = "Their groups no longer give it. It ends at their first sign-in after there is another admin."
        record(ConfigChange.Kind.PERSON, user.username, summary, by=SIGN_ON, note=note, concerns=[user])
    with versioned(user, by=SIGN_ON):
        set_roles(user, roles)


def _groups_in(claims: Claims) -> list[str]:
    """Return the groups in the claims. A single one may come without a list."""
    groups = claims.get(settings.REMY_OIDC_GROUPS_CLAIM)
    if not isinstance(groups, list):
        groups = [groups]
    return [group for group in groups if isinstance(group, str)]


@transaction.atomic
def link(user: User, subject: str, *, by: Author) -> None:
    """Bind the user to an account at the provider, on the word of whoever runs Remy or of an admin's link."""
    if not settings.REMY_OIDC_ISSUER:
        raise Refused("REMY_OIDC_ISSUER is not set.")
    account = {"issuer": settings.REMY_OIDC_ISSUER, "subject": subject}
    taken = Identity.objects.filter(**account).exclude(user=user).first()
    if taken and taken.is_confirmed:
        raise Refused(f"That account at the provider is already the user {taken.user}.")
    if taken:  # their first sign-in has made a user under another name, which now has no owner
        with versioned(taken.user, by=by):
            set_roles(taken.user, set())
            taken.delete()
    with versioned(user, by=by):
        if Identity.objects.filter(user=user).exclude(**account).exists():
            shut_out(user)
        Identity.objects.update_or_create(account | {"is_confirmed": True}, user=user)


def _create_identity(claims: Claims, roles: set[str]) -> Identity:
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
        name = _text_of(claims, "name") or username
        try:
            user = add_user(username, name=name, email=address, role=roles, by=SIGN_ON)
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
    identity = Identity(user=user, issuer=claims["iss"], subject=claims["sub"], is_confirmed=is_vouched_for)
    with versioned(user, by=SIGN_ON):
        identity.save()
    return identity


def _text_of(claims: Claims, name: str) -> str:
    """Return a claim if it is text. An email address counts only if the provider has verified it."""
    value = claims.get(name)
    is_unverified = name == "email" and claims.get("email_verified") not in (True, "true")
    if not isinstance(value, str) or is_unverified:
        return ""
    return value
