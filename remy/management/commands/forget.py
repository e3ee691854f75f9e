"""`remy forget` forgets a fact."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory import service
from memory.queries.facts import holder_of
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Forgets a fact and its earlier values. The change log keeps the reason."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--reason", required=True)
        parser.add_argument("fact", metavar="FACT")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        fact = options["fact"]
        service.forget(user, holder_of(user, fact), fact, reason=options["reason"], judge=Reader(rulebook()))
        self.show({"forgotten": fact}, [f"Forgot {fact}."])
