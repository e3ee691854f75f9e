"""`remy backup` writes a backup."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from remy.management.base import RemyCommand
from remy.ops.backup import back_up
from remy.sources.run_report import counted


class Command(RemyCommand):
    help = "Writes the database and the knowledge base to one archive. Remy can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="the .tar.gz to write")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        clients = back_up(file, self.progress)
        self.show({"file": str(file), "clients": clients}, [f"Backed up {counted(clients, 'client')} to {file}."])
