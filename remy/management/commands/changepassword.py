"""`remy changepassword` is Django's own command, with a record of the change."""

from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from remy.configuration.versions import COMMAND_LINE, record
from remy.models import ConfigChange


class Command(changepassword.Command):
    help = "Sets a user's password."

    def handle(self, *args: Any, **options: Any) -> str | None:
        outcome = super().handle(*args, **options)
        username = options["username"] or getuser()
        record(
            ConfigChange.Kind.PERSON, username, f"Set the password of {username}", by=COMMAND_LINE, concerns=[username]
        )
        return outcome
