"""Shows chat messages with their replies as they now stand: answered cards are gone, and so are forgotten facts."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from django.contrib.auth.models import User

from cards.card import Card
from cards.chat.conversation import ChatReply
from cards.loading import cards_for
from cards.models import Message
from cards.queue import queue_of
from memory.access import clients_of, note_read
from memory.facts.fact import Fact, Source
from memory.models import Client
from memory.phrasing import label_of, phrase
from memory.queries.chat import with_both_sides
from memory.queries.facts import forgotten_quotes, live_rows
from memory.queries.history import WITHHELD
from memory.queries.search import Hit
from memory.text.phrases import Phrases, pieces_of
from policies.loading import rulebook

MESSAGES_SHOWN = 8  # the latest of a chat
FACTS_SHOWN = 30  # in one reply


@dataclass(frozen=True)
class Exchange:
    """An exchange is one message, with the clients, cards and facts that its reply names."""

    message: Message
    reply: ChatReply
    clients: list[Client]  # whom the note is or may be about
    others: list[Client]  # whom a query names, other than the pinned client
    cards: list[Card]  # that are still open
    saved: list[Fact]  # from the note, since the advisor has confirmed them
    known: list[Hit]  # what the note repeats
    found: list[Hit]  # the answer, or what could be forgotten

    @property
    def text(self) -> str:
        """The message, without the words of any fact from it that has been forgotten since."""
        this_item = Source(kind="chat", ref=str(self.message), date=self.message.at.date()).item
        quotes = []
        for client in self.clients:
            for item, quote in forgotten_quotes(client):
                if item == this_item:
                    quotes.append(quote)

        text = ""
        for piece, is_forgotten in pieces_of(self.message.text, Phrases(quotes).spans_in(self.message.text)):
            text += WITHHELD if is_forgotten else piece
        return text

    @property
    def checklist(self) -> list[Card]:
        """The cards that can be ticked off together."""
        return [card for card in self.cards if card.is_plain]

    @property
    def found_by_client(self) -> list[tuple[Client, list[Fact]]]:
        """The facts that were found, under their clients."""
        groups = []
        for client, hits in groupby(self.found, key=lambda hit: hit.client):
            groups.append((client, [hit.fact for hit in hits]))
        return groups

    @property
    def left_out(self) -> int:
        """How many more facts were found than are shown."""
        return len(_found_ids(self.reply)[FACTS_SHOWN:])

    @property
    def refusal(self) -> str:
        """The notice that a remark was excluded. It is the same for any remark, since it stays in the history."""
        kinds = ", ".join(category.category for category in rulebook().exclusion.categories[:4])
        return f"A remark was not stored. The bank keeps nothing on {kinds} or the other excluded subjects."

    @property
    def crm_note(self) -> str:
        """The saved facts as a note that the advisor can paste into the CRM."""
        rules = rulebook()
        lines = [f"Note of {self.saved[0].source.date}, by {self.message.user.get_full_name()}"]
        for fact in self.saved:
            lines.append(f"- {label_of(fact, rules)}: {phrase(fact, rules)}")
        return "\n".join(lines)


def transcript(user: User, pinned: Client | None) -> list[Exchange]:
    """Return the latest exchanges of the advisor's chat about one client, or about the book, the oldest first."""
    messages = Message.objects.filter(user=user, pinned=pinned).select_related("user").order_by("-at")
    latest = list(messages[:MESSAGES_SHOWN])
    return exchanges(user, latest[::-1])


def exchanges(user: User, messages: list[Message]) -> list[Exchange]:
    """Load what the messages' replies name, as far as the user may still see it, and log the read."""
    visible = clients_of(user)
    replies = []
    client_ids: set[str] = set()
    card_ids: set[str] = set()
    for message in messages:
        reply = ChatReply(**message.reply)
        replies.append(reply)
        client_ids.update(reply.clients, reply.others)
        card_ids.update(reply.cards)
    clients = visible.in_bulk(client_ids)
    cards = _open_cards(user, clients, card_ids)
    saved = _facts_saved_from(messages, list(clients.values()))

    shown = []
    clients_read: list[Client | str | None] = list(clients)
    for message, reply in zip(messages, replies, strict=True):
        clients_read.append(message.pinned_id)
        has_moved_to_a_colleague = reply.clients and clients.keys().isdisjoint(reply.clients)
        if has_moved_to_a_colleague:
            continue
        exchange = Exchange(
            message=message,
            reply=reply,
            clients=_pick(clients, reply.clients),
            others=_pick(clients, reply.others),
            cards=_cards_from(message, reply, cards),
            saved=saved[str(message)],
            known=with_both_sides(reply.known, visible),
            found=with_both_sides(_found_ids(reply)[:FACTS_SHOWN], visible),
        )
        shown.append(exchange)
        for hit in exchange.found:
            clients_read.append(hit.client)
    note_read(user, "chat", clients_read)
    return shown


def _found_ids(reply: ChatReply) -> list[str]:
    return reply.answer or reply.forget or []


def _pick(clients: dict[str, Client], client_ids: list[str]) -> list[Client]:
    return [clients[client_id] for client_id in client_ids if client_id in clients]


def _open_cards(user: User, clients: dict[str, Client], card_ids: set[str]) -> list[Card]:
    """Return the open cards that have one of these ids or belong to one of these clients."""
    tickets = []
    if clients:
        for ticket in queue_of(user, rulebook().conflict.display).all:
            if ticket.id in card_ids or ticket.client in clients:
                tickets.append(ticket)
    return cards_for(user, tickets)


def _facts_saved_from(messages: list[Message], clients: list[Client]) -> dict[str, list[Fact]]:
    """Return the current facts whose first source is one of the messages, by that source's reference."""
    references = [str(message) for message in messages]
    saved = defaultdict(list)
    for row in live_rows(clients).filter(data__sources__0__ref__in=references, status="current").order_by("pk"):
        saved[row.fact.source.ref].append(row.fact)
    return saved


def _cards_from(message: Message, reply: ChatReply, cards: list[Card]) -> list[Card]:
    """Return the cards that came of a message, in the order of its note. A card that was made later leads."""
    places: dict[str, int] = {}
    for place, card_id in enumerate(reply.cards):
        places.setdefault(card_id, place)
    from_message = [card for card in cards if card.id in places or card.new.source.ref == str(message)]
    return sorted(from_message, key=lambda card: places.get(card.id, 0))
