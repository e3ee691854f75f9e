"""Offers the typed queries to tools. The docstrings of the operations are published."""

from pydantic import BaseModel, Field

from memory.access import client_of
from memory.queries.tasks import Sides
from memory.queries.typed import running
from memory.queries.typed.query import LONGEST_QUESTION
from memory.queries.typed.result import QueryResult
from policies.loading import rulebook
from remy.api import response_schemas
from remy.api.fact_and_card_json import fact_json
from remy.api.reads import Id
from remy.api.tokens import Caller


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
