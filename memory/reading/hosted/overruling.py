"""Typed values overrule a model that takes a statement for a repeat. A wrong "same" would hide a conflict."""

from decimal import Decimal

from memory.check.evaluation import Relation
from memory.facts.fact import HANDLING_RULE, PERIOD, UP_TO, Fact
from memory.text.amounts import find_amounts
from memory.text.dates.finding import find_dates
from memory.text.numbers import find_numerals
from memory.text.values import When

PER_YEAR = {"month": 12, "quarter": 4, "year": 1}
TELLING_CELLS = (UP_TO, HANDLING_RULE, "decision", "level")


def overrule(new: Fact, stored: Fact) -> Relation:
    """Return "different" if a value has changed, "similar" if one is added, and else "same"."""
    verdicts = [
        "same" if new.has_ended == stored.has_ended else "different",
        _compare_amounts(new, stored),
        _compare_dates([new.due] if new.due else [], [stored.due] if stored.due else []),
        _compare_dates(_dates_in(new), _dates_in(stored)),
        _compare_numbers(_numbers_in(new), _numbers_in(stored)),
    ]
    for name in TELLING_CELLS:
        ours = new.cells.get(name)
        theirs = stored.cells.get(name)
        if ours and ours != theirs and (theirs or name != "level"):
            verdicts.append("different" if theirs and name != HANDLING_RULE else "similar")
    if "different" in verdicts:
        return "different"
    return "similar" if "similar" in verdicts else "same"


def _compare_amounts(new: Fact, stored: Fact) -> Relation:
    if not new.amount:
        return "same"
    if not stored.amount:
        return "similar"
    ours = new.amount.value
    theirs = stored.amount.value
    if new.cells.get(PERIOD) in PER_YEAR and stored.cells.get(PERIOD) in PER_YEAR:
        ours *= PER_YEAR[new.cells[PERIOD]]
        theirs *= PER_YEAR[stored.cells[PERIOD]]
    if ours != theirs:
        return "different"
    if new.amount.currency in ("", stored.amount.currency):
        return "same"
    return "different" if stored.amount.currency else "similar"


def _compare_dates(ours: list[When], theirs: list[When]) -> Relation:
    if not ours:
        return "same"
    if not theirs:
        return "similar"
    return "same" if any(one.overlaps(other) for one in ours for other in theirs) else "different"


def _compare_numbers(ours: set[Decimal], theirs: set[Decimal]) -> Relation:
    if ours <= theirs:
        return "same"
    return "similar" if theirs <= ours else "different"


def _dates_in(fact: Fact) -> list[When]:
    """Return the fact's own date, and those in its line that are written with their year."""
    dates = [fact.due] if fact.due else []
    for found in find_dates(fact.text, today=fact.source.date):
        if str(found.value.year) in fact.text[found.start : found.end]:
            dates.append(found.value)
    return dates


def _numbers_in(fact: Fact) -> set[Decimal]:
    """Return the counts, ages, percentages and further sums in the fact's line."""
    taken = [range(found.start, found.end) for found in find_dates(fact.text, today=fact.source.date)]
    for found in find_amounts(fact.text):
        if fact.amount and found.value.value == fact.amount.value:
            taken.append(range(found.start, found.end))
    numbers = set()
    for numeral in find_numerals(fact.text):
        is_an_article = numeral.value == 1 and fact.text[numeral.start].isalpha()
        if not is_an_article and not any(numeral.start in span for span in taken):
            numbers.add(numeral.value)
    return numbers
