"""Defines what the operations return. Keys may be added, never changed.

The names of these classes are published in the OpenAPI schema, as any docstring of theirs would be.
"""

import datetime as dt
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from memory.facts import fact
from memory.queries.typed.query import Query
from memory.queries.who_owes_a_task import OwedBy
from policies.rules.schema import Ownership

T = TypeVar("T")


class Listing(BaseModel, Generic[T]):
    items: list[T]
    total: int
    next_offset: int | None = Field(description="Null on the last part of the list.")


class Client(BaseModel):
    id: str
    name: str
    advisor: str = Field(description="A username.")
    archived: bool
    revision: int = Field(description="Grows with each write to the client's memory.")


class PageTitle(BaseModel):
    id: str
    title: str
    description: str


class ClientPages(Client):
    pages: list[PageTitle]


class Page(PageTitle):
    markdown: str


class Source(BaseModel):
    model_config = ConfigDict(extra="allow")

    kind: str
    ref: str
    date: dt.date
    quote: str


class Fact(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: str
    client: str | None
    topic: str
    field: str
    text: str
    amount: str | None
    due: str | None
    cells: dict[str, str]
    status: Literal["current", "held", "history"] = Field(description="A held fact is unconfirmed.")
    disputed: bool
    said_by: str
    date: dt.date
    basis: fact.Basis
    confidence: fact.Confidence
    origin: fact.Origin
    last_sync: dt.date | None
    confirmation: Literal["proposed", "human-confirmed"] | None
    owed_by: OwedBy | None = Field(description="Of a task. The advisor stands for anybody at the bank.")
    sources: list[Source]


class Task(Fact):
    may_be_done: bool = Field(description="It was long overdue when Remy read it, and is not known to be open.")


class Card(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: str
    client: str | None = Field(description="Null where the question is whose the facts are.")
    kind: str
    headline: str
    new: Fact
    stored: Fact | None
    options: list[str] = Field(description="What the advisor can answer in Remy.")
    warnings: list[str] = Field(description="What to check before answering.")


class Found(BaseModel):
    clients: list[Client]
    facts: list[Fact]
    more: bool = Field(description="There are more facts than these: add a word.")


# The name "Query" is published for the body of a search.
class TypedQuery(Query):
    pass


class Row(BaseModel):
    client: str
    client_name: str
    text: str
    amount: str
    when: str
    source: str
    caveats: list[str] = Field(description="Such as disputed or unconfirmed.")
    fact: Fact | None = Field(description="Null for a planned meeting, or a row that only names a client.")


class Answer(BaseModel):
    query: TypedQuery | None = Field(description="What was run. Null if the question could not be put as a query.")
    understood: list[str] = Field(description="The query's conditions, in words.")
    not_understood: list[str] = Field(description="What the question asked for and the answer does not heed.")
    sentence: str = Field(description="The answer in short, with any total.")
    notes: list[str] = Field(description="What was counted or left out, and at which rates.")
    rows: list[Row]
    more: int = Field(description="How many further rows there are. Set a limit to get them.")
    clients: list[str] = Field(description="The ids of all who match, in order.")


class Brief(BaseModel):
    id: str
    live: bool | None = Field(description="Whether the core figures were read for it.")
    markdown: str


class OpenField(BaseModel):
    id: str
    page: str
    label: str
    description: str
    ownership: Ownership = Field(description="A mirror field can be disputed, and only its core system changes it.")
    cells: dict[str, list[str]] = Field(description="Its further columns, each with its choices if it has any.")


class ClientList(Listing[Client]):
    pass


class FactList(Listing[Fact]):
    pass


class TaskList(Listing[Task]):
    pass


class CardList(Listing[Card]):
    pass


class FieldList(Listing[OpenField]):
    pass


class Outcome(BaseModel):
    outcome: Literal["add", "corroborate", "not stored", "ask advisor"]
    reason: str
    fact: str | None = Field(None, description="The fact that was recorded, or the one that it repeats.")
    card: str | None = Field(None, description="The card on which a person decides.")


class Error(BaseModel):
    error: str
    problems: dict[str, str] = Field({}, description="By argument, if some are invalid.")
