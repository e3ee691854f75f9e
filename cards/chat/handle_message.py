"""Handles one chat message. A question reads, a note makes cards, and neither saves a fact."""

from typing import cast

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from cards.chat.note_clients import NotePart, names_in_households, parts_of_note
from cards.chat.note_or_question import Intents, intents_in, may_ask_as_well, may_be_search_words
from cards.chat.stored_reply import ChatReply, StoredAnswer
from cards.models import Message
from memory import service
from memory.access import Refused, active_clients_of, client_of, clients_of
from memory.check.judge import ReaderUnavailable
from memory.facts.fact import Fact, Source
from memory.mining.statement_to_fact import SOMEONE
from memory.mining.typed_notes import facts_in_note
from memory.mining.who_is_who import Book
from memory.models import Client, Unfiled
from memory.queries.search import search
from memory.queries.typed.query import LONGEST_QUESTION, Filter, Query
from memory.queries.typed.result import QueryResult
from memory.queries.typed.running import ask, run_query
from memory.reading.language_model.allowed_uses import uses
from memory.reading.reader import Reader
from memory.text import grammar
from memory.text.finding_amounts import find_amounts
from memory.text.folding import search_words
from memory.text.markers import NOT_STORED
from memory.text.reminders import is_reminder
from memory.text.sentences import sentences_in
from policies.loading import rulebook

LONGEST_MESSAGE = 4000  # characters
MOST_QUESTIONS = 5  # in one message
FEWEST_WORDS_OF_NEWS = 5  # a shorter sentence, such as "Lunch with Anna", is not reported for having no fact


def say(user: User, text: str, pinned: Client | None, *, as_note: bool = False) -> Message:
    """Handle what an advisor typed, and store it with the reply.

    `pinned` is the client that the chat is set to. With `as_note`, no part of the text is taken for a question.
    """
    text = "\n".join(text.strip().splitlines())
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise Refused(f"Write a note or a question, of at most {LONGEST_MESSAGE:,} characters.")
    # Loading the households of a large book takes as long as answering, and most questions need none.
    book = cast(Book, SimpleLazyObject(lambda: Book(user, active_clients_of(user))))
    names = cast(set[str], SimpleLazyObject(lambda: names_in_households(book.names, book)))
    intents = Intents(note=text)
    if not as_note:
        intents = intents_in(text, names)
    if intents == Intents(note=text) and not as_note and _only_names_a_field(text, book):
        intents = Intents(questions=[text])
    if len(intents.questions) > MOST_QUESTIONS:
        raise Refused(f"Ask at most {MOST_QUESTIONS} questions at a time.")

    reader = Reader(rulebook())
    message = Message(user=user, pinned=pinned, text=reader.redact(text, by_sentence=True))
    builder = ReplyBuilder(message, reader, book)
    builder.reply.excluded = message.text.count(NOT_STORED) > text.count(NOT_STORED)
    if intents.forget:
        builder.offer_to_forget(intents.forget)
    if intents.note:
        builder.take_note(intents.note)
    for question in intents.questions:
        builder.answer(question)
    if not builder.reply.understood and not as_note and may_be_search_words(text):
        builder.try_as_question(text)
    elif intents == Intents(note=text) and not as_note and may_ask_as_well(text):
        builder.answer_as_well(text)

    message.reply = builder.reply.model_dump(mode="json", exclude_defaults=True)
    message.save(force_insert=True)
    return message


def _only_names_a_field(text: str, book: Book) -> bool:
    """Return whether the text is just a field's name, or that after a client's surname: "senn tax adviser"."""
    words = search_words(text.lower().replace("adviser", "advisor"))
    for field in rulebook().schema.fields.values():
        field_names = (search_words(field.id), search_words(field.label))
        if words in field_names or (words[1:] in field_names and book.spoken_of(words[0])):
            return True
    return False


class ReplyBuilder:
    """Builds the reply to one message, one intent at a time."""

    def __init__(self, message: Message, reader: Reader, book: Book) -> None:
        self.reply = ChatReply()
        self._reader = reader
        self._book = book
        self._user = message.user
        self._pinned = message.pinned
        self._subject = message.pinned  # whom "he" or "she" means in a question: the note's client, if there is one
        self._screened = " ".join(grammar.words_in(message.text))
        self._source = Source(kind="chat", ref=str(message), date=timezone.localdate())

    def answer(self, question: str) -> None:
        """Add a question's answer to the reply. One that the screen has cut is neither stored nor sent to a model."""
        result = ask(self._user, question, self._subject, reader=self._reader)
        if self._has_passed_the_screen(question):
            self.reply.answers.append(self._best_answer(question, result))
        else:
            self.reply.answer = [*(self.reply.answer or []), *result.fact_ids]

    def try_as_question(self, words: str) -> None:
        """Answer a few words that state no fact, such as "house budget" or "next meeting", if they find anything."""
        result = ask(self._user, words, self._pinned, reader=self._reader)
        if _has_an_answer(result) and not _states_an_amount(words, result) and self._has_passed_the_screen(words):
            self.reply = ChatReply(answers=[self._best_answer(words, result)])

    def answer_as_well(self, note: str) -> None:
        """Show beside the cards of a terse note what is on file, in case it was meant as a question."""
        result = ask(self._user, note, self._pinned, reader=self._reader)
        if result.facts and not result.not_understood and self._has_passed_the_screen(note):
            self.reply.answers.append(StoredAnswer.of(result))

    def _best_answer(self, question: str, built_in: QueryResult) -> StoredAnswer:
        """Return the language model's answer if the bank allows one and it succeeds, and else the built-in one."""
        if "chat" not in uses():
            return StoredAnswer.of(built_in)
        from cards.chat.language_model import answer_by_model  # it loads the client library

        try:
            return answer_by_model(self._user, question, self._subject, self._book, self._reader, built_in)
        except ReaderUnavailable:
            return StoredAnswer.of(built_in).model_copy(update={"model_failed": True})

    def offer_to_forget(self, description: str) -> None:
        """List the facts that the description may mean. The advisor then chooses; nothing is forgotten here."""
        clients = active_clients_of(self._user)
        pinned_ids: tuple[str, ...] = ()
        if self._pinned:
            pinned_ids = (self._pinned.id,)
            clients = clients_of(self._user).filter(pk__in=pinned_ids)
        keywords = [word for word in grammar.words_in(description) if word not in grammar.LITTLE]
        hits = search(clients, " ".join(keywords)).hits
        if not hits:
            query = Query(filters=(Filter(about=description[:LONGEST_QUESTION]),), clients=pinned_ids)
            hits = run_query(self._user, query, reader=self._reader, log_as="chat").facts
        self.reply.forget = [hit.fact.id for hit in hits if not hit.fact.is_mirrored(self._reader.rules.schema)]

    def take_note(self, note: str) -> None:
        """Make cards of a note's facts. All of it is read first, so a reader that fails leaves no card behind."""
        parts = parts_of_note(note, self._book, self._pinned.id if self._pinned else None)
        facts_of_parts = [self._facts_in(part) for part in parts]
        offered = []
        for part, facts in zip(parts, facts_of_parts, strict=True):
            self.reply.clients += sorted(part.clients.difference(self.reply.clients))
            if part.is_certain:
                self._subject = client_of(self._user, min(part.clients))
                self._propose(part, facts)
            elif facts and part.clients:
                self._ask_whose(part, facts)
            if part.clients:
                offered += facts

        self.reply.has_a_note = True
        self.reply.understood = bool(offered)
        if offered:
            self.reply.unread = self._sentences_without(offered, note)

    def _facts_in(self, part: NotePart) -> list[Fact]:
        client_name = SOMEONE
        if part.is_certain:
            client_name = client_of(self._user, min(part.clients)).name
        return facts_in_note(part.text, self._user, client_name, self._source, self._reader)

    def _propose(self, part: NotePart, facts: list[Fact]) -> None:
        """Put the facts to the check of the one client whom the part is about."""
        dropped = None
        if self.reply.excluded and not self._has_passed_the_screen(part.text):
            dropped = self._source
        proposed = service.propose(self._user, min(part.clients), facts, judge=self._reader, dropped=dropped)
        self.reply.cards += proposed.cards
        self.reply.known += proposed.known
        self.reply.excluded |= proposed.excluded

    def _ask_whose(self, part: NotePart, facts: list[Fact]) -> None:
        unfiled = Unfiled.of(self._user, sorted(part.clients), facts, facts[0].id)
        unfiled.save(force_insert=True)
        service.pass_on_unfiled(self._user.pk)  # a deputy has it only through their cover
        self.reply.cards.append(unfiled.id)

    def _sentences_without(self, facts: list[Fact], note: str) -> list[str]:
        """Return the sentences of the note that none of the facts quotes, so that the advisor sees what was left."""
        quotes = [" ".join(grammar.words_in(fact.source.quote)) for fact in facts if fact.source.quote]
        left = []
        for sentence in sentences_in(note):
            words = grammar.words_in(sentence.text)
            plain = " ".join(words)
            is_read = is_reminder(sentence.text) or any(quote in plain or plain in quote for quote in quotes)
            if not is_read and len(words) >= FEWEST_WORDS_OF_NEWS and self._has_passed_the_screen(sentence.text):
                left.append(sentence.text)
        return left

    def _has_passed_the_screen(self, text: str) -> bool:
        """Return whether each sentence of the text still stands in the screened message."""
        return all(" ".join(grammar.words_in(sentence.text)) in self._screened for sentence in sentences_in(text))


def _has_an_answer(result: QueryResult) -> bool:
    """Return whether something was found, or the words were wholly understood, so that "none" is an answer too."""
    if result.facts:
        return True
    if result.query is None or result.not_understood:
        return False
    return not any(condition.about for condition in result.query.filters)


def _states_an_amount(words: str, result: QueryResult) -> bool:
    """Return whether the words have an amount that is no condition, as a note does: "inheritance 2m next year"."""
    filters = result.query.filters if result.query else ()
    return bool(find_amounts(words)) and not any(condition.has_amounts for condition in filters)
