"""`remy identify` says which person a stopped id means."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from memory.check.same_person_behind_id import Identity
from remy.jobs.core_sync.identify import ANOTHER, SAME, Doubt, doubt_about, settle
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Shows an id whose person seems to have changed in the client master, or says which person it is."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--client", required=True, help="the id in the client master")
        parser.add_argument(
            "--as",
            dest="answer",
            choices=[SAME, ANOTHER],
            help="same: the memory goes on. another: it is archived, and the new person gets an empty one",
        )

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        doubt = doubt_about(user, options["client"])
        if options["answer"]:
            outcome = settle(user, doubt, options["answer"])
            client_id = doubt.new_id if options["answer"] == ANOTHER else doubt.record.client_id
            self.show({"client": client_id}, [outcome])
        else:
            self._show_doubt(doubt)

    def _show_doubt(self, doubt: Doubt) -> None:
        """Print the two people whom the id may mean, and the answers that this user can give."""
        if doubt.on_file:
            on_file = _in_words(doubt.on_file)
            options = [SAME, ANOTHER]
        else:
            on_file = "a client who was erased" if doubt.is_erased else "a colleague's client"
            options = [ANOTHER]
        listed = _in_words(doubt.listed)
        answers = " or ".join(f"--as {option}" for option in options)
        lines = [f"On file:        {on_file}", f"Client master:  {listed}", f"Answer with {answers}."]
        self.show({"client": doubt.core_id, "on_file": on_file, "listed": listed, "options": options}, lines)


def _in_words(person: Identity) -> str:
    """Return a person's name, with the birth date and address where they are known."""
    born = f"born {person.born}" if person.born else ""
    return ", ".join(filter(None, [person.name, born, person.email]))
