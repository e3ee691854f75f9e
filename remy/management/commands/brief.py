"""`remy brief` prints a meeting brief."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.access import read_client
from memory.briefs.saved_context import load_brief_context
from memory.briefs.sections import compose
from policies.loading import rulebook
from remy.management.base import UserCommand
from remy.views.briefs_and_letters import prepare_brief


class Command(UserCommand):
    help = "Prints the meeting brief as Markdown, after reading the figures live."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--client", required=True)
        parser.add_argument("--id", help="print this earlier brief again, from the memory alone")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        client = read_client(user, options["client"], "brief")
        if options["id"]:
            occasion = load_brief_context(client, options["id"])
        else:
            occasion = prepare_brief(user, client)
        text = compose(client, occasion, rulebook()).markdown()
        self.show({"id": occasion.id, "live": occasion.live, "markdown": text}, text.split("\n"))
