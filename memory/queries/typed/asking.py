"""Answers a question in words: it is understood as a typed query, which is then run."""

from django.contrib.auth.models import User

from memory.models import Client
from memory.queries.typed.result import QueryResult
from memory.queries.typed.running import ALL_ROWS, ROWS_SHOWN, run_query
from memory.queries.typed.understanding import understand
from memory.reading.reader import Reader
from policies.loading import rulebook

NO_ANSWER = "Remy cannot answer this."


def ask(
    user: User,
    text: str,
    pinned: Client | None = None,
    *,
    reader: Reader | None = None,
    as_list: bool = False,
    log_as: str = "question",
) -> QueryResult:
    """Answer a question. `pinned` has come through `memory.access`. A list keeps every client of a ranking."""
    reader = reader or Reader(rulebook())
    understood = understand(user, text, pinned, reader)
    query = understood.query
    if query is None:
        return QueryResult(None, NO_ANSWER, not_understood=understood.not_understood)
    if as_list and not any(letter.isdigit() for letter in text):
        query = query.but(limit=None)
    most_rows = ALL_ROWS if as_list else ROWS_SHOWN
    return run_query(
        user, query, reader=reader, not_understood=understood.not_understood, log_as=log_as, most_rows=most_rows
    )
