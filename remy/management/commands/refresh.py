from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.models import Job
from remy.management.running import RunCommand


class Command(RunCommand):
    help = "Runs an advisor's refresh now: syncs the core exports and mines the inbox."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--accept-exports", action="store_true", help="sync exports that are older or much shorter")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        self.run(user, Job.REFRESH, accept_exports=options["accept_exports"])
