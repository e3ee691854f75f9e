"""`remy connect` adds a live source."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser

from memory.access import Refused
from remy.management.base import RemyCommand, user_named
from remy.sources.connectors.add_and_test import connect
from remy.sources.connectors.kinds import KINDS


class Command(RemyCommand):
    help = "Adds a live source. It calls nobody: `remy sources --test` tries it out."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("kind", choices=KINDS)
        parser.add_argument("url")
        parser.add_argument("--user", help="the advisor whose mailbox it is")
        parser.add_argument("--secret-env", required=True, metavar="NAME", help="the variable that holds the secret")

    def handle(self, *args: Any, kind: str, url: str, user: str | None, secret_env: str, **options: Any) -> None:
        advisor = user_named(user) if user else None
        try:
            connection = connect(kind, url, advisor, secret_env)
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
        lines = [f"Added {connection}. Each run reads its secret from {secret_env}. To try it: remy sources --test"]
        self.show({"id": connection.pk, "kind": kind}, lines)
