"""Messages with their replies as they now stand: answered cards are gone, and so are forgotten facts."""

from dataclasses import dataclass
from itertools import groupby

from django.contrib.auth.models import User
from django.db.models import Q

from cards.card import Card
from cards.chat.conversation import Reply
from cards.loading import cards_for
from cards.models import Message
from cards.queue import queue_of
from memory.access import clients_of, note_read
from memory.facts.fact import Fact, Source
from memory.models import Client
from memory.phrasing import label_of, phrase
from memory.queries.chat import with_both_sides
from memory.queries.facts import forgotten_quotes, live_rows
from memory.queries.search import Hit
from memory.service.history import WITHHELD
from memory.text.phrases import Phrases, pieces_of
from policies.loading import rulebook

MESSAGES_SHOWN, FACTS_SHOWN = 8, 30


@dataclass(frozen=True)
class Exchange:
    message: Message
    reply: Reply
    clients: list[Client]
    others: list[Client]
    cards: list[Card]
    saved: list[Fact]
    known: list[Hit]
    found: list[Hit]  # the answer, or what could be forgotten

    @property
    def text(self) -> str:
        """The message, without the words of any fact from it that has been forgotten since."""
        quotes = [quote for client in self.clients for item, quote in forgotten_quotes(client) if self._is_own(item)]
        pieces = pieces_of(self.message.text, Phrases(quotes).spans_in(self.message.text))
        return "".join(WITHHELD if is_forgotten else piece for piece, is_forgotten in pieces)

    def _is_own(self, item: str) -> bool:
        return item == Source(kind="chat", ref=str(self.message), date=self.message.at.date()).item

    @property
    def checklist(self) -> list[Card]:
        return [card for card in self.cards if card.is_plain]

    @property
    def found_by_client(self) -> list[tuple[Client, list[Fact]]]:
        groups = groupby(self.found, key=lambda hit: hit.client)
        return [(client, [hit.fact for hit in hits]) for client, hits in groups]

    @property
    def left_out(self) -> int:
        return len((self.reply.answer or self.reply.forget or [])[FACTS_SHOWN:])

    @property
    def refusal(self) -> str:
        """The same words whatever the remark was, since they stay in the history."""
        kinds = ", ".join(category.category for category in rulebook().exclusion.categories[:4])
        return f"A remark was not stored. The bank keeps nothing on {kinds} or the other excluded subjects."

    @property
    def crm_note(self) -> str:
        rules = rulebook()
        lines = [f"- {label_of(fact, rules)}: {phrase(fact, rules)}" for fact in self.saved]
        return "\n".join([f"Note of {self.saved[0].source.date}, by {self.message.user.get_full_name()}", *lines])


def transcript(user: User, pinned: Client | None) -> list[Exchange]:
    messages = Message.objects.filter(user=user, pinned=pinned).select_related("user").order_by("-at")
    return exchanges(user, list(messages[:MESSAGES_SHOWN])[::-1])


def exchanges(user: User, messages: list[Message]) -> list[Exchange]:
    ours, replies = clients_of(user), [Reply(**message.reply) for message in messages]
    clients = ours.in_bulk({key for reply in replies for key in reply.clients + reply.others})
    asked = {key for reply in replies for key in reply.cards}
    tickets = queue_of(user, rulebook().conflict.display).all if clients else []
    cards = cards_for(user, [ticket for ticket in tickets if ticket.id in asked or ticket.client in clients])
    said = Q(data__sources__0__ref__in=[str(message) for message in messages])
    saved = [row.fact for row in live_rows(list(clients.values())).filter(said, status="current").order_by("pk")]
    shown = [
        Exchange(
            message,
            reply,
            [clients[key] for key in reply.clients if key in clients],
            [clients[key] for key in reply.others if key in clients],
            sorted(
                (card for card in cards if card.id in reply.cards or card.new.source.ref == str(message)),
                key=lambda card: reply.cards.index(card.id) if card.id in reply.cards else 0,
            ),
            [fact for fact in saved if fact.source.ref == str(message)],
            with_both_sides(reply.known, ours),
            with_both_sides((reply.answer or reply.forget or [])[:FACTS_SHOWN], ours),
        )
        for message, reply in zip(messages, replies, strict=True)
        if not reply.clients or clients.keys() & reply.clients  # else its client has moved to a colleague
    ]
    found = (hit.client for one in shown for hit in one.found)
    note_read(user, "chat", [*clients, *found, *(message.pinned_id for message in messages)])
    return shown
