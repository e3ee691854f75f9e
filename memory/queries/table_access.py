"""The way to the tables of a client's memory, for all code but the write service and the store.

A function that yields a client's rows takes the clients to read, who must have come through `memory.access`.
Nothing is left out here: `memory.queries.facts` has the reads that hide withheld and out-of-scope facts.
"""

from collections.abc import Collection, Container, Iterable
from typing import TypeAlias

from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast

from memory.facts.fact import Fact
from memory.models import Client
from memory.models.contents import DIGESTS, QUESTIONS, AnswerRow, DigestRow, Entry, FactRow, PageRow, QuestionRow
from memory.models.unsaved import Unsaved
from memory.queries.prepared import prepared

Clients: TypeAlias = Iterable[Client] | Iterable[str]  # a queryset, some clients, or their ids

# For annotations in other packages. At run time these are strings, so they give no way to query a table.
StoredFact: TypeAlias = "FactRow"
StoredQuestion: TypeAlias = "QuestionRow"
JournalEntry: TypeAlias = "Entry"


def query_for(clients: Iterable[Client]) -> QuerySet[Client]:
    """Return a query for clients who are already loaded, and so have passed the access check."""
    return Client.objects.filter(pk__in={client.id for client in clients})


def by_id(clients: Iterable[Client]) -> dict[str, Client]:
    """Return the clients by their id. Of a query, only what lists show is loaded: another attribute costs a query."""
    if isinstance(clients, QuerySet):
        clients = clients.only("name", "advisor", "archived")
    return {client.id: client for client in clients}


def fact_rows_of(clients: Clients) -> QuerySet[FactRow]:
    """Return every state that the clients' facts have ever had."""
    return FactRow.objects.filter(client__in=clients)


def latest_fact_rows_of(clients: Clients) -> QuerySet[FactRow]:
    """Return the latest state of each of the clients' facts, whatever its status."""
    return fact_rows_of(clients).filter(until=None)


def facts_in(rows: QuerySet[FactRow]) -> list[tuple[str, Fact]]:
    """Return each row's fact after its client's id. For many rows, this takes half the time of `FactRow.fact`."""
    return parse_facts(as_json(rows))


def as_json(rows: QuerySet[FactRow]) -> "QuerySet[FactRow, tuple[str, str]]":
    """Return a query for each row's client id and its fact as text."""
    return rows.values_list("client", Cast("data", TextField()))


def parse_facts(texts: Iterable[tuple[str, str]]) -> list[tuple[str, Fact]]:
    """Return the facts in the result of `as_json`, each after its client's id."""
    return [(client_id, Fact.model_validate_json(text)) for client_id, text in texts]


def stored_digests(keys: list[str]) -> dict[str, bytes]:
    """Return the digests under these keys. It takes no clients, since only a fact's own words give its key."""
    return {key: bytes(packed) for key, packed in DIGESTS.values("key", "packed", key=keys)}


def question_rows_of(clients: Clients) -> QuerySet[QuestionRow]:
    """Return the clients' questions, answered or not."""
    return QuestionRow.objects.filter(client__in=clients)


def unsaved_rows_of(clients: Clients) -> QuerySet[Unsaved]:
    """Return what advisors have typed about the clients, and have not yet answered."""
    return Unsaved.objects.filter(client__in=clients)


def cards_named(clients: Container[str], card_ids: Collection[str]) -> tuple[list[QuestionRow], list[Unsaved]]:
    """Return the stored questions and the typed facts that have these ids, as far as they are these clients'."""
    stored = [row for row in _questions_named(card_ids) if row.client_id in clients]
    typed = [row for row in _unsaved_named(card_ids) if row.client_id in clients]
    return stored, typed


@prepared
def _questions_named(card_ids: Collection[str]) -> QuerySet[QuestionRow]:
    return QuestionRow.objects.filter(pk__in=card_ids)


@prepared
def _unsaved_named(card_ids: Collection[str]) -> QuerySet[Unsaved]:
    return Unsaved.objects.filter(pk__in=card_ids)


def facts_left_open(client: Client, fact_ids: Iterable[str], revision: int) -> set[str]:
    """Return those of the held facts whose question the advisor had, by this revision, chosen to leave open."""
    left_open = set()
    answered = question_rows_of([client]).filter(answered_at__isnull=False)
    answered_ids = set(answered.values_list("new", flat=True))  # Thousands of ids would be slow as parameters.
    for row in answered.filter(new__in=answered_ids.intersection(fact_ids)):
        answers = [answer for answer in row.question.answers if answer.revision <= revision and not answer.undone]
        if answers and answers[-1].outcome == "stays open":
            left_open.add(row.new)
    return left_open


def journal_entries_of(client: Client) -> QuerySet[Entry]:
    """Return one entry for each write to the client's memory."""
    return Entry.objects.filter(client=client)


def has_page(client: Client, name: str) -> bool:
    """Return whether the client's folder has a page of this name."""
    return PageRow.objects.filter(client=client, name=name).exists()


def client_and_form_of_question(question_id: str) -> tuple[str, str]:
    """Return the id of a question's client and the question's form, or two empty strings if there is none.

    This checks no access. It only tells where to send an answer, and the write service then checks the user.
    """
    for client_id, form in QUESTIONS.values("client_id", "form", id=question_id):
        return client_id, form
    return "", ""


def is_rebuilt_from_folders(table: type[Model]) -> bool:
    """Return whether a restore can fill this table from the clients' folders."""
    return table in (Client, FactRow, DigestRow, QuestionRow, AnswerRow, PageRow, Entry)
