"""Defines every read that a tool can make.

The docstrings of the operations are published: they are what OpenAPI and an assistant are told.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field

from cards.card import cards_for
from cards.queue import queue_of
from memory.access import NotFound, active_clients_of, client_of, clients_of, note_read
from memory.briefs.saved_context import load_brief_context
from memory.briefs.sections import compose
from memory.models import Client
from memory.queries.facts import fact_of, facts_of
from memory.queries.history import markdown_of
from memory.queries.search import search as search_among
from memory.queries.tasks import tasks_of
from memory.queries.typed import running
from memory.queries.typed.query import LONGEST_QUESTION
from memory.queries.typed.result import QueryResult
from memory.queries.who_owes_a_task import OwedBy, Sides
from policies.loading import rulebook
from remy.api import response_schemas
from remy.api.fact_and_card_json import card_json, fact_json, tasks_json
from remy.api.tokens import Caller
from remy.views import briefs_and_letters

T = TypeVar("T")
USUAL_LIMIT = 50  # entries in one part of a list
LARGEST_LIMIT = 200
Id = Annotated[str, Field(max_length=64, pattern=r"^[^\x00]+$")]  # without NUL, which PostgreSQL refuses
Limit = Annotated[int, Field(ge=1, le=LARGEST_LIMIT)]
Offset = Annotated[int, Field(ge=0)]
Status = Literal["current", "held", "history"]


# The body of a search. Its name is published in the OpenAPI schema.
class Query(BaseModel):
    text: str = Field(min_length=1, max_length=200)


def list_clients(caller: Caller, limit: Limit = USUAL_LIMIT, offset: Offset = 0) -> response_schemas.ClientList:
    """The user's own clients, and those of colleagues whom they cover today."""
    all_clients = list(clients_of(caller.user).select_related("advisor").order_by("pk"))
    clients, paging = _paginate(all_clients, limit, offset)
    _log_read(caller, "clients", clients)
    return response_schemas.ClientList(items=[_client_result(client) for client in clients], **paging)


def get_client(caller: Caller, client_id: Id) -> response_schemas.ClientPages:
    """One client, with the pages of their memory."""
    client = open_client(caller, client_id, "client")
    pages = rulebook().schema.pages.values()
    titles = [response_schemas.PageTitle.model_validate(page, from_attributes=True) for page in pages]
    return response_schemas.ClientPages(**dict(_client_result(client)), pages=titles)


def get_page(caller: Caller, client_id: Id, page_id: Id) -> response_schemas.Page:
    """One page of a client's memory, as Markdown. The page "index" is the overview."""
    schema = rulebook().schema
    page = schema.pages.get(page_id)
    if not page:
        raise NotFound("There is no such page.")
    client = open_client(caller, client_id, f"page {page.id}")
    markdown = markdown_of(client, page.id, schema)
    return response_schemas.Page(id=page.id, title=page.title, description=page.description, markdown=markdown)


def list_facts(
    caller: Caller,
    client_id: Id,
    field: Id | None = None,
    status: Status | None = None,
    limit: Limit = USUAL_LIMIT,
    offset: Offset = 0,
) -> response_schemas.FactList:
    """A client's facts with their sources. Only a current fact that is not disputed is settled."""
    client = open_client(caller, client_id, "facts")
    lookups: dict[str, Any] = {}
    if field:
        lookups["field"] = field
    if status:
        lookups["status"] = status
    facts, paging = _paginate(facts_of(client, **lookups), limit, offset)
    schema = rulebook().schema
    sides = Sides([client])
    items = [response_schemas.Fact(**fact_json(fact, client, schema, sides)) for fact in facts]
    return response_schemas.FactList(items=items, **paging)


def get_fact(caller: Caller, client_id: Id, fact_id: Id) -> response_schemas.Fact:
    """One fact with its sources."""
    client = open_client(caller, client_id, "fact")
    return response_schemas.Fact(**fact_json(fact_of(client, fact_id), client, rulebook().schema))


def search(caller: Caller, query: Query) -> response_schemas.Found:
    """Finds the user's clients and their facts by the beginnings of words."""
    found = search_among(clients_of(caller.user), query.text)
    schema = rulebook().schema
    clients_with_hits = [hit.client for hit in found.hits]
    _log_read(caller, "search", [*found.clients, *clients_with_hits])
    facts = [response_schemas.Fact(**fact_json(hit.fact, hit.client, schema)) for hit in found.hits]
    return response_schemas.Found(
        clients=[_client_result(client) for client in found.clients], facts=facts, more=found.more
    )


def prepare_brief(caller: Caller, client_id: Id) -> response_schemas.Brief:
    """A new meeting brief. Remy first reads the client's figures from the core systems."""
    client = client_of(caller.user, client_id)
    prepared = briefs_and_letters.prepare_brief(caller.user, client)
    return get_brief(caller, client_id, prepared.id)


def get_brief(caller: Caller, client_id: Id, brief_id: Id) -> response_schemas.Brief:
    """An earlier brief, from the memory alone."""
    client = open_client(caller, client_id, "brief")
    context = load_brief_context(client, brief_id)
    brief = compose(client, context, rulebook())
    return response_schemas.Brief(id=context.id, live=context.live, markdown=brief.markdown())


def list_cards(
    caller: Caller, client_id: Id | None = None, limit: Limit = USUAL_LIMIT, offset: Offset = 0
) -> response_schemas.CardList:
    """The questions that await the user. Only a person answers them, in Remy."""
    rules = rulebook()
    queue = queue_of(caller.user, rules.conflict.display).all
    if client_id:
        client = client_of(caller.user, client_id)
        queue = [ticket for ticket in queue if ticket.client == client.id]
    tickets, paging = _paginate(queue, limit, offset)
    cards = cards_for(caller.user, tickets)
    _log_read(caller, "cards", (card.client for card in cards))
    return response_schemas.CardList(
        items=[response_schemas.Card(**card_json(card, rules.schema)) for card in cards], **paging
    )


def list_tasks(
    caller: Caller,
    client_id: Id | None = None,
    owed_by: OwedBy | None = None,
    due_by: date | None = None,
    limit: Limit = USUAL_LIMIT,
    offset: Offset = 0,
) -> response_schemas.TaskList:
    """The open next steps, promises and cases of one client or of all, by date. Those without a date come last."""
    if client_id:
        all_tasks = tasks_of([client_of(caller.user, client_id)], due_by=due_by)
    else:
        all_tasks = tasks_of(active_clients_of(caller.user), due_by=due_by)
    if owed_by:
        all_tasks = [task for task in all_tasks if task.owed_by == owed_by]
    tasks, paging = _paginate(all_tasks, limit, offset)
    _log_read(caller, "tasks", (task.client for task in tasks))
    items = [response_schemas.Task(**item) for item in tasks_json(tasks, rulebook().schema)]
    return response_schemas.TaskList(items=items, **paging)


def open_client(caller: Caller, client_id: str, what: str) -> Client:
    """Return a client whom the caller may see, and log what is read of them."""
    client = client_of(caller.user, client_id)
    _log_read(caller, what, [client])
    return client


def _log_read(caller: Caller, what: str, clients: Iterable[Client | None]) -> None:
    note_read(caller.user, f"{caller.channel} {what}", clients)


def _paginate(items: Sequence[T], limit: int, offset: int) -> tuple[Sequence[T], dict[str, Any]]:
    """Return one part of a list, and the keys that tell a tool how to get the rest."""
    end = offset + limit
    next_offset = end if end < len(items) else None
    return items[offset:end], {"total": len(items), "next_offset": next_offset}


def _client_result(client: Client) -> response_schemas.Client:
    advisor = client.advisor.get_username()
    return response_schemas.Client(
        id=client.id, name=client.name, advisor=advisor, archived=client.archived, revision=client.revision
    )


# The body of a question. Its name is published in the OpenAPI schema.
class Question(BaseModel):
    text: str = Field(min_length=1, max_length=LONGEST_QUESTION, pattern=r"^[^\x00]+$")
    client_id: Id | None = Field(None, description="Whom it is about, unless it names another client.")


def run_query(caller: Caller, query: response_schemas.TypedQuery) -> response_schemas.Answer:
    """Filters, ranks or adds up facts, tasks, meetings, documents and bands, for some clients or the whole book."""
    return _as_answer(running.run_query(caller.user, query, log_as=f"{caller.channel} query"))


def ask_question(caller: Caller, question: Question) -> response_schemas.Answer:
    """Answers a question in words, by the query that it is understood as. It stores nothing."""
    pinned = None
    if question.client_id:
        pinned = client_of(caller.user, question.client_id)
    return _as_answer(running.ask(caller.user, question.text, pinned, log_as=f"{caller.channel} question"))


def _as_answer(result: QueryResult) -> response_schemas.Answer:
    schema = rulebook().schema
    sides = Sides({row.client for row in result.rows})
    rows = []
    for row in result.rows:
        fact = None
        if row.fact:
            fact = response_schemas.Fact(**fact_json(row.fact, row.client, schema, sides))
        rows.append(
            response_schemas.Row(
                client=row.client.id,
                client_name=row.client.name,
                text=row.text,
                amount=row.amount,
                when=row.when,
                source=row.source,
                caveats=row.caveats,
                fact=fact,
            )
        )
    return response_schemas.Answer(
        query=response_schemas.TypedQuery(**dict(result.query)) if result.query else None,
        understood=[part.label for part in result.parts],
        not_understood=result.not_understood,
        sentence=result.sentence,
        notes=result.notes,
        rows=rows,
        more=result.more,
        clients=result.client_ids,
    )
