"""`remy link` binds a user to a mailbox or a sign-in account."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from memory.access import Refused
from remy.accounts.oidc.accounts import link
from remy.accounts.people import change_person
from remy.configuration.descriptions import roles_given_to
from remy.configuration.versions import COMMAND_LINE
from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "Binds a user to their mailbox, or to their account at the sign-in provider."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")
        parser.add_argument("--email", help="the address of their mailbox")
        parser.add_argument("--subject", help="the provider's id of their account, which Remy shows them at sign-in")

    def handle(self, *args: Any, username: str, email: str | None, subject: str | None, **options: Any) -> None:
        if not (email or subject):
            raise CommandError("Give --email, --subject or both.", returncode=2)
        user = User.objects.filter(username=username).first()
        if user is None:
            raise Refused(f"There is no user {username}.")
        lines = []
        with transaction.atomic():
            if email:
                try:
                    roles = roles_given_to(user)
                    change_person(user, name=user.get_full_name(), email=email, roles=roles, by=COMMAND_LINE)
                except ValidationError as error:
                    raise Refused(" ".join(error.messages)) from None
                lines.append(f"The mailbox of {username} is {email}.")
            if subject:
                link(user, subject, by=COMMAND_LINE)
                lines.append(f"{username} signs in as the subject {subject}.")
        self.show({"username": username, "email": user.email}, lines)
