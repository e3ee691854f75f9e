"""Answers a chat query with facts on file. It picks them and words nothing itself, so each claim has its source."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from memory.facts.derived import is_open
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.facts import live_rows, staff_names
from memory.queries.search import Hit
from memory.reading.reader import Reader
from memory.text.strings import search_words
from policies.rules.schema import Schema

if TYPE_CHECKING:
    from memory.reading.query import Query

MOST_EVENTS = 3  # in an answer, of one field and client
MOST_CANDIDATES = 500  # the reader sees so many of the newest facts of the likely fields, and as many for each keyword
MOST_KEYWORDS = 3  # by which further candidates are fetched


def look_up(text: str, among: QuerySet[Client], reader: Reader, today: date, *, about: str = "") -> list[Fact]:
    """Return the facts that answer a query. Events follow the other facts, the newest first.

    `among` has come through `memory.access`. `about` is the client's name, which is then no search word.
    """
    schema = reader.rules.schema
    query = reader.parse_query(text, today, ignoring=search_words(about))
    rows = _candidate_rows(query, among, is_about_a_client=bool(about))
    candidates = [row.fact for row in rows.values() if _is_relevant(row.fact, query, schema)]
    chosen = reader.answers_among(query, candidates, staff_names())

    def date_if_event(fact: Fact) -> date:
        return fact.date if _is_event(fact, schema) else date.max

    answers = []
    counts = Counter[tuple[str, str]]()
    for fact in sorted(chosen, key=date_if_event, reverse=True):
        client_and_field = (rows[fact.id].client_id, fact.field)
        counts[client_and_field] += 1
        if counts[client_and_field] <= MOST_EVENTS or not _is_event(fact, schema):
            answers.append(fact)
    return answers


def _candidate_rows(query: "Query", among: QuerySet[Client], *, is_about_a_client: bool) -> dict[str, FactRow]:
    """Return, by fact id, the rows that are in a likely field or have one of the query's keywords."""
    rows = live_rows(among).filter(status__in=IN_FORCE).order_by("-date", "-pk")
    if query.period:
        first, last = query.period
        rows = rows.filter(Q(due__gte=first) | Q(due=None, date__range=(first, last)))

    filters = [Q(field__in=query.likely_fields)]
    for keyword in query.keywords[:MOST_KEYWORDS]:
        filters.append(Q(words__contains=_stem_of(keyword)))
    if is_about_a_client:
        filters.append(Q(key=""))  # all their statements, as opposed to the rows of tables

    candidates = {}
    for row_filter in filters:
        for row in rows.filter(row_filter)[:MOST_CANDIDATES]:
            candidates[row.fact_id] = row
    return candidates


def _stem_of(keyword: str) -> str:
    """Return what to search for: a long word without its ending, or a short one at the start of a word."""
    if len(keyword) < 4:
        return f" {keyword}"
    return keyword[: max(4, len(keyword) - 2)]


def _is_relevant(fact: Fact, query: "Query", schema: Schema) -> bool:
    """Return whether the fact is open and in the query's period. What is done counts if the query has keywords."""
    if query.period:
        if fact.due and fact.due.first_day > query.period[1]:
            return False
        if not fact.due and fact.field in schema.open_item_fields:
            return False
    if fact.field not in schema.fields:
        return False
    return bool(query.keywords) or is_open(fact, schema)


def _is_event(fact: Fact, schema: Schema) -> bool:
    return schema.fields[fact.field].holds == "events"


def with_both_sides(fact_ids: Collection[str], among: QuerySet[Client]) -> list[Hit]:
    """Return the facts as they stand now, by client and then in the given order, each followed by what disputes it."""
    rows = live_rows(among).filter(status__in=IN_FORCE).select_related("client")
    found = {}
    disputed_ids = set()
    for row in rows.filter(fact_id__in=fact_ids):
        found[row.fact_id] = row
        if row.fact.disputed:
            disputed_ids.add(row.fact.challenges or row.fact_id)
    if disputed_ids:
        for row in rows.filter(Q(fact_id__in=disputed_ids) | Q(data__challenges__in=disputed_ids)):
            found[row.fact_id] = row

    places = {fact_id: place for place, fact_id in enumerate(fact_ids)}
    # Where only the challenger was asked for, the fact that it disputes takes its place.
    for row in found.values():
        if row.fact.challenges and row.fact_id in places:
            places.setdefault(row.fact.challenges, places[row.fact_id])

    def order(row: FactRow) -> tuple[object, ...]:
        place = places.get(row.fact.challenges or row.fact_id, 0)
        is_challenger = bool(row.fact.challenges)
        return row.client.name, row.client_id, place, is_challenger, row.heard

    return [Hit(row.client, row.fact) for row in sorted(found.values(), key=order)]
