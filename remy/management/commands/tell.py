"""`remy tell` says something in chat."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from cards.chat.handle_message import say
from cards.chat.history import Exchange, exchanges
from memory.access import client_of
from memory.fact_as_prose import evidence, label_of, phrase
from policies.loading import rulebook
from remy.api.fact_and_card_json import card_json, fact_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Says something in chat: a note, which makes cards, or a question."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--client", help="pin the chat to this client")
        parser.add_argument("text", metavar="TEXT")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        pinned = None
        if options["client"]:
            pinned = client_of(user, options["client"])
        schema = rulebook().schema
        [exchange] = exchanges(user, [say(user, options["text"], pinned)])
        lines = list(_in_words(exchange))
        data = {
            "reply": "\n".join(lines),
            "cards": [card_json(card, schema) for card in exchange.cards],
            "facts": [fact_json(hit.fact, hit.client, schema) for hit in exchange.found],
            "excluded": exchange.reply.excluded,
        }
        self.show(data, lines)


def _in_words(exchange: Exchange) -> Iterator[str]:
    """Yield the lines of Remy's reply: the new cards, what was listed or went wrong, and the answers."""
    reply = exchange.reply
    rules = rulebook()
    if exchange.cards:
        yield "Nothing is saved yet. Answer these cards with: remy answer"
    for card in exchange.cards:
        line = f"{card.id}  {card.client_name} · {card.kind} · {card.new}"
        if card.stored:
            line += f" (on file: {card.stored})"
        yield line
    for hit in exchange.known:
        yield f"Already on file: {phrase(hit.fact, rules)}"
    if reply.forget and exchange.listed:
        yield "Nothing is forgotten yet. Name one of these to: remy forget"
    for client, facts in exchange.listed_by_client:
        yield f"{client.name} ({client.id})"
        for fact in facts:
            caveats = f" ({', '.join(fact.caveats)})" if fact.caveats else ""
            yield f"  {fact.id}  {label_of(fact, rules)}: {phrase(fact, rules)}{caveats} [{evidence(fact)}]"
    if exchange.left_out:
        yield f"And {exchange.left_out} more."
    if exchange.has_found_nothing:
        yield "There is no data on file."
    for sentence in reply.unread:
        yield f"No fact was found in: {sentence}"
    if reply.excluded:
        yield exchange.refusal
    if exchange.problem:
        yield exchange.problem
    for answer in exchange.answers:
        yield from answer.lines()
