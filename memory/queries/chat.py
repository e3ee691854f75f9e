"""Answers a question with facts on file. It picks them and words nothing itself, so each claim has its source."""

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

MOST_EVENTS = 3  # of one field and client
MOST_WEIGHED, MOST_KEYWORDS = 500, 3  # the newest facts of the likely fields are weighed, and as many for each keyword


def look_up(question: str, among: QuerySet[Client], reader: Reader, today: date, *, about: str = "") -> list[Fact]:
    """`among` has come through `memory.access`. `about` is the client's name, which is then no search word."""
    schema, query = reader.rules.schema, reader.parse_query(question, today, ignoring=search_words(about))
    rows = live_rows(among).filter(status__in=IN_FORCE).order_by("-date", "-pk")
    if query.period:
        first, last = query.period
        rows = rows.filter(Q(due__gte=first) | Q(due=None, date__range=(first, last)))
    spelled = [Q(words__contains=word[: max(4, len(word) - 2)] if word[3:] else f" {word}") for word in query.keywords]
    likely = [Q(field__in=query.likely_fields), *spelled[:MOST_KEYWORDS], *[Q(key="")] * bool(about)]
    found = {row.fact_id: row for some in likely for row in rows.filter(some)[:MOST_WEIGHED]}
    facts = [row.fact for row in found.values() if _is_in_point(row.fact, query, schema)]

    answers, told = [], Counter[tuple[str, str]]()
    chosen = reader.answers_among(query, facts, staff_names())
    for fact in sorted(chosen, key=lambda fact: fact.date if _is_event(fact, schema) else date.max, reverse=True):
        told[slot := (found[fact.id].client_id, fact.field)] += 1
        answers += [fact] if told[slot] <= MOST_EVENTS or not _is_event(fact, schema) else []
    return answers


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


def _is_in_point(fact: Fact, query: "Query", schema: Schema) -> bool:
    """What is done counts only if it is asked for by name."""
    if query.period and (fact.due.first_day > query.period[1] if fact.due else fact.field in schema.open_item_fields):
        return False
    return fact.field in schema.fields and bool(query.keywords or is_open(fact, schema))


def _is_event(fact: Fact, schema: Schema) -> bool:
    return schema.fields[fact.field].holds == "events"
