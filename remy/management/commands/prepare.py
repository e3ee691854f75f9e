"""`remy prepare` only creates or migrates the data folder."""

from typing import Any

from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "Creates or migrates the data folder and the database, as every command does first, and nothing more."

    def handle(self, *args: Any, **options: Any) -> None:
        self.show({"ok": True}, [])
