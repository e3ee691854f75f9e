"""`remy doctor` checks the installation."""

import sys
from typing import Any

from remy.management.base import RemyCommand
from remy.ops.doctor import examine


class Command(RemyCommand):
    help = "Checks storage, database, worker, policies, model and sources."

    def handle(self, *args: Any, **options: Any) -> None:
        findings = list(examine())
        is_well = all(finding.ok for finding in findings)
        lines = []
        for finding in findings:
            verdict = "ok" if finding.ok else "PROBLEM"
            lines.append(f"{finding.name:10} {verdict:8} {finding.detail}")
        self.show({"ok": is_well, "checks": [finding._asdict() for finding in findings]}, lines)
        if not is_well:
            sys.exit(1)
