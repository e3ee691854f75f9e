"""`remy demo` builds and serves the demo bank."""

from typing import Any

from django.core.management.base import CommandParser

from remy.demo.build import PASSWORD, PEOPLE, open_demo
from remy.management.base import RemyCommand
from remy.management.commands.serve import serve


class Command(RemyCommand):
    help = "Sets up a demo bank, runs its nights and serves it. Without REMY_HOME it lives in ~/.remy-demo."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        open_demo(self.progress)
        accounts = ", ".join(f"{username} ({role})" for username, _, role in PEOPLE)
        self.stdout.write(f"Sign in as {accounts}. The password is “{PASSWORD}”.")
        serve("127.0.0.1", port)
