from typing import Any

from django.contrib.auth.models import User

from cards.loading import open_cards
from policies.loading import rulebook
from remy.api.json_shapes import card_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Lists the open cards, in the dashboard's order, and those that stay open."

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        cards, schema, lines = open_cards(user), rulebook().schema, []
        for card in cards:
            lines += [f"{card.id}  {card.client_name} · {card.kind} · {card.headline}", f"    new:     {card.new}"]
            lines += [f"    on file: {card.stored}"] if card.stored else []
            lines += [f"    warning: {warning}" for warning in card.warnings]
            lines.append(f"    answers: {', '.join(card.options)}")
        self.show([card_json(card, schema) for card in cards], lines or ["No open cards."])
