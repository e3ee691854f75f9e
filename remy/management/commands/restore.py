import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from remy.management.base import RemyCommand
from remy.recovery.restore import restore, restore_backup


class Command(RemyCommand):
    help = "Rebuilds the database from kb/, or both from a backup. What was purged or erased stays so."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, nargs="?", help="an archive that `remy backup` wrote")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        outcome = restore_backup(file, self.progress) if file else restore(self.progress)
        lines = [*outcome.problems, f"Rebuilt {outcome.rebuilt} of {outcome.clients} clients."]
        lines += [f"Repeated {outcome.removals_repeated} purges and erasures."] * bool(outcome.removals_repeated)
        if outcome.rebuilt and (locked_out := User.objects.filter(password__startswith="!").count()):
            lines.append(f"{locked_out} users have no password. Set one with: remy changepassword NAME")
        self.show(asdict(outcome), lines)
        if outcome.problems:
            sys.exit(1)
