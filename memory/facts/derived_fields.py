"""Works out what a derived field shows. Nothing here depends on today's date."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from memory.facts.currency_conversion import Rates
from memory.facts.fact import IN_FORCE, Fact, Status
from memory.facts.source_of_wealth import reconcile
from memory.facts.wealth_totals import REFERENCE_CURRENCY
from policies.rules.schema import Field, Schema

SNAPSHOT_ROWS = 5  # of each field, the latest
LAST = "~"  # sorts after every date
PLACE_ON_PAGE = attrgetter("date", "learned", "text", "id")


def statuses_shown_by(field: Field) -> tuple[Status, ...]:
    """Return the statuses of the facts from which a derived field is built, so that no others need be loaded.

    The source of wealth, which is built as a reconciliation, also counts facts that still wait for an answer.
    """
    if field.built_as == "reconciliation":
        return IN_FORCE
    return ("current",)


def shown_by(field: Field, facts: Collection[Fact], schema: Schema, rates: Rates | None = None) -> list[Fact]:
    """Return the rows of a derived field, built from a client's facts in the fields that it shows.

    A screen passes the bank's rates. A stored page does not, since it must not change unless a fact does.
    """
    shown = in_order(fact for fact in facts if fact.field in field.shows)
    current = [fact for fact in shown if fact.status == "current" and not fact.has_ended]
    match field.built_as:
        case "list":
            return _field_by_field(current, field.shows)
        case "snapshot":
            return _field_by_field(current, field.shows, latest=SNAPSHOT_ROWS)
        case "open items":
            open_items = [fact for fact in current if is_open(fact, schema)]
            return sorted(open_items, key=lambda fact: str(fact.due or LAST))
        case "deadlines":
            dated = [fact for fact in current if fact.due]
            return sorted(dated, key=lambda fact: str(fact.due))
        case "reconciliation":
            lines = []
            currency = [fact for fact in facts if fact.field == REFERENCE_CURRENCY]
            for reconciliation in reconcile(shown + currency, rates or Rates()):
                lines += reconciliation.lines
            return lines
        case "latest":
            return _latest_choice(current, field)


def _field_by_field(facts: list[Fact], field_ids: Iterable[str], latest: int | None = None) -> list[Fact]:
    """Return the facts in the order of their fields, and of each field only the `latest` few if that is given."""
    ordered = []
    for field_id in field_ids:
        in_field = [fact for fact in facts if fact.field == field_id]
        if latest:
            in_field = in_field[-latest:]
        ordered += in_field
    return ordered


def _latest_choice(facts: list[Fact], field: Field) -> list[Fact]:
    """Return one row with the last of the field's choices that a cell gives for the client, or no row."""
    for fact in reversed(facts):
        for cell in reversed(fact.cells.values()):
            if cell in field.choices and not fact.person:
                return [fact.but(text=cell, cells={}, amount=None, due=None)]
    return []


def is_open(fact: Fact, schema: Schema) -> bool:
    """Return whether an action or a case has neither ended nor reached a closed state."""
    return not fact.has_ended and fact.cells.get("state") not in schema.closed_states


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    """Return the facts in the order that pages have them, the oldest first."""
    return sorted(facts, key=PLACE_ON_PAGE)
