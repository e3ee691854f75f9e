"""`remy monitor` runs one monitor."""

from django.core.management.base import CommandParser

from memory.models import Job
from remy.management.commands import refresh


class Command(refresh.Command):
    help = "Runs one of an advisor's monitors now."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("job", choices=[job for job in Job.values if job != Job.REFRESH])
