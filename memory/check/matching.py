"""Finds the slot of a new fact. Keys and typed values settle what they can; a judge compares the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Protocol

from memory.check.core_values import bears_out, gives_its_figures, has_left_the_household
from memory.check.evaluation import Match
from memory.facts.fact import IN_FORCE, SILENCED, Fact
from memory.text.countries import country_code
from memory.text.languages import language_called
from memory.text.strings import fold
from policies.rules.schema import Field, Schema

COMPARED = (*IN_FORCE, *SILENCED)
HOLDINGS, DEBTS, PROCEEDS = "held-away-assets", "outside-liabilities", "expected-inflows"
_is_locked = ContextVar("is_locked", default=False)


class ReaderUnavailable(Exception):
    """The screen or the extractor cannot run. Whatever needed it waits for the next run."""


class LockIsHeld(Exception):
    """A judge would have to wait for the network while others wait for the client. The write lets go and retries."""


@contextmanager
def holding_a_lock() -> Iterator[None]:
    """Mark the work within as done under a client's lock."""
    token = _is_locked.set(True)
    try:
        yield
    finally:
        _is_locked.reset(token)


def require_no_lock() -> None:
    if _is_locked.get():
        raise LockIsHeld


class Rivalry(NamedTuple):
    """A new fact, and the known ones that a judge is to compare it with."""

    new: Fact
    known: Sequence[Fact]


class Judge(Protocol):
    """Reads text and compares statements. It never picks an outcome."""

    def redact(self, text: str) -> str:
        """The text, with a mark in place of each excluded passage."""

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Those of the known facts that concern the same subject, nearest first."""


def find_match(new: Fact, known: Sequence[Fact], schema: Schema, judge: Judge) -> Match | None:
    field = schema.fields[new.field]
    rivals = rivals_of(new, known, schema)
    if new.key or field.ownership == "mirror":
        matches = [Match("same" if same_value(new, fact, field) else "different", fact) for fact in rivals]
    else:
        matches = [_by_its_figures(new, match) for match in judge.compare(new, rivals)] if rivals else []
        if field.holds == "one":
            same = [match for match in matches if match.relation == "same"]
            matches = same + [Match("different", fact) for fact in rivals if fact.field == field.id]
    # A declined value can only silence its own repeats; and nobody's word disputes another's claim on a core value.
    decisive = [
        match
        for match in matches
        if match.relation == "same"
        or (match.fact.status not in SILENCED and (field.ownership != "mirror" or match.fact.status == "current"))
    ]
    return min(decisive, key=_precedence, default=None)


def _by_its_figures(new: Fact, match: Match) -> Match:
    """A core row has no sentence to compare. Once it is the subject, its figures say whether it is the same."""
    if match.fact.origin == "core-sync" and gives_its_figures(new, match.fact):
        return Match("same", match.fact)
    return match


def rivals_of(new: Fact, known: Sequence[Fact], schema: Schema) -> list[Fact]:
    """Return the known facts that could hold the same slot as the new one."""
    others = (fact for fact in known if fact.id != new.id and not _are_from_one_sentence(new, fact))
    return [fact for fact in others if _may_share_a_slot(new, fact, schema)]


def _are_from_one_sentence(new: Fact, known: Fact) -> bool:
    """A model can find two facts in the same words. Their common quote does not make one repeat the other."""
    is_another_line = (new.text, new.field) != (known.text, known.field)
    return new.is_models_line and known.is_models_line and new.source == known.source and is_another_line


def same_value(new: Fact, stored: Fact, field: Field) -> bool:
    """Return whether two facts of one slot have the same value, however each spells it."""
    if field.compare_as == "country":
        countries = {country_code(part.strip()) for part in stored.text.replace(";", ",").split(",")}
        if code := country_code(new.text):
            return code in countries
    if field.compare_as == "language" and (language := language_called(new.text)):
        return language == language_called(stored.text)
    if stored.origin == "core-sync" and new.origin != "core-sync" and not new.key:
        return bears_out(new, stored, field)
    return (fold(new.text), *new.value[1:]) == (fold(stored.text), *stored.value[1:])


def _may_share_a_slot(new: Fact, known: Fact, schema: Schema) -> bool:
    field = schema.fields[new.field]
    if new.key or field.ownership == "mirror":
        return (known.field, known.key, known.person) == (new.field, new.key, new.person)
    if known.origin == "core-sync":
        return known.field == field.enriches and not new.person and not has_left_the_household(known)
    if new.field == PROCEEDS and known.field in (HOLDINGS, DEBTS):  # a price is no new value of the thing or its debt
        return False
    other = schema.fields.get(known.field)
    if known.key or other is None or other.ownership == "mirror":
        return False
    return known.person == new.person or not (field.personal and other.personal)


def _precedence(match: Match) -> tuple[int, int]:
    return ("same", "different", "similar").index(match.relation), COMPARED.index(match.fact.status)
