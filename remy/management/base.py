"""What Remy's commands share: `--json`, `--user`, and exit status 1 for a refusal."""

import json
import sys
import time
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from memory.access import Refused
from memory.check.matching import ReaderUnavailable
from policies.loading import record_rulebook


class RemyCommand(BaseCommand):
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
    _last_progress = ("", 0.0)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")

    def execute(self, *args: Any, **options: Any) -> None:
        self.as_json = bool(options.get("json"))
        try:
            super().execute(*args, **options)
        except (Refused, ReaderUnavailable) as refusal:
            self.show({"error": str(refusal)}, [])
            raise CommandError(refusal) from None

    def show(self, data: object, lines: list[str]) -> None:
        for line in [json.dumps(data, indent=1)] if self.as_json else lines:
            # A client's text must not drive the terminal.
            self.stdout.write(line if self.as_json else "".join(c if c.isprintable() else " " for c in line))

    def progress(self, message: str) -> None:
        """Each new step at once, and a step's count every two seconds."""
        step, now = "".join(c for c in message if not c.isdigit()), time.monotonic()
        if not self.as_json and (step != self._last_progress[0] or now - self._last_progress[1] > 2):
            print(f"{message}…", file=sys.stderr, flush=True)
            self._last_progress = step, now


def user_named(username: str) -> User:
    if not (found := User.objects.filter(username=username, is_active=True).first()):
        raise Refused(f"There is no user {username}.")
    return found


class UserCommand(RemyCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--user", required=True, help="act with this user's rights")

    def handle(self, *args: Any, user: str, **options: Any) -> None:
        acting_user = user_named(user)
        record_rulebook()
        self.handle_as(acting_user, options)

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        raise NotImplementedError
