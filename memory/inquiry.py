"""Answers a question with facts on file. It picks them and words nothing itself, so each claim has its source."""

from collections.abc import Collection
from datetime import date
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from memory.derived import is_open
from memory.facts.fact import IN_FORCE, Fact
from memory.facts.text import search_words
from memory.models import Client, FactRow
from memory.reading.reader import Reader
from memory.recall import live_rows, staff_names
from memory.search import Hit
from policies.schema import Schema

if TYPE_CHECKING:
    from memory.reading.questions import Query

MOST_EVENTS = 3  # of one field and client
MOST_WEIGHED = 600  # facts that the encoder looks at: of those with the very word, and of those in the right field
NEARLY, OFF_FIELD = 0.75, 0.8  # how well a fact must fit beside the best, and how one from another field counts


def look_up(question: str, among: QuerySet[Client], reader: Reader, today: date, *, about: str = "") -> list[Fact]:
    """`among` has come through `memory.access`. `about` is the client's name, which is then no search word."""
    schema, query = reader.rules.schema, reader.understand(question, today, ignoring=search_words(about))
    fields = {name for asked in query.fields if (field := schema.fields.get(asked)) for name in field.shows or [asked]}
    rows = live_rows(among).filter(status__in=IN_FORCE).order_by("-date", "-pk")
    rows = _mentioning(query, rows, fields, reader) if query.subjects else rows.filter(field__in=fields)
    return _in_point([row for row in rows if _is_in_time(row.fact, query, today)], query, schema)


def with_both_sides(fact_ids: Collection[str], among: QuerySet[Client]) -> list[Hit]:
    """The facts as they stand now, by client. Each is followed by what disputes it."""
    rows = live_rows(among).filter(status__in=IN_FORCE).select_related("client")
    found = {row.fact_id: row for row in rows.filter(fact_id__in=fact_ids)}
    if disputed := {row.fact.challenges or key for key, row in found.items() if row.fact.disputed}:
        found |= {row.fact_id: row for row in rows.filter(Q(fact_id__in=disputed) | Q(data__challenges__in=disputed))}
    places = {fact_id: place for place, fact_id in enumerate(fact_ids)}
    for fact in (row.fact for row in found.values() if row.fact.challenges and row.fact_id in places):
        places.setdefault(fact.challenges, places[fact.id])

    def place(row: FactRow) -> tuple[object, ...]:
        return (
            row.client.name,
            row.client_id,
            places.get(row.fact.challenges or row.fact_id, 0),
            bool(row.fact.challenges),
            row.heard,
        )

    return [Hit(row.client, row.fact) for row in sorted(found.values(), key=place)]


def _mentioning(query: "Query", rows: QuerySet[FactRow], fields: set[str], reader: Reader) -> QuerySet[FactRow]:
    """By the very words where they occur, and else by their sense: "boat" finds a Segeljacht."""
    spelled = Q()
    for subject in query.subjects:
        spelled |= Q(words__contains=subject.piece)
    likely = rows.filter(field__in=fields) if fields else rows.filter(key="")
    candidates = list(
        {row.fact_id: row.fact for row in (*rows.filter(spelled)[:MOST_WEIGHED], *likely[:MOST_WEIGHED])}.values()
    )
    fits = {
        fact.id: fit * (1 if fact.field in fields or not fields else OFF_FIELD)
        for fact, fit in zip(candidates, reader.relevance(query, candidates), strict=True)
    }
    return rows.filter(fact_id__in=[key for key, fit in fits.items() if fit and fit >= NEARLY * max(fits.values())])


def _is_in_time(fact: Fact, query: "Query", today: date) -> bool:
    if not query.period:
        return True
    first, last = query.period
    if fact.due:
        return fact.due.first_day <= last and fact.due.last_day >= first
    return first <= fact.date <= last and first < today


def _in_point(rows: list[FactRow], query: "Query", schema: Schema) -> list[Fact]:
    """Without the items that are done or someone else's, and the older of many events."""
    staff, facts, seen = staff_names(), [], dict[tuple[str, str], int]()
    for row in rows:
        fact, field, slot = row.fact, schema.fields.get(row.field), (row.client_id, row.field)
        is_theirs = query.only_ours and fact.cells.get("owner") not in staff
        if field and not is_theirs and (query.subjects or is_open(fact, schema)):
            seen[slot] = seen.get(slot, 0) + 1
            facts += [fact] if field.holds != "events" or seen[slot] <= MOST_EVENTS else []
    order = list(query.fields)
    return sorted(facts, key=lambda fact: order.index(fact.field) if fact.field in order else len(order))
