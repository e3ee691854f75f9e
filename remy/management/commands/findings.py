"""`remy findings` lists compliance's queue."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from cards.loading import cards_to_sign
from memory.access import COMPLIANCE, overseen_by, roles_of
from policies.loading import rulebook
from remy.admin.compliance.unscreened import unscreened_among
from remy.api.json_shapes import card_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Lists compliance's queue: the screening findings that have no disposition yet, and who is not screened."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--unscreened", action="store_true", help="list only the clients who are not screened")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        unscreened = _unscreened_for(user)
        warnings = [f"Not screened  {gap['client']}  {gap['advisor']}: {gap['reason']}" for gap in unscreened]
        if options["unscreened"]:
            self.show(unscreened, warnings)
            return
        cards = cards_to_sign(user)
        lines = [f"{card.id}  {card.ticket.client}  {card.new}" for card in cards]
        self.show([card_json(card, rulebook().schema) for card in cards], lines + warnings)


def _unscreened_for(user: User) -> list[dict[str, str]]:
    """Return each client who is not screened, with the reason. Only compliance is told."""
    if COMPLIANCE not in roles_of(user):
        return []
    gaps = []
    for group in unscreened_among(overseen_by(user)):
        for client_id, _ in group.clients:
            gaps.append({"client": client_id, "advisor": group.advisor, "reason": group.reason})
    return gaps
