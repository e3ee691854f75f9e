"""What a derived field shows. Nothing here depends on today's date."""

from collections.abc import Collection, Iterable

from memory.facts.fact import Fact
from memory.facts.wealth import reconcile
from policies.rules.schema import Field, Schema

SNAPSHOT_ROWS = 5


def shown_by(field: Field, facts: Iterable[Fact], schema: Schema) -> list[Fact]:
    shown = in_order(fact for fact in facts if fact.field in field.shows)
    current = [fact for fact in shown if fact.status == "current" and not fact.has_ended]
    by_field = [[fact for fact in current if fact.field == name] for name in field.shows]
    match field.built_as:
        case "list":
            return [fact for facts in by_field for fact in facts]
        case "snapshot":
            return [fact for facts in by_field for fact in facts[-SNAPSHOT_ROWS:]]
        case "open items":
            return sorted((fact for fact in current if is_open(fact, schema)), key=lambda fact: str(fact.due or "~"))
        case "deadlines":
            return sorted((fact for fact in current if fact.due), key=lambda fact: str(fact.due))
        case "reconciliation":
            return [line for one in reconcile(shown) for line in one.lines]
        case "latest":
            rated = [
                fact.but(text=level, cells={}, amount=None, due=None)
                for fact in current
                for level in fact.cells.values()
                if level in field.choices and not fact.person
            ]
            return rated[-1:]


def is_open(fact: Fact, schema: Schema) -> bool:
    return not fact.has_ended and fact.cells.get("state") not in schema.closed_states


def was_current(fact: Fact) -> bool:
    """Return whether a fact in the history once held. A rival that lost to a later value stays unconfirmed."""
    return fact.confidence != "unconfirmed"


def without_quotes(fact: Fact, quotes: Collection[tuple[str, str]]) -> Fact:
    """Return the fact without these quotes, each of which is given with its item."""
    if not quotes:
        return fact
    return fact.but(
        sources=tuple(one.but(quote="") if (one.item, one.quote) in quotes else one for one in fact.sources)
    )


def predecessors(fact: Fact, facts: Iterable[Fact]) -> list[Fact]:
    """Those whose place it took, at first hand or through others."""
    earlier = [other for other in facts if other.successor and other.id != fact.id]
    line = [fact]
    for later in line:
        line += [other for other in earlier if other.successor == later.id]
    return line[1:]


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact.date, fact.learned, fact.text, fact.id))
