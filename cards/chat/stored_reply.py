"""Defines the reply that is stored with a chat message, under these field names."""

from typing import Self

from pydantic import BaseModel

from memory.queries.typed.query import Query
from memory.queries.typed.result import QueryResult


class Citation(BaseModel):
    """A citation names a fact. For a row that is no fact, such as a planned meeting, it has the row's words."""

    client: str
    fact: str = ""
    text: str = ""
    source: str = ""


class CitedClaim(BaseModel):
    """A sentence of the language model's. It has no text if Remy's checks have dropped it."""

    text: str = ""
    citations: list[Citation]


class Wording(BaseModel):
    """What the language model has made of the rows that its queries found."""

    understood: list[str]  # a line for each query
    claims: list[CitedClaim]
    adds_up: bool = False  # whether the question asks for the total of what is cited
    notes: list[str] = []


class StoredAnswer(BaseModel):
    """The answer to one question: a query that is run again whenever it is shown, or else the model's wording."""

    query: Query | None = None
    facts: list[str] = []  # the ids of what the query found
    not_understood: list[str] = []
    sentence: str = ""  # why there is no query
    wording: Wording | None = None
    model_failed: bool = False

    @classmethod
    def of(cls, result: QueryResult) -> Self:
        """Return what must be kept of a result to show it again."""
        sentence = "" if result.query else result.sentence
        return cls(query=result.query, facts=result.fact_ids, not_understood=result.not_understood, sentence=sentence)


class ChatReply(BaseModel):
    """A reply names clients, cards and facts by id, so that it always shows them as they now stand."""

    excluded: bool = False  # the screen dropped a remark
    clients: list[str] = []  # whom the note is or may be about
    cards: list[str] = []  # that the note made
    known: list[str] = []  # facts on file that the note repeats
    understood: bool = True
    unread: list[str] = []  # sentences that gave no fact, in a note that gave some
    has_a_note: bool = False
    answers: list[StoredAnswer] = []
    answer: list[str] | None = None  # the facts that answer a question whose words must not be stored
    forget: list[str] | None = None  # the facts that a request to forget may mean

    @property
    def lacks_a_client(self) -> bool:
        """Whether a note was lost because nothing says whose it is."""
        return not self.understood and not self.clients
