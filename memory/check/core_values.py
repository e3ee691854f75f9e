"""Whether what somebody said is a core system's value. Typed values decide it, and words only where there are none."""

import re
from decimal import Decimal

from memory.facts.fact import PERIOD, Fact
from memory.text.amounts import find_percents
from memory.text.dates.finding import find_dates
from memory.text.strings import fold, search_words
from memory.text.values import When
from policies.rules.schema import Field

TIMES_A_YEAR = {"month": 12, "quarter": 4}
FORMER_ROLE = re.compile(
    r"\b(?:ex\b|ex(?=frau|mann)|former|late\b|divorc|separat|deceased|ehemalig|geschieden|verstorben|ancien|deced)"
)


def has_left_the_household(core: Fact) -> bool:
    """Return whether a row is that of an ex-spouse or the like, which no news of a parting contradicts."""
    return bool(FORMER_ROLE.search(fold(core.cells.get("role", ""))))


def gives_its_figures(said: Fact, core: Fact) -> bool:
    """Return whether a statement has a core row's amount, by the year if it recurs, and no other date."""
    return _has_figures(said, core, times=TIMES_A_YEAR.get(said.cells.get(PERIOD, ""), 1))


def bears_out(said: Fact, core: Fact, field: Field) -> bool:
    """Return whether a statement that is known to concern this value of a Mirror field says the same."""
    if said.has_ended:
        return False
    if core.amount and said.amount:  # A core system does not say by which period it counts.
        return gives_its_figures(said, core) or _has_figures(said, core, times=1)
    if core.due and said.due:
        return not said.amount and said.due.overlaps(core.due)
    if core.amount or (said.amount and field.takes_amount):
        return False
    if fold(said.text) == fold(core.text):
        return field.type != "table" or said.cells.items() <= core.cells.items()
    if field.type == "table":  # A row's text only names it, and so does whatever contradicts it.
        return False
    if field.type == "date":
        return core.text in _days_in(said)
    if field.type == "percent":
        return _percents_in(said.text) == _percents_in(core.text)
    if field.type == "identifier":
        return not _identifiers_in(said.text).isdisjoint(_identifiers_in(core.text))
    return bool(said.source.quote) and _has_its_words(said.text, core.text)


def _has_figures(said: Fact, core: Fact, *, times: int) -> bool:
    if not said.amount or not core.amount or said.has_ended:
        return False
    currencies = {said.amount.currency, core.amount.currency} - {""}
    has_another_date = bool(said.due and core.due and not said.due.overlaps(core.due))
    return len(currencies) < 2 and said.amount.value * times == core.amount.value and not has_another_date


def _days_in(said: Fact) -> set[str]:
    days: list[When | None] = [found.value for found in find_dates(said.text, today=said.date, past=True)]
    return {str(day) for day in [said.due, *days]}


def _percents_in(text: str) -> set[Decimal]:
    if re.fullmatch(r"\d+(\.\d+)?", text):
        return {Decimal(text)}
    return {found.value for found in find_percents(text)}


def _has_its_words(sentence: str, value: str) -> bool:
    """Return whether a sentence has most of a value's words, and no other number."""
    spoken = set(search_words(sentence))
    held = set(search_words(value))
    has_another_number = any(word.isdigit() for word in spoken - held)
    street, comma, _ = value.partition(",")
    lacks_its_street = bool(comma) and not set(search_words(street)) <= spoken  # Next door has most words too.
    return len(spoken & held) > len(held) / 2 and not has_another_number and not lacks_its_street


def _identifiers_in(text: str) -> set[str]:
    return {word.rstrip(".") for word in re.findall(r"[^\s,;<>()]+", text.casefold())}
