"""What `refresh` and `monitor` share."""

import sys
from typing import Any

from django.contrib.auth.models import User

from memory.access import ADVISOR, Refused, note_read, roles_of
from memory.models import Run
from remy.jobs.runs import run_now
from remy.management.base import UserCommand


class RunCommand(UserCommand):
    def run(self, user: User, job: str, **options: Any) -> None:
        if ADVISOR not in roles_of(user):
            raise Refused(f"{user} is not an advisor.")
        findings: list[dict[str, str]] = []
        run = run_now(
            user,
            job,
            say=self.progress,
            tell=lambda *one: findings.append(dict(zip(("client", "text"), one, strict=True))),
            **options,
        )
        note_read(user, f"{job} monitor", (finding["client"] for finding in findings))
        lines = [f"{source['name']:10} {source['status']:12} {source['detail']}".rstrip() for source in run.sources]
        lines += [f"{finding['client']}  {finding['text']}" for finding in findings]
        lines.append(f"Items read: {run.items_read}. New questions: {run.tally.get('ask advisor', 0)}.")
        data = {"state": run.state, "items_read": run.items_read, "sources": run.sources, "tally": run.tally}
        self.show(data | {"findings": findings}, lines)
        if run.state != Run.State.COMPLETE:
            sys.exit(1)
