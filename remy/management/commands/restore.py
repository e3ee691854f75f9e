"""`remy restore` rebuilds the database."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from remy.management.base import RemyCommand
from remy.ops.restore import restore, restore_backup


class Command(RemyCommand):
    help = "Rebuilds the database from kb/, or both from a backup. Removals, holds and handovers stay."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, nargs="?", help="an archive that `remy backup` wrote")
        parser.add_argument(
            "--words",
            action="append",
            nargs="+",
            default=[],
            metavar=("REMOVAL", "WORD"),
            help="if Remy asks for them: the id of a purge or erasure, then its further words or names, if it had any",
        )

    def handle(self, *args: Any, file: Path | None, words: list[list[str]], **options: Any) -> None:
        given = {}
        for removal_id, *its_words in words:
            given[removal_id] = its_words
        if file:
            outcome = restore_backup(file, self.progress, given)
        else:
            outcome = restore(self.progress, given)
        lines = outcome.lines()
        locked_out = User.objects.filter(password__startswith="!").count()  # Django's mark for no password
        if outcome.rebuilt and locked_out:
            lines.append(f"Users without a password: {locked_out}. Set one with: remy changepassword NAME")
        repeated = [entry._asdict() | {"at": entry.at.isoformat()} for entry in outcome.repeated]
        self.show(asdict(outcome) | {"repeated": repeated}, lines)
        if outcome.problems:
            sys.exit(1)
