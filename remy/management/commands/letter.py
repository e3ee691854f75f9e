"""`remy letter` drafts the letter about expiring documents."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.access import client_of
from remy.management.base import UserCommand
from remy.views.briefs_and_letters import ADDRESSED_AS, prepare_letter


class Command(UserCommand):
    help = "Drafts the letter about a client's expiring documents. It is not sent."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--client", required=True)
        parser.add_argument("--as", choices=ADDRESSED_AS, help="how to greet the client, if nothing on file tells")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        letter = prepare_letter(user, client_of(user, options["client"]), ADDRESSED_AS.get(options["as"], ""))
        data = {"checked": letter.checked, "language": letter.language, "text": letter.text}
        self.show(data, [letter.standing, "", *letter.text.split("\n")])
