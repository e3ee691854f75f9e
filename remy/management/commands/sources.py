"""`remy sources` lists, tests or removes live sources."""

import sys
from typing import Any

from django.core.management.base import CommandParser

from memory.access import Refused
from remy.configuration.versions import COMMAND_LINE
from remy.management.base import RemyCommand
from remy.models import Connection
from remy.sources.connectors.add_and_test import disconnect, try_out


class Command(RemyCommand):
    help = "Lists the live sources, tries them out, or removes one."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--test", action="store_true", help="connect to each")
        parser.add_argument("--remove", type=int, metavar="ID", help="what was read from it stays")

    def handle(self, *args: Any, test: bool, remove: int | None, **options: Any) -> None:
        if remove is not None:
            unwanted = Connection.objects.filter(pk=remove).first()
            if unwanted is None:
                raise Refused(f"There is no source {remove}.")
            disconnect(unwanted, by=COMMAND_LINE)
        sources = []
        for connection in Connection.objects.select_related("advisor").order_by("pk"):
            source = _as_json(connection)
            if test:
                source["works"], source["detail"] = try_out(connection)
            sources.append(source)
        lines = [_as_line(source) for source in sources]
        self.show(sources, lines or ["There is no live source."])
        if any(source["works"] is False for source in sources):
            sys.exit(1)


def _as_json(connection: Connection) -> dict[str, Any]:
    """Describe a source that has not been tried out."""
    return {
        "id": connection.pk,
        "kind": connection.kind,
        "url": connection.url,
        "user": connection.advisor and connection.advisor.get_username(),
        "paused": connection.paused,
        "works": None,
        "detail": "",
    }


def _as_line(source: dict[str, Any]) -> str:
    owner = source["user"] or "everyone"
    if source["paused"]:
        owner += ", paused"
    return f"{source['id']}  {source['kind']}  {source['url']}  {owner}  {source['detail']}"
