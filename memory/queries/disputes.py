"""Reads facts together with those that dispute them."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from memory.facts.fact import IN_FORCE
from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.facts import live_rows
from memory.queries.search import Hit


def with_both_sides(fact_ids: Collection[str], among: QuerySet[Client]) -> list[Hit]:
    """Return the facts as they stand now, by client and then in the given order, each followed by what disputes it."""
    if not fact_ids:
        return []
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
