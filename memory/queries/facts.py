"""Reads the facts that may be shown. Each function takes clients that have come through `memory.access`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from django.contrib.auth.models import User
from django.db.models import OuterRef, Q, QuerySet
from django.db.models.fields.json import KT

from memory.access import NotFound, clients_of
from memory.facts.derived_fields import in_order
from memory.facts.expiring_documents import to_renew
from memory.facts.fact import IN_FORCE, ON_PAGE, UNREAD, WITHHELD, Fact, Status
from memory.facts.quotes import without_quotes
from memory.models import Client
from memory.models.contents import Entry, FactRow
from memory.queries.prepared import prepared
from memory.queries.table_access import as_json, facts_in, parse_facts
from policies.loading import rulebook
from policies.rules.schema import Schema

Clients = QuerySet[Client] | Collection[Client]

UNREAD_NAMED_FOR = timedelta(days=14)  # for so long the dashboard names an attachment that could not be read


def rows_in_scope(clients: Clients) -> QuerySet[FactRow]:
    """Return every state of the clients' facts, except in the fields that the bank has taken out of scope."""
    return _rows_outside(rulebook().schema.frozen).filter(client__in=clients)


def live_rows(clients: Clients) -> QuerySet[FactRow]:
    """Return the present state of the facts that are on the clients' pages."""
    return _latest_rows(ON_PAGE, rulebook().schema.frozen).filter(client__in=clients)


def live_facts(clients: Iterable[Client | str], **lookups: object) -> list[tuple[str, Fact]]:
    """Return the facts of the live rows that fit, each after its client's id, in the order of their last change.

    The values of `lookups` must be hashable.
    """
    return parse_facts(_live_json(clients, **lookups))


@prepared
def _live_json(clients: Clients, /, **lookups: object) -> "QuerySet[FactRow, tuple[str, str]]":
    return as_json(live_rows(clients).filter(**lookups).order_by("pk"))


@prepared
def live_values(clients: Clients, /, key: str, **lookups: object) -> "QuerySet[FactRow, tuple[str, str]]":
    """Return one attribute of each fact that fits as text, after its client's id. This spares parsing the facts."""
    return live_rows(clients).filter(**lookups).values_list("client", KT(f"data__{key}"))


def live_rows_of_each_client() -> QuerySet[FactRow]:
    """Return the live rows as a subquery, for a query of clients to run on each of them."""
    return _latest_rows(ON_PAGE, rulebook().schema.frozen).filter(client=OuterRef("pk"))


def rows_in_force_as_sql(*columns: str) -> tuple[str, tuple[Any, ...]]:
    """Return a subquery for the live rows that are no history, and its parameters. The caller names the clients."""
    return _select_rows_in_force(columns, rulebook().schema.frozen)


def _rows_outside(frozen: frozenset[str]) -> QuerySet[FactRow]:
    if not frozen:
        return FactRow.objects.all()
    return FactRow.objects.exclude(field__in=frozen)


@lru_cache(maxsize=4)
def _latest_rows(statuses: tuple[Status, ...], frozen: frozenset[str]) -> QuerySet[FactRow]:
    """Return the query for the whole bank's facts in scope. A page builds on it a dozen times, and never runs it."""
    return _rows_outside(frozen).filter(until=None, status__in=statuses)


@lru_cache(maxsize=4)
def _select_rows_in_force(columns: tuple[str, ...], frozen: frozenset[str]) -> tuple[str, tuple[Any, ...]]:
    statement, parameters = _latest_rows(IN_FORCE, frozen).values(*columns).query.sql_with_params()
    return statement, parameters


def current_texts(clients: Iterable[Client | str], field_id: str) -> dict[str, str]:
    """Return the text of a field that holds one value, by the id of each client who has it."""
    return dict(live_values(clients, "text", field=field_id, status="current"))


def documents_to_renew(clients: Iterable[Client | str], today: date) -> list[tuple[str, Fact]]:
    """Return the documents that have expired or soon will and are not replaced, each after its client's id."""
    policy = rulebook().doc_expiry
    register = {"field": policy.field, "status": "current"}
    expiring = live_values(clients, "text", due__lte=today + timedelta(policy.warn_days_before), **register)
    by_client = defaultdict(list)
    for client_id, document in live_facts(dict(expiring), **register):
        by_client[client_id].append(document)
    documents = []
    for client_id, registered in by_client.items():
        documents += [(client_id, document) for document in to_renew(registered, today, policy)]
    return documents


def rows_named(fact_ids: Iterable[object]) -> QuerySet[FactRow]:
    """Return the live rows of these facts, whose ids must come from the questions of a client who was checked.

    Naming the clients too would make the database scan them.
    """
    return _latest_rows(ON_PAGE, rulebook().schema.frozen).filter(fact_id__in=fact_ids)


def facts_named(fact_ids: Iterable[str]) -> dict[str, Fact]:
    """Return the facts of `rows_named`, by their id."""
    return {fact.id: fact for _, fact in parse_facts(_json_named(fact_ids))}


@prepared
def _json_named(fact_ids: Iterable[str]) -> "QuerySet[FactRow, tuple[str, str]]":
    return as_json(rows_named(fact_ids))


def facts_of(client: Client, revision: int | None = None, **lookups: object) -> list[Fact]:
    """Return the client's facts as they stand, or as they stood after an earlier revision.

    `lookups` filter the rows. What has been forgotten since is left out of the past too.
    """
    rows = live_rows([client])
    forgotten: set[tuple[str, str]] = set()
    if revision is not None:
        then = rows_in_scope([client]).filter(Q(until=None) | Q(until__gt=revision), since__lte=revision)
        rows = then.filter(status__in=ON_PAGE).exclude(fact_id__in=withheld_from(client))
        forgotten = forgotten_quotes(client)
    return in_order(without_quotes(fact, forgotten) for _, fact in facts_in(rows.filter(**lookups)))


def forgotten_quotes(client: Client) -> set[tuple[str, str]]:
    """Return the item and the quote of each source of a forgotten statement."""
    rows = FactRow.objects.filter(client=client, until=None, status="forgotten", key="")
    quotes = set()
    for row in rows:
        for source in row.fact.sources:
            if source.quote:
                quotes.add((source.item, source.quote))
    return quotes


def fact_of(client: Client, fact_id: str, revision: int | None = None) -> Fact:
    """Return one fact from the client's pages, or raise `NotFound`."""
    facts = facts_of(client, revision, fact_id=fact_id)
    if not facts:
        raise NotFound(f"There is no fact {fact_id}.")
    return facts[0]


def holder_of(user: User, fact_id: str) -> str:
    """Return the id of the user's client who has this fact, or raise `NotFound`."""
    row = live_rows(clients_of(user)).filter(fact_id=fact_id).first()
    if row is None:
        raise NotFound(f"There is no fact {fact_id}.")
    return row.client_id


def withheld_from(client: Client) -> set[str]:
    """Return the ids of the client's facts that are withheld or out of scope, which no history may show either."""
    rows = FactRow.objects.filter(
        Q(status__in=WITHHELD) | Q(field__in=rulebook().schema.frozen), client=client, until=None
    )
    return set(rows.values_list("fact_id", flat=True))


def revision_on(client: Client, day: date) -> int:
    """Return the client's revision at the end of that day, or 0 if Remy did not know the client yet."""
    entries = Entry.objects.filter(client=client, at__date__lte=day).order_by("revision")
    return entries.values_list("revision", flat=True).last() or 0


def last_sync(fact: Fact, client: Client, schema: Schema) -> date | None:
    """Return the date of the export that last brought a current core value, or None for any other fact."""
    if fact.origin != "core-sync" or fact.status != "current":
        return None
    field = schema.fields.get(fact.field)
    if field is None or field.export not in client.synced:
        return None
    # A field that has fallen behind its export has a date of its own.
    day = client.synced.get(f"{field.export}/{field.id}", client.synced[field.export])
    return date.fromisoformat(day)


@prepared
def unread_attachments(clients: Clients, today: date) -> QuerySet[FactRow]:
    """Return the rows of the attachments that Remy has lately been unable to read, the newest first."""
    rows = live_rows(clients).filter(flagged=True, status__in=IN_FORCE, data__cells__has_key=UNREAD)
    rows = rows.filter(data__learned__gte=str(today - UNREAD_NAMED_FOR))
    return rows.select_related("client").order_by("-date", "-pk")


def staff_names() -> set[str]:
    """Return the full names of all users. An open item whose owner has one of them is the bank's to do."""
    return {f"{given} {surname}".strip() for given, surname in User.objects.values_list("first_name", "last_name")}
