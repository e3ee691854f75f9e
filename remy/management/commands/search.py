"""`remy search` searches clients and facts."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.queries.search import search_as
from policies.loading import rulebook
from remy.api.fact_and_card_json import fact_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Searches the user's clients and their facts."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("text", metavar="TEXT")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        found = search_as(user, options["text"])
        schema = rulebook().schema
        data = {
            "clients": [{"id": client.id, "name": client.name} for client in found.clients],
            "facts": [fact_json(hit.fact, hit.client, schema) for hit in found.hits],
            "more": found.more,
        }
        lines = [f"{client.id}  {client.name}" for client in found.clients]
        lines += [f"{hit.client.id}  {hit.fact.id}  {hit.fact.field}: {hit.fact}" for hit in found.hits]
        if found.more:
            lines.append("There are more: add a word.")
        self.show(data, lines or ["Nothing found."])
