"""Follows a fact back to the values that it has replaced, and on to the one that has replaced it."""

from collections.abc import Iterable, Mapping

from memory.facts.fact import Fact


def was_current(fact: Fact) -> bool:
    """Return whether a fact in the history once held. A rival that lost to a later value stays unconfirmed."""
    return fact.confidence != "unconfirmed"


def latest_value_of(fact: Fact, by_id: Mapping[str, Fact]) -> Fact | None:
    """Return the fact, or the one in force that has taken its place, or None if that is not among these."""
    seen = set()
    while fact.status == "history":
        if fact.id in seen or fact.successor not in by_id:
            return None
        seen.add(fact.id)
        fact = by_id[fact.successor]
    return fact


def predecessors(fact: Fact, facts: Iterable[Fact]) -> list[Fact]:
    """Return the facts whose place this one took, at first hand or through others."""
    replaced = [other for other in facts if other.successor and other.id != fact.id]
    lineage = [fact]
    for later in lineage:  # the list grows while it is walked
        lineage += [other for other in replaced if other.successor == later.id]
    return lineage[1:]
