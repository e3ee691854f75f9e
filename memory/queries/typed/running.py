"""Runs a typed query with a user's rights, or a question in words once it is understood as one."""

import sys
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from memory.access import NotFound, Refused, active_clients_of, clients_of, note_read
from memory.facts.currency_conversion import Rates, add_up
from memory.models import Client
from memory.queries.disputes import with_both_sides
from memory.queries.typed.condition_labels import parts_of
from memory.queries.typed.lead_sentence import NEAREST, NO_ANSWER, UNSURE, summarise
from memory.queries.typed.match_by_meaning import Meaning
from memory.queries.typed.query import Filter, Query
from memory.queries.typed.result import QueryResult, ResultRow
from memory.queries.typed.selecting_rows import Selector
from memory.queries.typed.totals import amounts_to_add
from memory.queries.typed.understanding import understand
from memory.reading.reader import Reader
from memory.text.finding_amounts import find_percents
from policies.loading import rulebook
from policies.rulebook import Rulebook
from policies.rules.schema import Schema

ROWS_SHOWN = 30  # unless the query has a limit
ALL_ROWS = sys.maxsize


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


def run_query(
    user: User,
    query: Query,
    *,
    reader: Reader | None = None,
    only: Collection[str] | None = None,
    not_understood: Sequence[str] = (),
    most_rows: int = ROWS_SHOWN,
    log_as: str = "query",
) -> QueryResult:
    """Answer the query from the clients whom the user may see, and log the read.

    `only` has the fact ids of an earlier result. They then take the place of a search by meaning, which is slow.
    """
    reader = reader or Reader(rulebook())
    schema = reader.rules.schema
    query = query.but(filters=tuple(_with_stored_fields(condition, schema) for condition in query.filters))
    clients = _clients_asked_about(user, query)
    selector = Selector(clients, reader.rules, Meaning(reader, only, query))

    matching, further_rows = _select(query, selector)
    if query.order:
        matching = _in_order(matching, query, selector.rates)
    matching = _within_limit(matching, query)
    client_ids = list(dict.fromkeys(row.client.id for row in matching))

    rows = _with_further_rows(matching, further_rows)
    rows_shown = len(rows) if query.limit else most_rows
    shown = _with_both_sides(rows[:rows_shown], clients, reader.rules)
    sentence, notes = summarise(query, matching, shown, selector)
    doubts = list(not_understood)
    if only is None:  # An earlier search's doubt holds only for the facts that it found.
        doubts = [doubt for doubt in doubts if doubt != UNSURE]
    if selector.meaning.is_unsure and shown:
        doubts.append(UNSURE)
    if UNSURE in doubts and shown:
        sentence = NEAREST
    named = list(selector.clients.values()) if query.clients else []
    note_read(user, log_as, [*named, *client_ids])
    return QueryResult(
        query=query,
        sentence=sentence,
        parts=parts_of(query, named, schema, timezone.localdate()),
        not_understood=doubts,
        notes=notes,
        rows=shown,
        more=len(rows[rows_shown:]),
        client_ids=client_ids,
        fact_ids=list(dict.fromkeys(row.fact.id for row in (*shown, *rows) if row.fact)),
    )


def _with_stored_fields(condition: Filter, schema: Schema) -> Filter:
    """Return the filter with the fields that its derived fields show. Refuse a field that the schema lacks."""
    field_ids: list[str] = []
    for field_id in condition.fields:
        if field_id not in schema.fields:
            raise Refused(f"The schema has no field “{field_id}”.")
        field_ids += schema.fields[field_id].shows or [field_id]
    return condition.but(fields=tuple(dict.fromkeys(field_ids)))


def _clients_asked_about(user: User, query: Query) -> QuerySet[Client]:
    """Return the clients whom the query names, or else the user's book. A colleague's client is not found."""
    if not query.clients:
        return active_clients_of(user)
    clients = clients_of(user).filter(pk__in=query.clients)
    missing = set(query.clients).difference(clients.values_list("pk", flat=True))
    if missing:
        raise NotFound(f"{user} has no client {min(missing)}.")
    return clients


def _select(query: Query, selector: Selector) -> tuple[list[ResultRow], list[ResultRow]]:
    """Return the rows of the first filter and those of the others, for the clients who meet them all."""
    everybody = [ResultRow(client) for client in selector.clients.values()]
    selections = []
    meeting_all = set(selector.clients)
    for condition in query.filters:
        rows = selector.select(condition)
        if condition.negated:
            rows = _of_those_without(rows, everybody, condition)
        selections.append(rows)
        meeting_all &= {row.client.id for row in rows}

    first, *others = selections or [everybody]
    further_rows = []
    for rows in others:
        further_rows += [row for row in rows if row.text and row.client.id in meeting_all]
    return [row for row in first if row.client.id in meeting_all], further_rows


def _of_those_without(rows: list[ResultRow], everybody: list[ResultRow], condition: Filter) -> list[ResultRow]:
    """Return a row for each client who lacks the thing. A fact such as "We have no will" stands as their row."""
    having = set()
    denials: dict[str, ResultRow] = {}
    for row in rows:
        if condition.kind == "facts" and row.says_there_is_none:
            denials.setdefault(row.client.id, row)
        else:
            having.add(row.client.id)
    lacking = [denials.get(row.client.id, row) for row in everybody if row.client.id not in having]
    return sorted(lacking, key=lambda row: not row.text)


def _in_order(rows: list[ResultRow], query: Query, rates: Rates) -> list[ResultRow]:
    """Sort rows by date or by amount. Across the book, a client's amounts count together. Rows without come last."""
    if query.order in ("earliest", "latest"):
        dated = [row for row in rows if row.day]
        dated.sort(key=lambda row: row.day or date.min, reverse=query.order == "latest")
        return dated + [row for row in rows if not row.day]

    by_client = defaultdict(list)
    for row in rows:
        by_client[row.client.id].append(row)
    sizes = {client_id: _size_of(own, rates) for client_id, own in by_client.items()}
    sign = -1 if query.order == "largest" else 1

    def place(row: ResultRow) -> tuple[object, ...]:
        has_none = not amounts_to_add(by_client[row.client.id])
        return has_none, sign * sizes[row.client.id], row.client.id, not row.amount, sign * _size_of([row], rates)

    return sorted(rows, key=place)


def _size_of(rows: list[ResultRow], rates: Rates) -> Decimal:
    """Return the sum of the rows' amounts for a ranking. Where there is no rate, the figure counts as it stands."""
    amounts = amounts_to_add(rows)
    if not amounts and rows[0].fact:  # such as a share of wallet
        return sum((percent.value for percent in find_percents(rows[0].fact.text)[:1]), Decimal(0))
    total = add_up(amounts, rates, rates.home)
    return sum((part.value for part in total.parts), Decimal(0))


def _within_limit(rows: list[ResultRow], query: Query) -> list[ResultRow]:
    if query.limit is None:
        return rows
    if query.clients or query.order in ("earliest", "latest"):
        return rows[: query.limit]
    kept = list(dict.fromkeys(row.client.id for row in rows))[: query.limit]
    return [row for row in rows if row.client.id in kept]


def _with_further_rows(rows: list[ResultRow], further_rows: list[ResultRow]) -> list[ResultRow]:
    """Return the rows, with those of the other filters after their client's last."""
    last_rows = {row.client.id: row for row in rows}
    further = defaultdict(list)
    for row in further_rows:
        further[row.client.id].append(row)
    together = []
    for row in rows:
        own = further[row.client.id]
        if row.text or not own:
            together.append(row)
        if row is last_rows[row.client.id]:
            together += own
    return together


def _with_both_sides(rows: list[ResultRow], clients: QuerySet[Client], rules: Rulebook) -> list[ResultRow]:
    """Return the rows with each fact once, and each disputed one as the fact on file followed by its rivals."""
    disputed_ids = [row.fact.id for row in rows if row.fact and row.fact.disputed]
    disputes = defaultdict(list)
    if disputed_ids:
        for hit in with_both_sides(disputed_ids, clients):
            disputes[hit.fact.challenges or hit.fact.id].append(ResultRow.of(hit.client, hit.fact, rules))

    selected = {row.fact.id: row for row in rows if row.fact}
    shown = []
    seen = set()
    for row in rows:
        if row.fact is None:
            shown.append(row)
            continue
        for side in disputes.get(row.fact.challenges or row.fact.id, [row]):
            if side.fact and side.fact.id not in seen:
                seen.add(side.fact.id)
                shown.append(selected.get(side.fact.id, side))
    return shown
