"""`remy handover` moves a client to a colleague."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory import service
from remy.management.base import UserCommand, user_named


class Command(UserCommand):
    help = "Moves a client to a colleague, with history and open cards."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--client", required=True)
        parser.add_argument("--to", required=True, help="the colleague's username")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        colleague = user_named(options["to"])
        service.hand_over(user, options["client"], colleague)
        self.show({"advisor": options["to"]}, [f"{options['client']} is now with {colleague.get_full_name()}."])
