"""Finds clients and facts by the beginnings of their words, however an umlaut is spelled."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import QuerySet

from memory.access import clients_of, note_read
from memory.facts.fact import Fact
from memory.models import Client
from memory.models.client import CLIENTS
from memory.models.contents import FACTS
from memory.models.plain_sql import placeholders
from memory.queries.facts import rows_in_force_as_sql
from memory.text.folding import fold, search_words

MOST_WORDS = 8  # of a search; further ones are ignored
MOST_HITS = 12  # clients, and as many facts
WITHIN_WORDS_FROM = 4  # letters; "boot" then finds "Segelboot"
MOST_INDEXED = 2000  # bytes of a row's words, on PostgreSQL. Migration 0017 has the same number.


@dataclass(frozen=True)
class Hit:
    """A hit is a fact that was found, with its client."""

    client: Client
    fact: Fact


@dataclass(frozen=True)
class Results:
    """The results are the clients and the facts that a search found."""

    clients: list[Client]
    hits: list[Hit]
    more: bool = False  # further facts match


def search_as(user: User, text: str) -> Results:
    """Search the user's clients, and log the read."""
    results = search(clients_of(user), text)
    clients_of_hits = [hit.client for hit in results.hits]
    note_read(user, "search", results.clients + clients_of_hits)
    return results


def search(among: QuerySet[Client], text: str) -> Results:
    """Find the clients whose name or id has all the words, and the latest facts that match.

    For a fact, each word must be in the fact or in its client's name, and at least one in the fact.
    """
    patterns = [_pattern_for(word) for word in search_words(text)[:MOST_WORDS]]
    if not patterns:
        return Results([], [])
    names = {}
    searchable_names = {}
    for client_id, name, is_archived in among.values_list("pk", "name", "archived"):
        if is_archived:  # A further filter would take Django longer than the whole query does.
            continue
        names[client_id] = name
        searchable_names[client_id] = _searchable_name(client_id, name)
    named_by_pattern = {}
    for pattern in patterns:
        named_by_pattern[pattern] = {client_id for client_id, name in searchable_names.items() if pattern in name}
    named_by_all = sorted(set.intersection(*named_by_pattern.values()), key=lambda client_id: fold(names[client_id]))
    named_by_all = named_by_all[:MOST_HITS]

    keys = _keys_of_latest_facts(list(names), named_by_pattern)
    found = FACTS.values("id", "client_id", "data", id=keys[:MOST_HITS])
    found.sort(key=lambda values: keys.index(values[0]))
    shown_ids = {client_id for _, client_id, _ in found}.union(named_by_all)
    clients = {client.id: client for client in CLIENTS.rows(id=shown_ids)}
    # A client can have been erased since the first query.
    hits = [Hit(clients[client_id], Fact.model_validate(data)) for _, client_id, data in found if client_id in clients]
    named = [clients[client_id] for client_id in named_by_all if client_id in clients]
    return Results(named, hits, more=len(keys) > MOST_HITS)


def _keys_of_latest_facts(client_ids: list[str], named_by_pattern: dict[str, set[str]]) -> list[int]:
    """Return the keys of the matching rows, the latest first, and one more than is shown.

    The keys come from an index, without a look at the rows. A QuerySet in place of the SQL would be much slower.
    """
    in_force, of_in_force = _indexed_rows_in_force()
    conditions = [f"client_id IN ({placeholders(client_ids)})", "field <> 'name'"]
    parameters = [*of_in_force, *client_ids]
    # A pattern has only letters, digits and a space, so nothing in it is special to LIKE.
    for pattern, named in named_by_pattern.items():
        parameters += [f"%{pattern}%", *named]
        if named:
            conditions.append(f"(words LIKE %s OR client_id IN ({placeholders(named)}))")
        else:
            conditions.append("words LIKE %s")
    if all(named_by_pattern.values()):  # Otherwise a fact has one of the words anyway.
        has_any_word = " OR ".join(["words LIKE %s"] * len(named_by_pattern))
        conditions.append(f"({has_any_word})")
        parameters += [f"%{pattern}%" for pattern in named_by_pattern]

    where = " AND ".join(conditions)
    statement = f"SELECT id FROM ({in_force}) AS in_force WHERE {where} ORDER BY heard DESC, id DESC LIMIT %s"
    with connection.cursor() as cursor:
        cursor.execute(statement, [*parameters, MOST_HITS + 1])
        return [key for [key] in cursor.fetchall()]


def _indexed_rows_in_force() -> tuple[str, tuple[Any, ...]]:
    """Return a subquery that the index of words can answer, and its parameters. On PostgreSQL, that index is two."""
    rows, parameters = rows_in_force_as_sql("id", "client_id", "field", "heard", "words")
    if connection.vendor != "postgresql":
        return rows, parameters
    by_size = f"SELECT * FROM ({rows}) AS sized WHERE octet_length(words)"
    return f"{by_size} <= {MOST_INDEXED} UNION ALL {by_size} > {MOST_INDEXED}", parameters * 2


def _pattern_for(word: str) -> str:
    """Return what to look for. A short word gets a space before it, so that it matches only the start of a word."""
    if len(word) >= WITHIN_WORDS_FROM:
        return word
    return f" {word}"


@lru_cache(maxsize=20_000)
def _searchable_name(client_id: str, name: str) -> str:
    """Return a client's name and id folded as `FactRow.words` is, with a space before each word."""
    return " " + " ".join(search_words(f"{name} {client_id}"))
