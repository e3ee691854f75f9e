"""Holds what Remy's commands share: `--json`, `--user`, and exit status 1 for a refusal."""

import json
import sys
import time
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from memory.access import Refused
from memory.check.judge import ReaderUnavailable
from policies.loading import record_rulebook
from remy.models.daily_counts import count_model_calls

SECONDS_BETWEEN_COUNTS = 2  # of one step's progress


class RemyCommand(BaseCommand):
    """Runs a command that prints either lines or one JSON value."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
        "--verbosity",
    }
    as_json = False
    _last_step = ""
    _last_printed_at = 0.0

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")

    def execute(self, *args: Any, **options: Any) -> None:
        """Run the command, and turn a refusal into a message and exit status 1."""
        self.as_json = bool(options.get("json"))
        try:
            super().execute(*args, **options)
        except (Refused, ReaderUnavailable) as refusal:
            self.show({"error": str(refusal)}, [])
            raise CommandError(refusal) from None
        finally:
            count_model_calls()

    def show(self, data: object, lines: list[str]) -> None:
        """Print the data if `--json` was given, and otherwise the lines."""
        if self.as_json:
            self.stdout.write(json.dumps(data, indent=1))
            return
        for line in lines:
            self.stdout.write(_without_control_characters(line))

    def progress(self, message: str) -> None:
        """Print a new step at once, and a message that differs from the last only in its digits now and then."""
        if self.as_json:
            return
        step = "".join(character for character in message if not character.isdigit())
        now = time.monotonic()
        if step != self._last_step or now - self._last_printed_at > SECONDS_BETWEEN_COUNTS:
            print(f"{message}…", file=sys.stderr, flush=True)
            self._last_step = step
            self._last_printed_at = now


def _without_control_characters(line: str) -> str:
    """Put a space in place of each unprintable character, so that a client's text cannot drive the terminal."""
    for character in set(line):
        if not character.isprintable():
            line = line.replace(character, " ")
    return line


def user_named(username: str) -> User:
    """Return the active user with this name, or refuse."""
    user = User.objects.filter(username=username, is_active=True).first()
    if user is None:
        raise Refused(f"There is no user {username}.")
    return user


class UserCommand(RemyCommand):
    """Runs a command with the rights of the user whom `--user` names."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--user", required=True, help="act with this user's rights")

    def handle(self, *args: Any, user: str, **options: Any) -> None:
        acting_user = user_named(user)
        record_rulebook()
        self.handle_as(acting_user, options)

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        """Do the command's work as this user."""
        raise NotImplementedError
