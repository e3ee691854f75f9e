"""`remy reread` reads old sources again."""

from argparse import ArgumentTypeError
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.utils import timezone

from remy.jobs.runner import reread_now
from remy.management.base import UserCommand
from remy.management.commands.refresh import require_advisor, show_run

EARLIEST = date(1970, 1, 1)


def past_day(text: str) -> date:
    """Parse a day from which there can be something to read."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("write the day as YYYY-MM-DD") from None
    if not EARLIEST <= day <= timezone.localdate():
        raise ArgumentTypeError(f"give a day from {EARLIEST} to today")
    return day


class Command(UserCommand):
    help = "Reads an advisor's old sources again with today's reader, and adds only what was missed."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--since", required=True, type=past_day, metavar="DAY", help="the first day, as YYYY-MM-DD")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        require_advisor(user)
        show_run(self, reread_now(user, options["since"], say=self.progress), findings=[])
