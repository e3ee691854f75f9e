"""`remy findings` lists compliance's queue."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from cards.card import cards_to_sign
from memory.access import COMPLIANCE, note_read, overseen_by, roles_of
from memory.queries.findings import namesakes_of, reviews_of
from policies.loading import rulebook
from remy.admin.compliance.unscreened import unscreened_among
from remy.api.fact_and_card_json import card_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Lists compliance's queue: the screening findings that have no disposition yet, and who is not screened."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--unscreened", action="store_true", help="list only the clients who are not screened")
        parser.add_argument("--namesakes", action="store_true", help="list only what needs no signature")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        if options["namesakes"]:
            namesakes = _namesakes_for(user)
            self.show(namesakes, ["  ".join(namesake.values()) for namesake in namesakes])
            return
        unscreened = _unscreened_for(user)
        warnings = [f"Not screened  {gap['client']}  {gap['advisor']}: {gap['reason']}" for gap in unscreened]
        if options["unscreened"]:
            self.show(unscreened, warnings)
            return
        cards = cards_to_sign(user)
        lines = [f"{card.id}  {card.ticket.client}  {card.new}" for card in cards]
        self.show([card_json(card, rulebook().schema) for card in cards], lines + warnings)


def _namesakes_for(user: User) -> list[dict[str, str]]:
    """Return each finding that Remy has set aside. Only compliance is told."""
    if COMPLIANCE not in roles_of(user):
        return []
    rows = namesakes_of(overseen_by(user)).select_related("client")
    reviews = reviews_of(list(rows), rulebook().screening)
    note_read(user, "namesakes", [client for client, _ in reviews])
    namesakes = []
    for client, review in reviews:
        finding = review.finding
        namesakes.append(
            {"id": review.question.id, "client": client.id, "text": str(finding), "why_not": finding.cells["why_not"]}
        )
    return namesakes


def _unscreened_for(user: User) -> list[dict[str, str]]:
    """Return each client who is not screened, with the reason. Only compliance is told."""
    if COMPLIANCE not in roles_of(user):
        return []
    gaps = []
    for group in unscreened_among(overseen_by(user)):
        for client_id, _ in group.clients:
            gaps.append({"client": client_id, "advisor": group.advisor, "reason": group.reason})
    return gaps
