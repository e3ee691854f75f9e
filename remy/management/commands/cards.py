"""`remy cards` lists the open cards."""

from typing import Any

from django.contrib.auth.models import User

from cards.card import open_cards
from policies.loading import rulebook
from remy.api.fact_and_card_json import card_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Lists the open cards, in the dashboard's order, and those that stay open."

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        cards = open_cards(user)
        schema = rulebook().schema
        lines = []
        for card in cards:
            lines.append(f"{card.id}  {card.client_name} · {card.kind} · {card.headline}")
            lines.append(f"    new:     {card.new}")
            if card.stored:
                lines.append(f"    on file: {card.stored}")
            for warning in card.warnings:
                lines.append(f"    warning: {warning}")
            lines.append(f"    answers: {', '.join(card.options)}")
        self.show([card_json(card, schema) for card in cards], lines or ["No open cards."])
