from typing import Any

from django.contrib.auth.models import User

from cards.deck import cards_to_sign
from policies.loading import rulebook
from remy.management.base import UserCommand
from remy.serialising import card_json


class Command(UserCommand):
    help = "Lists compliance's queue: the screening findings that have no disposition yet."

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        cards = cards_to_sign(user)
        lines = [f"{card.id}  {card.ticket.client}  {card.new}" for card in cards]
        self.show([card_json(card, rulebook().schema) for card in cards], lines)
