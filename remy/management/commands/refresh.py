"""`remy refresh` runs an advisor's refresh. `remy monitor` and `remy reread` share how it prints a run."""

import sys
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.access import ADVISOR, Refused, note_read, roles_of
from memory.models import Job, Run, Setback
from memory.reading.language_model.usage_counts import (
    COMPARING_CALLS,
    OTHER_CALLS,
    READING_CALLS,
    TOKENS_RECEIVED,
    TOKENS_SENT,
)
from remy.jobs.runner import run_now
from remy.management.base import RemyCommand, UserCommand


class Command(UserCommand):
    help = "Runs an advisor's refresh now: syncs the core systems and mines what is new."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--accept-exports", action="store_true", help="accept exports and lists that are older or much shorter"
        )
        parser.add_argument(
            "--retry", action="store_true", help="send the language model the items that rest after repeated failures"
        )

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        job = options.get("job", Job.REFRESH)
        require_advisor(user)
        if options["retry"]:
            Setback.objects.filter(advisor=user).delete()
        findings: list[dict[str, str]] = []

        def tell(client: str, text: str) -> None:
            findings.append({"client": client, "text": text})

        run = run_now(user, job, say=self.progress, tell=tell, accept_exports=options["accept_exports"])
        note_read(user, f"{job} monitor", (finding["client"] for finding in findings))
        show_run(self, run, findings=findings)


def require_advisor(user: User) -> None:
    """Refuse a user who has no book to run over."""
    if ADVISOR not in roles_of(user):
        raise Refused(f"{user} is not an advisor.")


def show_run(command: RemyCommand, run: Run, *, findings: list[dict[str, str]]) -> None:
    """Print how a run went, and exit with status 1 unless it was complete."""
    lines = [f"{source['name']:10} {source['status']:12} {source['detail']}".rstrip() for source in run.sources]
    lines += [f"{finding['client']}  {finding['text']}" for finding in findings]
    lines.append(f"Items read: {run.items_read}. New questions: {run.tally.get('ask advisor', 0)}.")
    headings = (READING_CALLS, COMPARING_CALLS, OTHER_CALLS, TOKENS_SENT, TOKENS_RECEIVED)
    usage = [f"{heading}: {run.tally[heading]:,}" for heading in headings if heading in run.tally]
    if usage:
        lines.append(f"Language model, {'; '.join(usage)}.")
    data = {"state": run.state, "items_read": run.items_read, "sources": run.sources, "tally": run.tally}
    command.show(data | {"findings": findings}, lines)
    if run.state != Run.State.COMPLETE:
        sys.exit(1)
