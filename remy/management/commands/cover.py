"""`remy cover` lets a deputy cover an advisor's clients."""

from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from remy.accounts import move_book_and_cover
from remy.management.base import UserCommand, user_named


class Command(UserCommand):
    help = "Lets a deputy act on the user's clients, under their own name, between two dates."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--deputy", required=True)
        parser.add_argument("--from", dest="first", required=True, type=date.fromisoformat, metavar="YYYY-MM-DD")
        parser.add_argument("--until", dest="last", required=True, type=date.fromisoformat, metavar="YYYY-MM-DD")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        cover = move_book_and_cover.grant_cover(
            user, user_named(options["deputy"]), options["first"], options["last"], by=user
        )
        move_book_and_cover.finish_jobs(self.progress)
        self.show({"granted": str(cover)}, [f"Granted {cover}."])
