"""`remy deactivate` shuts a user out, or lets them in again."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.access import Refused
from memory.queries.client_counts import book_size
from remy.accounts import move_book_and_cover, people
from remy.configuration.versions import COMMAND_LINE
from remy.management.base import RemyCommand, user_named


class Command(RemyCommand):
    help = "Stops a user's sign-in, sessions, tokens and runs, and can hand their clients to a colleague."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--to", metavar="COLLEAGUE", help="the advisor who takes over their clients")
        either.add_argument("--undo", action="store_true", help="make them active again")

    def handle(self, *args: Any, username: str, to: str | None, undo: bool, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if user is None:
            raise Refused(f"There is no user {username}.")
        state = "active" if undo else "deactivated"
        lines = [f"{username} is {state}."]
        moved = 0
        if undo:
            people.reactivate(user, by=COMMAND_LINE)
        elif to:
            colleague = user_named(to)
            moved = people.deactivate(user, successor=colleague, by=COMMAND_LINE)
            move_book_and_cover.finish_jobs(self.progress)
            stayed = book_size(user)
            moved = max(moved - stayed, 0)
            if stayed:
                lines.append(f"Clients who could not be moved yet: {stayed}. The worker tries again; the log says why.")
            lines.append(f"Clients who are now with {colleague.get_full_name()}: {moved}.")
            if moved:
                lines.append(move_book_and_cover.HOW_A_MOVE_HOLDS.format(former=username))
        else:
            people.deactivate(user, successor=None, by=COMMAND_LINE)
        left = people.count_unattended_clients(user)
        if left and not undo:
            lines.append(f"Clients whom nobody now looks after or screens: {left}. Compliance's queue shows them.")
            lines.append(f"To hand them over: remy deactivate {username} --to COLLEAGUE")
        self.show({"username": username, "active": undo, "handed_over": moved, "clients": left}, lines)
