"""Handles one chat message. A query reads, a note makes cards, and neither saves a fact."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import BaseModel

from cards.chat.intents import asks_across_the_book, intents_in
from cards.models import Message
from memory import service
from memory.access import Refused, active_clients_of, clients_of
from memory.facts.fact import Source
from memory.mining.candidates import SOMEONE
from memory.mining.directory import Book
from memory.mining.typed_notes import facts_in_note
from memory.models import Client, Unfiled
from memory.queries.chat import look_up
from memory.queries.search import search
from memory.reading.reader import Reader
from memory.text import grammar
from memory.text.strings import NOT_STORED
from policies.loading import rulebook

LONGEST_MESSAGE = 4000  # characters
MOST_QUERIES = 5  # that are answered in one message


class ChatReply(BaseModel):
    """A reply names clients, cards and facts by id. It is stored with its message, under these field names."""

    excluded: bool = False  # the screen dropped a remark
    clients: list[str] = []  # whom the note is or may be about
    cards: list[str] = []  # that the note made
    known: list[str] = []  # facts on file that the note repeats
    understood: bool = True
    answer: list[str] | None = None  # the facts that answer the queries; None if there was no query
    others: list[str] = []  # clients whom a query names, other than the pinned one
    forget: list[str] | None = None  # the facts that a request to forget may mean


def say(user: User, text: str, pinned: Client | None) -> Message:
    """Handle what an advisor typed, and store it with the reply. `pinned` is the client that the chat is set to."""
    text = text.strip()
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise Refused(f"Write a note or a question, of at most {LONGEST_MESSAGE:,} characters.")
    reader = Reader(rulebook())
    screened = reader.redact(text)
    message = Message(user=user, pinned=pinned, text=screened)
    has_dropped_a_remark = screened.count(NOT_STORED) > text.count(NOT_STORED)
    turn = Turn(message, reader, ChatReply(excluded=has_dropped_a_remark))

    intents = intents_in(text)
    if intents.forget:
        turn.offer_to_forget(intents.forget)
    for query in intents.queries[:MOST_QUERIES]:
        turn.answer(query)
    if intents.note:
        turn.take_note(intents.note)

    message.reply = turn.reply.model_dump(exclude_defaults=True)
    message.save(force_insert=True)
    return message


class Turn:
    """A turn builds the reply to one message, one intent at a time."""

    def __init__(self, message: Message, reader: Reader, reply: ChatReply) -> None:
        self.reply = reply
        self._reader = reader
        self._user = message.user
        self._pinned = message.pinned
        self._book = Book(self._user, active_clients_of(self._user))
        self._source = Source(kind="chat", ref=str(message), date=timezone.localdate())

    def answer(self, query: str) -> None:
        """Add the facts that answer a query to the reply."""
        if self._pinned:
            named = self._book.named_in(query)
            self.reply.others += sorted(named - {self._pinned.id})
        elif asks_across_the_book(query):
            named = set()
        else:
            named = self._book.spoken_of(query)

        clients = self._clients_to_search(named)
        client_names = ""
        if self._pinned or named:
            client_names = " ".join(clients.values_list("name", flat=True))
        fact_ids = list(self.reply.answer or [])
        for fact in look_up(query, clients, self._reader, self._source.date, about=client_names):
            if fact.id not in fact_ids:
                fact_ids.append(fact.id)
        self.reply.answer = fact_ids

    def offer_to_forget(self, description: str) -> None:
        """List the facts that the description may mean. The advisor then chooses; nothing is forgotten here."""
        clients = self._clients_to_search(set())
        keywords = [word for word in grammar.words_in(description) if word not in grammar.LITTLE]
        facts = [hit.fact for hit in search(clients, " ".join(keywords)).hits]
        if not facts:
            facts = look_up(description, clients, self._reader, self._source.date)
        self.reply.forget = [fact.id for fact in facts if not fact.is_mirrored(self._reader.rules.schema)]

    def take_note(self, note: str) -> None:
        """Make cards of a note's facts, or one "Whose is this?" card if its client is not certain."""
        reply = self.reply
        named = set(self._book.named_in(note))
        if self._pinned:
            named.add(self._pinned.id)
        reply.clients = sorted(named or self._book.hinted_in(note, ()))
        client = None
        client_name = SOMEONE
        if len(named) == 1:
            client = clients_of(self._user).get(pk=reply.clients[0])
            client_name = client.name

        facts = facts_in_note(note, self._user, client_name, self._source, self._reader)
        reply.understood = bool(facts and reply.clients) or reply.answer is not None
        if client:
            dropped = self._source if reply.excluded else None
            proposed = service.propose(self._user, client.id, facts, judge=self._reader, dropped=dropped)
            reply.cards = proposed.cards
            reply.known = proposed.known
            reply.excluded = proposed.excluded
        elif facts and reply.clients:
            unfiled = Unfiled.of(self._user, reply.clients, facts, facts[0].id)
            unfiled.save(force_insert=True)
            service.pass_on_unfiled(self._user.pk)  # a deputy has it only through their cover
            reply.cards = [unfiled.id]

    def _clients_to_search(self, named: set[str]) -> QuerySet[Client]:
        """Return the pinned client, or else the named ones, or else all of the advisor's."""
        if self._pinned:
            return clients_of(self._user).filter(pk=self._pinned.id)
        if named:
            return active_clients_of(self._user).filter(pk__in=named)
        return active_clients_of(self._user)
