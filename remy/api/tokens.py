"""Issuing, checking and revoking tokens. Only a digest of each is kept."""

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
USUAL_DAYS, MOST_DAYS, LONGEST_NAME = 90, 365, 60


class BadToken(Refused):
    def __init__(self) -> None:
        super().__init__("The token is missing, unknown, expired or revoked.")


@dataclass(frozen=True)
class Caller:
    user: User
    token: Token
    channel: Channel


def issue(user: User, name: str, days: int = USUAL_DAYS) -> tuple[Token, str]:
    """The token and its secret, which cannot be had again."""
    if not (0 < len(name := name.strip()) <= LONGEST_NAME and name.isprintable()):
        raise Refused(f"A token needs a name of at most {LONGEST_NAME} characters.")
    if not 0 < days <= MOST_DAYS:
        raise Refused(f"A token lasts from 1 to {MOST_DAYS} days.")
    secret, expiry = PREFIX + secrets.token_urlsafe(32), timezone.now() + timedelta(days)
    return Token.objects.create(user=user, name=name, digest=_digest(secret), expires_at=expiry), secret


def tokens_of(user: User) -> QuerySet[Token]:
    return Token.objects.filter(user=user).order_by("-created_at")


def revoke(user: User, token_id: str) -> None:
    if not (named := tokens_of(user).filter(pk=token_id)).exists():
        raise NotFound(f"{user} has no such token.")  # what was typed may be the secret
    named.filter(revoked_at=None).update(revoked_at=timezone.now())


def revoke_all(user: User) -> None:
    tokens_of(user).filter(revoked_at=None).update(revoked_at=timezone.now())


def authenticate(secret: str, channel: Channel) -> Caller:
    """A user who is deactivated, or has no role left, has no working token."""
    token = Token.objects.select_related("user").filter(digest=_digest(secret)).first()
    if not (token and token.state == "active" and roles_of(token.user)):
        raise BadToken
    Token.objects.filter(pk=token.pk).update(used_at=timezone.now())
    return Caller(token.user, token, channel)


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so they need neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
