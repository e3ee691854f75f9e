"""Lets typed values overrule a model that takes a statement for a repeat. A wrong "same" would hide a conflict."""

from decimal import Decimal

from memory.check.six_questions import Relation
from memory.facts.fact import HANDLING_RULE, PERIOD, UP_TO, Fact
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_amounts
from memory.text.numbers import find_numerals
from memory.text.recurring_sums import TIMES_A_YEAR
from memory.text.values import When

# The cells in which a change makes a statement more than a repeat.
TELLING_CELLS = (UP_TO, HANDLING_RULE, "decision", "level")


def overrule(new: Fact, stored: Fact) -> Relation:
    """Return "different" if a value has changed, "similar" if one is added, and else "same"."""
    if new.has_ended != stored.has_ended:
        return "different"
    verdicts = [
        _compare_amounts(new, stored),
        _compare_dates(_due_date_of(new), _due_date_of(stored)),
        _compare_dates(_dates_in(new), _dates_in(stored)),
        _compare_numbers(_numbers_in(new), _numbers_in(stored)),
    ]
    for name in TELLING_CELLS:
        verdicts.append(_compare_cells(name, new.cells.get(name), stored.cells.get(name)))
    if "different" in verdicts:
        return "different"
    if "similar" in verdicts:
        return "similar"
    return "same"


def _compare_cells(name: str, new: str | None, stored: str | None) -> Relation:
    """Compare one cell. A first level adds nothing, and another handling rule is no conflict."""
    if not new or new == stored:
        return "same"
    if not stored and name == "level":
        return "same"
    if not stored or name == HANDLING_RULE:
        return "similar"
    return "different"


def _compare_amounts(new: Fact, stored: Fact) -> Relation:
    """Compare the amounts, by the year if both recur. A currency that is added is no conflict."""
    if not new.amount:
        return "same"
    if not stored.amount:
        return "similar"
    new_value = new.amount.value
    stored_value = stored.amount.value
    if new.cells.get(PERIOD) in TIMES_A_YEAR and stored.cells.get(PERIOD) in TIMES_A_YEAR:
        new_value *= TIMES_A_YEAR[new.cells[PERIOD]]
        stored_value *= TIMES_A_YEAR[stored.cells[PERIOD]]
    if new_value != stored_value:
        return "different"
    if new.amount.currency in ("", stored.amount.currency):
        return "same"
    if stored.amount.currency:
        return "different"
    return "similar"


def _compare_dates(new: list[When], stored: list[When]) -> Relation:
    """Compare two lists of dates. One overlap is enough for a repeat."""
    if not new:
        return "same"
    if not stored:
        return "similar"
    for when in new:
        if any(when.overlaps(other) for other in stored):
            return "same"
    return "different"


def _compare_numbers(new: set[Decimal], stored: set[Decimal]) -> Relation:
    if new <= stored:
        return "same"
    if stored <= new:
        return "similar"
    return "different"


def _due_date_of(fact: Fact) -> list[When]:
    return [fact.due] if fact.due else []


def _dates_in(fact: Fact) -> list[When]:
    """Return the fact's own date, and those in its line that are written with their year."""
    dates = _due_date_of(fact)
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
