"""One turn of the chat. A question reads, a note makes cards, and neither saves a fact."""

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

LONGEST_MESSAGE, MOST_QUESTIONS = 4000, 5


class Reply(BaseModel):
    excluded: bool = False
    clients: list[str] = []  # whom the note is or may be about
    cards: list[str] = []
    known: list[str] = []
    understood: bool = True
    answer: list[str] | None = None
    others: list[str] = []  # clients whom a question names, other than the pinned one
    forget: list[str] | None = None


def say(user: User, text: str, pinned: Client | None) -> Message:
    if not 0 < len(text := text.strip()) <= LONGEST_MESSAGE:
        raise Refused(f"Write a note or a question, of at most {LONGEST_MESSAGE:,} characters.")
    reader = Reader(rulebook())
    kept = reader.redact(text)
    message, intents = Message(user=user, pinned=pinned, text=kept), intents_in(text)
    turn = Turn(message, reader, Reply(excluded=kept.count(NOT_STORED) > text.count(NOT_STORED)))
    if intents.forget:
        turn.offer_to_forget(intents.forget)
    for question in intents.questions[:MOST_QUESTIONS]:
        turn.answer(question)
    if intents.note:
        turn.take_note(intents.note)
    message.reply = turn.reply.model_dump(exclude_defaults=True)
    message.save(force_insert=True)
    return message


class Turn:
    def __init__(self, message: Message, reader: Reader, reply: Reply) -> None:
        self.reply, self._reader, self._user, self._pinned = reply, reader, message.user, message.pinned
        self._book = Book(self._user, active_clients_of(self._user))
        self._source = Source(kind="chat", ref=str(message), date=timezone.localdate())

    def answer(self, question: str) -> None:
        named = self._book.named_in(question) if self._pinned else self._book.spoken_of(question)
        if self._pinned:
            self.reply.others += sorted(named - {self._pinned.id})
        elif asks_across_the_book(question):
            named = set()
        among = self._among(named)
        about = " ".join(among.values_list("name", flat=True)) if self._pinned or named else ""
        facts = look_up(question, among, self._reader, self._source.date, about=about)
        self.reply.answer = list(dict.fromkeys([*(self.reply.answer or ()), *(fact.id for fact in facts)]))

    def offer_to_forget(self, words: str) -> None:
        among = self._among(set())
        meant = " ".join(word for word in grammar.words_in(words) if word not in grammar.LITTLE)
        facts = [hit.fact for hit in search(among, meant).hits] or look_up(
            words, among, self._reader, self._source.date
        )
        self.reply.forget = [fact.id for fact in facts if not fact.is_mirrored(self._reader.rules.schema)]

    def take_note(self, note: str) -> None:
        named, reply = self._book.named_in(note), self.reply
        certain = named | ({self._pinned.id} if self._pinned else set())
        reply.clients = sorted(certain or self._book.hinted_in(note, ()))
        client = clients_of(self._user).get(pk=reply.clients[0]) if len(certain) == 1 else None
        facts = facts_in_note(note, self._user, client.name if client else SOMEONE, self._source, self._reader)
        reply.understood = bool(facts and reply.clients) or reply.answer is not None
        if client:
            dropped = self._source if reply.excluded else None
            proposed = service.propose(self._user, client.id, facts, judge=self._reader, dropped=dropped)
            reply.cards, reply.known, reply.excluded = proposed.cards, proposed.known, proposed.excluded
        elif facts and reply.clients:
            unfiled = Unfiled.of(self._user, reply.clients, facts, facts[0].id)
            unfiled.save(force_insert=True)
            service.pass_on_unfiled(self._user.pk)  # a deputy has it only through their cover
            reply.cards = [unfiled.id]

    def _among(self, named: set[str]) -> QuerySet[Client]:
        if self._pinned:
            return clients_of(self._user).filter(pk=self._pinned.id)
        return active_clients_of(self._user).filter(**{"pk__in": named} if named else {})
