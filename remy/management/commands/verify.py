"""`remy verify` checks the policies and every client's files."""

import sys
from typing import Any

from django.core.management.base import CommandParser

from memory import service
from memory.queries.client_counts import count_all_clients
from policies.loading import record_rulebook
from remy.management.base import RemyCommand
from remy.sources.run_report import counted


class Command(RemyCommand):
    help = "Checks the policies, and every client's files, versions and log chain."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--repair", action="store_true", help="set changed files aside and write them again")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        found = [("policies", problem, False) for problem in record_rulebook().problems]
        found += service.verify(repair=repair)
        set_aside = service.files_set_aside()
        problems = []
        lines = []
        is_sound = True
        for where, problem, is_repaired in found:
            problems.append({"where": where, "problem": problem, "repaired": is_repaired})
            if is_repaired:
                lines.append(f"{where}: {problem} (repaired)")
            else:
                lines.append(f"{where}: {problem}")
                is_sound = False
        for path in set_aside:
            lines.append(f"Set aside, because Remy did not write it: {path}")
        verdict = "all is well" if is_sound else "something is wrong"
        lines.append(f"Checked {counted(count_all_clients(), 'client')}: {verdict}.")
        self.show({"ok": is_sound, "problems": problems, "set_aside": [str(path) for path in set_aside]}, lines)
        if not is_sound:
            sys.exit(1)
