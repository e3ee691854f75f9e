"""`remy undo` undoes an answer."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from cards.save_answer import undo_answer
from memory import service
from memory.access import NotFound
from memory.queries.facts import holder_of
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Undoes the answer to a card, or takes back a fact that was saved without asking."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("id", metavar="CARD_OR_FACT")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        key = options["id"]
        try:
            undo_answer(user, key)
        except NotFound:  # the id is not a card's, so it may be a fact's
            service.take_back(user, holder_of(user, key), key)
        self.show({"undone": key}, ["Undone."])
