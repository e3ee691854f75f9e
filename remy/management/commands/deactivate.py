from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.access import Refused
from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "Stops a user's sign-in, sessions, tokens and runs. Their clients stay with them until they are moved."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")
        parser.add_argument("--undo", action="store_true", help="make them active again")

    def handle(self, *args: Any, username: str, undo: bool, **options: Any) -> None:
        if not User.objects.filter(username=username).update(is_active=undo):
            raise Refused(f"There is no user {username}.")
        self.show({"username": username, "active": undo}, [f"{username} is {'active' if undo else 'deactivated'}."])
