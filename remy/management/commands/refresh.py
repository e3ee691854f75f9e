import sys
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.access import ADVISOR, Refused, roles_of
from memory.models import Run
from remy.jobs.runs import execute
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Runs an advisor's refresh now: syncs the core exports and mines the inbox."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--accept-exports", action="store_true", help="sync exports that are older or much shorter")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        if ADVISOR not in roles_of(user):
            raise Refused(f"{user} is not an advisor.")
        run = execute(Run.objects.create(advisor=user), self.progress, accept_exports=options["accept_exports"])
        lines = [f"{source['name']:10} {source['status']:12} {source['detail']}".rstrip() for source in run.sources]
        lines.append(f"Items read: {run.items_read}. New questions: {run.tally.get('ask advisor', 0)}.")
        self.show({"items_read": run.items_read, "sources": run.sources, "tally": run.tally}, lines)
        if run.state != Run.State.COMPLETE:
            sys.exit(1)
