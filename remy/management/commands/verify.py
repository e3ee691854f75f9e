import sys
from typing import Any

from django.core.management.base import CommandParser

from memory import service
from memory.models import Client
from policies.loading import record_rulebook
from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "Checks the policies, and every client's files, versions and log chain."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--repair", action="store_true", help="set changed files aside and write them again")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        found = [("policies", problem, False) for problem in record_rulebook().problems]
        found += service.verify(repair=repair)
        sound, aside = all(repaired for *_, repaired in found), service.files_set_aside()
        lines = [f"{where}: {problem}{' (repaired)' if repaired else ''}" for where, problem, repaired in found]
        lines += [f"Set aside, because Remy did not write it: {path}" for path in aside]
        lines.append(f"Checked {Client.objects.count()} clients: {'all is well' if sound else 'something is wrong'}.")
        problems = [dict(zip(("where", "problem", "repaired"), problem, strict=True)) for problem in found]
        self.show({"ok": sound, "problems": problems, "set_aside": [str(path) for path in aside]}, lines)
        if not sound:
            sys.exit(1)
