"""Puts a query together once, and then runs it for any clients.

Django takes several times longer to turn a query into SQL than the database takes to answer it, and a page over a whole
book makes dozens. Only the SQL is kept. It names no client, and the database answers it anew each time.
"""

import json
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.sql import Query
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from policies.loading import rulebook
from policies.rulebook import Rulebook

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

IDS = object()  # stands among a statement's parameters for the list of ids
# The ids are one parameter, so that the SQL is the same for any number of them.
SELECT_IDS = {"sqlite": "SELECT value FROM json_each(%s)", "postgresql": "SELECT unnest(%s::text[])"}
STATEMENTS_KEPT = 200  # of each function


def prepared(
    build: Callable[Concatenate[Any, Arguments], "QuerySet[Any, Row]"],
) -> Callable[Concatenate[Iterable[object], Arguments], list[Row]]:
    """Turn a function that returns a query into one that returns its rows.

    The caller's first argument is some clients, or any ids. The function gets a stand-in for them, which is good only
    for a filter such as `client__in`. It runs again only for other arguments, other policies or another day. So its
    other arguments must be hashable, and it must read neither the time of day nor the database.
    """

    @lru_cache(maxsize=STATEMENTS_KEPT)
    def statement_for(_rules: Rulebook, _day: date, /, *args: Any, **kwargs: Any) -> _Statement:
        return _Statement(build(RawSQL(SELECT_IDS[connection.vendor], [IDS]), *args, **kwargs))

    @wraps(build)
    def rows_for(wanted: Iterable[object], /, *args: Any, **kwargs: Any) -> list[Row]:
        ids = ids_of(wanted)
        if not ids:
            return []
        return statement_for(rulebook(), timezone.localdate(), *args, **kwargs).run(ids)

    return rows_for


def ids_of(clients: Iterable[object]) -> list[str]:
    """Return the ids of some clients, who may be given as a query, as objects or as ids."""
    if isinstance(clients, QuerySet):
        return list(clients.values_list("pk", flat=True))
    return list(map(str, clients))


class _Statement:
    """Holds a query with its SQL. Threads share it, so each run works on copies."""

    def __init__(self, rows: "QuerySet[Any, Any]") -> None:
        self._rows = rows
        self._compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS, elide_empty=False)
        self._sql, self._parameters = self._compiler.as_sql()

    def run(self, ids: list[str]) -> list[Any]:
        """Return what the query would for these ids. Django makes the objects of the rows, as it always does."""
        listed = json.dumps(ids) if connection.vendor == "sqlite" else ids
        parameters = tuple(listed if parameter is IDS else parameter for parameter in self._parameters)
        rows = self._rows.all()
        rows.query.__class__ = _CompiledQuery
        vars(rows.query)["compiler"] = _FinishedCompiler(self._compiler, self._sql, parameters)
        return list(rows)


class _CompiledQuery(Query):
    """Is a query that brings its compiler along."""

    compiler: Any

    def get_compiler(self, *args: Any, **kwargs: Any) -> Any:
        return self.compiler


class _FinishedCompiler(SQLCompiler):
    """Is the copy of a compiler that has done its work, on the connection of the thread that uses it."""

    def __init__(self, original: SQLCompiler, sql: str, parameters: tuple[Any, ...]) -> None:
        vars(self).update(vars(original))
        self.connection = connections[DEFAULT_DB_ALIAS]
        self._statement = sql, parameters

    def as_sql(self, *args: Any, **kwargs: Any) -> Any:
        return self._statement
