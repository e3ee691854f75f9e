"""Shows chat messages with their replies as they now stand: answered cards are gone, and so are forgotten facts."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.models import User

from cards.card import Card, cards_for
from cards.chat.crm_note import crm_note
from cards.chat.earlier_answers import AnswerOnPage, AnswersOnPage, WordedAnswer
from cards.chat.stored_reply import ChatReply
from cards.models import Message
from cards.queue import queue_of
from memory.access import clients_of, note_read
from memory.facts.fact import Fact, Source
from memory.models import Client
from memory.queries.disputes import with_both_sides
from memory.queries.facts import forgotten_quotes, live_rows
from memory.queries.history import WITHHELD
from memory.queries.search import Hit
from memory.queries.typed.result import QueryResult
from memory.text.markers import NOT_STORED
from memory.text.phrase_search import Phrases, pieces_of
from memory.text.reminders import is_reminder
from policies.loading import rulebook

MESSAGES_SHOWN = 8  # the latest of a chat
LONGEST_PLAIN_QUESTION = 6  # words
FACTS_SHOWN = 30  # in one reply


@dataclass(frozen=True)
class Exchange:
    """An exchange is one message, with the clients, cards and facts that its reply names."""

    message: Message
    reply: ChatReply
    clients: list[Client]  # whom the note is or may be about
    cards: list[Card]  # that are still open
    saved: list[Hit]  # from the note, since the advisor has confirmed them
    known: list[Hit]  # what the note repeats
    answers_on_page: list[AnswerOnPage]
    listed: list[Hit]  # what could be forgotten, or the answer to a question that was not stored

    @property
    def answers(self) -> list[QueryResult | WordedAnswer]:
        """The answers, apart from those that the browser keeps."""
        return [entry.answer for entry in self.answers_on_page if entry.answer]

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
    def checklists(self) -> list[list[Card]]:
        """The same cards, with a list for each client."""
        by_client = defaultdict(list)
        for card in self.checklist:
            by_client[card.ticket.client].append(card)
        return list(by_client.values())

    @property
    def found(self) -> list[Hit]:
        """The facts that the reply rests on, each once."""
        hits = list(self.listed)
        for answer in self.answers:
            hits += answer.facts
        return list({hit.fact.id: hit for hit in hits}.values())

    @property
    def listed_by_client(self) -> list[tuple[Client, list[Fact]]]:
        """The listed facts, under their clients."""
        return _by_client(self.listed)

    @property
    def has_found_nothing(self) -> bool:
        """Whether to say that nothing could be listed. Beside a note, "Forget the idea" was only a way of speaking."""
        was_asked_to_forget = self.reply.forget is not None and not self.reply.has_a_note
        return not self.listed and (was_asked_to_forget or self.reply.answer is not None)

    @property
    def problem(self) -> str:
        """Why a note made no card, unless it is that all of it was excluded."""
        if self.reply.understood or not re.search(r"\w", self.message.text.replace(NOT_STORED, "")):
            return ""
        if self.clients:
            return "Remy found no fact in that."
        if is_reminder(self.message.text):
            return "Name the client: a reminder is kept with a client."
        return "Which client is this about? Begin with their name, or set the chat to them."

    @property
    def may_be_a_note(self) -> bool:
        """Whether to offer reading it as a note after all. A short question with its mark leaves no doubt."""
        if self.reply.has_a_note or self.reply.excluded:
            return False
        return not self.message.text.endswith("?") or len(self.message.text.split()) > LONGEST_PLAIN_QUESTION

    @property
    def left_out(self) -> int:
        """How many more facts were found than are shown."""
        return len(_listed_ids(self.reply)[FACTS_SHOWN:])

    @property
    def refusal(self) -> str:
        """The notice that a remark was excluded. It is the same for any remark, since it stays in the history."""
        kinds = ", ".join(category.category for category in rulebook().exclusion.categories[:4])
        count = self.message.text.count(NOT_STORED)
        remarks = f"{count} remarks were" if count > 1 else "A remark was"
        return f"{remarks} not stored. The bank keeps nothing on {kinds} or the other excluded subjects."

    @property
    def crm_notes(self) -> list[tuple[Client, str]]:
        """Each client's saved facts, as a note that the advisor can paste into the CRM."""
        return [(client, crm_note(facts, self.message.user)) for client, facts in _by_client(self.saved)]


def transcript(user: User, pinned: Client | None, in_browser: Collection[str] = ()) -> list[Exchange]:
    """Return the latest exchanges of the advisor's chat about one client, or about the book, the oldest first."""
    messages = Message.objects.filter(user=user, pinned=pinned).select_related("user").order_by("-at")
    latest = list(messages[:MESSAGES_SHOWN])
    return exchanges(user, latest[::-1], in_browser)


def exchanges(user: User, messages: list[Message], in_browser: Collection[str] = ()) -> list[Exchange]:
    """Load what the messages' replies name, as far as the user may still see it, and log the read.

    `in_browser` has the ids of the answers that the page already shows.
    """
    visible = clients_of(user)
    answers = AnswersOnPage(user, in_browser)
    replies = []
    client_ids: set[str] = set()
    card_ids: set[str] = set()
    for message in messages:
        reply = ChatReply(**message.reply)
        replies.append(reply)
        client_ids.update(reply.clients)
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
            cards=_cards_from(message, reply, cards),
            saved=saved[str(message)],
            known=with_both_sides(reply.known, visible),
            answers_on_page=answers.of(message, reply),
            listed=with_both_sides(_listed_ids(reply)[:FACTS_SHOWN], visible),
        )
        shown.append(exchange)
        for hit in exchange.listed:
            clients_read.append(hit.client)
    note_read(user, "chat", clients_read)
    return shown


def _listed_ids(reply: ChatReply) -> list[str]:
    return reply.forget or reply.answer or []


def _by_client(hits: list[Hit]) -> list[tuple[Client, list[Fact]]]:
    facts = defaultdict(list)
    for hit in hits:
        facts[hit.client].append(hit.fact)
    return list(facts.items())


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


def _facts_saved_from(messages: list[Message], clients: list[Client]) -> dict[str, list[Hit]]:
    """Return the current facts whose first source is one of the messages, by that source's reference."""
    references = [str(message) for message in messages]
    saved: dict[str, list[Hit]] = defaultdict(list)
    if not clients:
        return saved
    rows = live_rows(clients).filter(data__sources__0__ref__in=references, status="current")
    for row in rows.select_related("client").order_by("pk"):
        saved[row.fact.source.ref].append(Hit(row.client, row.fact))
    return saved


def _cards_from(message: Message, reply: ChatReply, cards: list[Card]) -> list[Card]:
    """Return the cards that came of a message, in the order of its note. A card that was made later leads."""
    places: dict[str, int] = {}
    for place, card_id in enumerate(reply.cards):
        places.setdefault(card_id, place)
    from_message = [card for card in cards if card.id in places or card.new.source.ref == str(message)]
    return sorted(from_message, key=lambda card: places.get(card.id, 0))
