"""`remy adduser` adds a user."""

import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser

from memory.access import ADVISOR, ROLES, Refused
from remy.accounts.people import add_person
from remy.configuration.versions import COMMAND_LINE
from remy.management.base import RemyCommand
from remy.sources.inbox import inbox_of


class Command(RemyCommand):
    help = "Adds a user. At a terminal it asks for a password; otherwise set one later with `remy changepassword`."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")
        parser.add_argument("--name", required=True, help="the full name, as it stands in mail and transcripts")
        parser.add_argument("--email", required=True)
        parser.add_argument("--role", choices=ROLES, default=ADVISOR)

    def handle(self, *args: Any, username: str, name: str, email: str, role: str, **options: Any) -> None:
        password = ""
        if sys.stdin.isatty() and not self.as_json:
            password = getpass("Password (empty for none yet): ")
        try:
            if password:
                validate_password(password)
            user = add_person(
                username, name=name, email=email, roles=[role], password=password or None, by=COMMAND_LINE
            )
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
        lines = [f"Added {username} as {role}."]
        if role == ADVISOR:
            lines.append(f"Their mail, calendars and documents go in {inbox_of(user)}")
        if not password:
            lines.append(f"To let them sign in: remy changepassword {username}")
        self.show({"username": username, "role": role}, lines)
