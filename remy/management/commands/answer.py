"""`remy answer` answers cards."""

import sys
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from cards.card import cards_to_sign, open_cards
from cards.save_answer import give_answer
from memory.access import Refused
from memory.check.judge import ReaderUnavailable
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Answers each card that it can, and names those that it refuses."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--with", dest="option", required=True, help="one of the card's options")
        parser.add_argument("--reason", default="", help="for a screening finding")
        parser.add_argument("--as", dest="person", default="", help="with confirm: whose address it is")
        parser.add_argument("cards", nargs="+", metavar="CARD")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        # As the cards stood when the command began: one answer can make a later card stale.
        seals = {card.id: card.seal for card in open_cards(user) + cards_to_sign(user)}
        answered = {}
        refused = {}
        for card_id in dict.fromkeys(options["cards"]):
            try:
                if card_id not in seals:
                    raise Refused("There is no such open card.")
                details = {"seen": seals[card_id], "reason": options["reason"], "person": options["person"]}
                result = give_answer(user, card_id, options["option"], **details)
                answered[card_id] = result.words
            except (Refused, ReaderUnavailable) as refusal:
                refused[card_id] = str(refusal)
                self.stderr.write(f"{card_id}: {refusal}")
        lines = [f"{card_id}: {outcome}" for card_id, outcome in answered.items()]
        self.show({"answered": answered, "refused": refused}, lines)
        if refused:
            sys.exit(1)
