import sys
from typing import Any

from remy.management.base import RemyCommand
from remy.ops.doctor import examine


class Command(RemyCommand):
    help = "Checks storage, database, worker, policies, model and sources."

    def handle(self, *args: Any, **options: Any) -> None:
        findings = list(examine())
        is_well = all(finding.ok for finding in findings)
        lines = [f"{name:10} {'ok' if ok else 'PROBLEM':8} {detail}" for name, ok, detail in findings]
        self.show({"ok": is_well, "checks": [finding._asdict() for finding in findings]}, lines)
        if not is_well:
            sys.exit(1)
