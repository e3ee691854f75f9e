"""Says in words how a query was understood, one removable part for each condition."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from memory.fact_as_prose import spell
from memory.models import Client
from memory.queries.typed.query import Filter, Query
from memory.queries.typed.result import UnderstoodPart
from memory.text.countries import country_name
from memory.text.question_words import subject_words
from memory.text.values import When
from policies.rules.schema import Schema

KINDS = {
    "tasks": "Open tasks",
    "meetings": "Meetings",
    "last-contact": "Last contact",
    "documents": "Documents that expire",
    "bands": "Outside the band",
    "birthdays": "Birthdays",
}
OWED_BY = {"advisor": "you owe", "client": "the client owes", "other": "somebody else owes"}
CONTACT_BY = {"meeting": "in person", "talk": "in person or by phone"}
MOST_NAMED = 3  # fields or clients in one label
Changes = dict[str, Any]


def parts_of(query: Query, named: list[Client], schema: Schema, today: date) -> list[UnderstoodPart]:
    """Return the query's parts. `named` are the clients that it is about."""
    parts = []
    for place, condition in enumerate(query.filters):
        before = query.filters[:place]
        after = query.filters[place + 1 :]
        without_filter = None
        if len(query.filters) > 1:
            without_filter = query.but(filters=(*before, *after))

        for label, changes in _conditions(condition, schema, today):
            rest = condition.but(**changes)
            selects_anything = rest.kind != "facts" or rest.fields or rest.about or rest.country
            if changes and selects_anything:
                parts.append(UnderstoodPart(label, query.but(filters=(*before, rest, *after))))
            else:
                parts.append(UnderstoodPart(label, without_filter))

    if query.order:
        label = f"{query.order} first"
        if query.limit == 1:
            label = f"the {query.order}"
        elif query.limit:
            label = f"the {query.limit} {query.order}"
        parts.append(UnderstoodPart(label, query.but(order="", limit=None)))
    elif query.limit:
        parts.append(UnderstoodPart(f"the first {query.limit}", query.but(limit=None)))
    if query.total:
        parts.append(UnderstoodPart("added up", query.but(total=False)))
    if named:
        parts.append(UnderstoodPart(in_a_list([client.name for client in named]), query.but(clients=())))
    else:
        parts.append(UnderstoodPart("whole book"))
    return parts


def in_a_list(names: list[str]) -> str:
    """Return "A, B and C", or "A, B, C and 4 more"."""
    if len(names) > MOST_NAMED:
        return f"{', '.join(names[:MOST_NAMED])} and {len(names) - MOST_NAMED} more"
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]}"
    return "".join(names)


def _conditions(condition: Filter, schema: Schema, today: date) -> Iterator[tuple[str, Changes]]:
    """Yield each condition's label, with the changes that remove it. The kind can go only with the whole filter."""
    if condition.kind != "facts":
        yield KINDS[condition.kind], {}
    if condition.fields:
        yield _fields_in_words(condition.fields, schema), {"fields": ()}
    if condition.owed_by:
        yield OWED_BY[condition.owed_by], {"owed_by": ""}
    if condition.contact_by:
        yield CONTACT_BY[condition.contact_by], {"contact_by": ""}
    if condition.about:
        words = " ".join(subject_words(condition.about)) or condition.about
        yield f"about “{words}”", {"about": ""}
    if condition.value:
        yield f"is {condition.value}", {"value": ""}
    if condition.country:
        yield country_name(condition.country), {"country": ""}
    if condition.outside_country:
        yield f"outside {country_name(condition.outside_country)}", {"outside_country": ""}
    if condition.has_amounts or condition.currency:
        yield _amounts_in_words(condition), {"min_amount": None, "max_amount": None, "currency": ""}
    if condition.has_days:
        label = _days_in_words(condition.first_day, condition.last_day, today)
        if condition.kind in ("facts", "tasks"):
            label = f"{condition.dates} {label}"
        elif condition.kind == "last-contact" and label.startswith("by "):
            label = f"none since {label.removeprefix('by ')}"
        yield label, {"first_day": None, "last_day": None}
    if condition.negated:
        yield "none on file", {"negated": False}


def _fields_in_words(field_ids: tuple[str, ...], schema: Schema) -> str:
    """Return the fields' labels. A core field and the mined one that enriches it count as one."""
    enriched = {schema.fields[field_id].enriches for field_id in field_ids}
    return in_a_list([schema.fields[field_id].label for field_id in field_ids if field_id not in enriched])


def _amounts_in_words(condition: Filter) -> str:
    lowest = f"{condition.currency} {condition.min_amount or 0:,}".strip()
    highest = f"{condition.currency} {condition.max_amount or 0:,}".strip()
    if not condition.has_amounts:
        return f"in {condition.currency}"
    if condition.max_amount is None:
        return f"{lowest} or more"
    if condition.min_amount is None:
        return f"up to {highest}"
    return f"{lowest} to {highest}"


def _days_in_words(first: date | None, last: date | None, today: date) -> str:
    """Return a span of days as a person would say it, such as "in 2028" or "by 15 Jan 2027"."""
    if first is None:
        return f"by {_day_in_words(last or today, today)}"
    if last is None:
        return f"from {_day_in_words(first, today)}"
    if first == last == today:
        return "today"
    if first == last:
        return f"on {spell(When.of(first))}"
    for period in (When(first.year), When(first.year, first.month)):
        if (first, last) == (period.first_day, period.last_day):
            return f"in {spell(period)}"
    return f"from {_day_in_words(first, today)} to {_day_in_words(last, today)}"


def _day_in_words(day: date, today: date) -> str:
    if day == today:
        return "today"
    return spell(When.of(day))
