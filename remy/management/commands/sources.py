import sys
from typing import Any

from django.core.management.base import CommandParser

from memory.access import Refused
from remy.management.base import RemyCommand
from remy.models import Connection
from remy.sources.connectors.setup import try_out


class Command(RemyCommand):
    help = "Lists the live sources, tries them out, or removes one."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--test", action="store_true", help="connect to each")
        parser.add_argument("--remove", type=int, metavar="ID", help="what was read from it stays")

    def handle(self, *args: Any, test: bool, remove: int | None, **options: Any) -> None:
        if remove is not None and not Connection.objects.filter(pk=remove).delete()[0]:
            raise Refused(f"There is no source {remove}.")
        listed, lines = [], []
        for one in Connection.objects.select_related("advisor").order_by("pk"):
            works, detail = try_out(one) if test else (None, "")
            user = one.advisor and one.advisor.get_username()
            values = {"id": one.pk, "kind": one.kind, "url": one.url, "user": user, "paused": one.paused}
            listed.append(values | {"works": works, "detail": detail})
            lines.append(f"{one.pk}  {one.kind}  {one.url}  {user or 'everyone'}{', paused' * one.paused}  {detail}")
        self.show(listed, lines or ["There is no live source."])
        if any(one["works"] is False for one in listed):
            sys.exit(1)
