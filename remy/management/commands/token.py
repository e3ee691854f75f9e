"""`remy token` manages a user's API tokens."""

from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from remy.api.models import Token
from remy.api.tokens import USUAL_DAYS, issue, revoke, tokens_of
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Creates, lists or revokes the tokens with which tools act for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("action", choices=["create", "list", "revoke"])
        parser.add_argument("--name", help="to create: the tool that will use it")
        parser.add_argument("--days", type=int, default=USUAL_DAYS, help="to create: how long it lasts (%(default)s)")
        parser.add_argument("--id", help="to revoke: its id, as listed")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        match options:
            case {"action": "create", "name": str(name)}:
                token, secret = issue(user, name, options["days"])
                self.show(
                    _as_json(token) | {"token": secret}, [_as_line(token), "Copy it now. It is shown once:", secret]
                )
            case {"action": "revoke", "id": str(token_id)}:
                revoke(user, token_id)
                self.show({"revoked": token_id}, [f"Revoked {token_id}."])
            case {"action": "list"}:
                tokens = tokens_of(user)
                lines = [_as_line(token) for token in tokens]
                self.show([_as_json(token) for token in tokens], lines or ["No tokens."])
            case _:
                raise CommandError("create needs --name, and revoke needs --id.", returncode=2)


def _as_json(token: Token) -> dict[str, Any]:
    times = {"expires_at": token.expires_at.isoformat(), "used_at": token.used_at and token.used_at.isoformat()}
    return {"id": token.id, "name": token.name, "state": token.state, **times}


def _as_line(token: Token) -> str:
    times = f"expiry {_spell(token.expires_at)}, last use {_spell(token.used_at)}"
    return f"{token.id}  {token.name}: {token.state}, {times}"


def _spell(moment: datetime | None) -> str:
    if moment is None:
        return "never"
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}"
