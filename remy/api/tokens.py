"""Issues, checks and revokes tokens. Only a digest of each is kept."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from memory.access import NotFound, Refused, roles_of
from remy.api.models import Token

Channel = Literal["api", "mcp"]
PREFIX = "remy_"  # for secret scanners
USUAL_DAYS = 90  # for which a token lasts
MOST_DAYS = 365
LONGEST_NAME = 60


class BadToken(Refused):
    """The token does not work. The caller is not told why."""

    def __init__(self) -> None:
        super().__init__("The token is missing, unknown, expired or revoked.")


@dataclass(frozen=True)
class Caller:
    """Who makes a call, with which token, and by which way in."""

    user: User
    token: Token
    channel: Channel


def issue(user: User, name: str, days: int = USUAL_DAYS) -> tuple[Token, str]:
    """Make a token, and return it with its secret, which cannot be had again."""
    name = name.strip()
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise Refused(f"A token needs a name of at most {LONGEST_NAME} characters.")
    if not 0 < days <= MOST_DAYS:
        raise Refused(f"A token lasts from 1 to {MOST_DAYS} days.")
    secret = PREFIX + secrets.token_urlsafe(32)
    expiry = timezone.now() + timedelta(days)
    token = Token.objects.create(user=user, name=name, digest=digest_of_secret(secret), expires_at=expiry)
    return token, secret


def tokens_of(user: User) -> QuerySet[Token]:
    """Return the user's tokens, newest first, with those that no longer work."""
    return Token.objects.filter(user=user).order_by("-created_at")


def revoke(user: User, token_id: str) -> None:
    """Revoke one of the user's tokens, unless it is revoked already."""
    matching = tokens_of(user).filter(pk=token_id)
    if not matching.exists():
        raise NotFound(f"{user} has no such token.")  # what was typed may be the secret
    matching.filter(revoked_at=None).update(revoked_at=timezone.now())


def revoke_all(user: User) -> None:
    """Revoke each of the user's tokens."""
    tokens_of(user).filter(revoked_at=None).update(revoked_at=timezone.now())


def authenticate(secret: str, channel: Channel) -> Caller:
    """Return who has this secret, and note its use, or raise BadToken.

    A user who is deactivated, or has no role left, has no working token.
    """
    token = Token.objects.select_related("user").filter(digest=digest_of_secret(secret)).first()
    if not (token and token.state == "active" and roles_of(token.user)):
        raise BadToken
    Token.objects.filter(pk=token.pk).update(used_at=timezone.now())
    return Caller(token.user, token, channel)


def digest_of_secret(secret: str) -> str:
    """Hash a secret. Its 256 random bits cannot be guessed, so they need neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
