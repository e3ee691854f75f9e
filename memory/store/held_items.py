"""Spares a write the rendering of a page's held facts, of which a first import can leave hundreds.

Their list items are taken from the stored page, and only those that the write changes are made anew.
"""

from bisect import bisect
from collections.abc import Iterable
from functools import cache
from typing import Any

from memory.facts.derived_fields import PLACE_ON_PAGE, in_order
from memory.facts.fact import Fact
from memory.models.contents import FactRow
from memory.store.draft import Draft
from memory.store.fact_as_markdown import FACT_ITEM, fact_id_in, read_facts, write_fact

HELD_TITLE = "Held until the advisor decides"
WORTH_KEEPING_FROM = 10  # items; fewer are rendered faster than they are checked


def unchanged_held_items(draft: Draft, page_id: str) -> list[str]:
    """Return the stored list items of the page's held facts, without those that the draft changes.

    There are none if they are better rendered anew: they are few, or not all, as when some are out of scope.
    """
    # A change of the schema rebuilds every client's pages but an archived one's.
    if draft.rebuild or draft.client.archived or page_id in draft.redrawn:
        return []
    items = _held_items_in(draft.stored_page(page_id).body)
    if len(items) < WORTH_KEEPING_FROM:
        return []
    held = FactRow.objects.filter(client=draft.client, page=page_id, part=0, until=None, status="held")
    if held.count() != len(items):
        return []
    return [item for item in items if fact_id_in(item) not in draft.facts]


def _held_items_in(body: str) -> list[str]:
    _, _, rest = body.partition(f"\n## {HELD_TITLE}\n")
    section, _, _ = rest.partition("\n## ")
    return FACT_ITEM.findall(section)


def with_items_of(facts: Iterable[Fact], items: list[str]) -> list[str]:
    """Return the list items, with one for each of the facts in its place among them."""

    @cache
    def place_of(item: str) -> tuple[Any, ...]:
        [fact] = read_facts(item, page="")
        return PLACE_ON_PAGE(fact)

    merged = list(items)
    for fact in reversed(in_order(facts)):
        merged.insert(bisect(items, PLACE_ON_PAGE(fact), key=place_of), "\n".join(write_fact(fact)))
    return merged
