"""`remy facts` lists the recorded facts."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.access import client_of, clients_of, note_read
from memory.queries.facts import facts_of
from memory.queries.who_owes_a_task import Sides
from policies.loading import rulebook
from remy.api.fact_and_card_json import fact_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Lists each recorded fact, held ones and history too."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--client", help="only this client's")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        schema = rulebook().schema
        if options["client"]:
            clients = [client_of(user, options["client"])]
        else:
            clients = list(clients_of(user).order_by("pk"))
        sides = Sides(clients)
        shown_clients = []
        data = []
        lines = []
        for client in clients:
            for fact in facts_of(client):
                shown_clients.append(client)
                data.append(fact_json(fact, client, schema, sides))
                standing = ", ".join([fact.status, *fact.caveats])
                lines.append(f"{client.id}  {fact.id}  {fact.field}: {fact} ({standing})")
        note_read(user, "facts", shown_clients)
        self.show(data, lines)
