"""This module tells whether a statement agrees with a core system's value.

Typed values decide it, and words only where there are none.
"""

import re
from decimal import Decimal

from memory.facts.fact import PERIOD, Fact
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_percents
from memory.text.folding import fold, search_words
from memory.text.recurring_sums import TIMES_A_YEAR
from policies.rules.schema import Field

# How a household role says "former", "divorced" or "deceased", in folded English, German and French.
FORMER_ROLE = re.compile(
    r"\b(?:ex\b|ex(?=frau|mann)|former|late\b|divorc|separat|deceased|ehemalig|geschieden|verstorben|ancien|deced)"
)
BARE_NUMBER = re.compile(r"\d+(\.\d+)?")  # a percentage as a core system gives it, without the sign
IDENTIFIER = re.compile(r"[^\s,;<>()]+")  # whatever stands between spaces, separators and brackets


def has_left_the_household(core: Fact) -> bool:
    """Return whether a row is that of an ex-spouse or the like, which no news of a parting contradicts."""
    role = fold(core.cells.get("role", ""))
    return bool(FORMER_ROLE.search(role))


def gives_its_figures(statement: Fact, core: Fact) -> bool:
    """Return whether a statement has a core row's amount, by the year if it recurs, and no other date."""
    period = statement.cells.get(PERIOD, "")
    return _has_figures(statement, core, times=TIMES_A_YEAR.get(period, 1))


def bears_out(statement: Fact, core: Fact, field: Field) -> bool:
    """Return whether a statement that is known to concern this value of a Mirror field says the same."""
    if statement.has_ended:
        return False

    if core.amount and statement.amount:  # A core system does not say by which period it counts.
        return gives_its_figures(statement, core) or _has_figures(statement, core, times=1)
    if core.due and statement.due:
        return not statement.amount and statement.due.overlaps(core.due)
    only_one_has_an_amount = core.amount or (statement.amount and field.takes_amount)
    if only_one_has_an_amount:
        return False

    has_same_text = fold(statement.text) == fold(core.text)
    if field.type == "table":  # A row's text only names it, and so does whatever contradicts it.
        return has_same_text and statement.cells.items() <= core.cells.items()
    if has_same_text:
        return True
    if field.type == "date":
        return core.text in _days_in(statement)
    if field.type == "percent":
        return _percents_in(statement.text) == _percents_in(core.text)
    if field.type == "identifier":
        return not _identifiers_in(statement.text).isdisjoint(_identifiers_in(core.text))
    return bool(statement.source.quote) and _has_words_of(statement.text, core.text)


def _has_figures(statement: Fact, core: Fact, *, times: int) -> bool:
    """Return whether so many times the statement's amount is the core row's, in no other currency or date."""
    if not statement.amount or not core.amount or statement.has_ended:
        return False
    currencies = {statement.amount.currency, core.amount.currency} - {""}
    if len(currencies) > 1:
        return False
    if statement.due and core.due and not statement.due.overlaps(core.due):
        return False
    return statement.amount.value * times == core.amount.value


def _days_in(statement: Fact) -> set[str]:
    """Return the statement's due date and each date in its text, written as a core system writes them."""
    days = {str(statement.due)}
    for found in find_dates(statement.text, today=statement.date, past=True):
        days.add(str(found.value))
    return days


def _percents_in(text: str) -> set[Decimal]:
    if BARE_NUMBER.fullmatch(text):
        return {Decimal(text)}
    return {found.value for found in find_percents(text)}


def _identifiers_in(text: str) -> set[str]:
    return {word.rstrip(".") for word in IDENTIFIER.findall(text.casefold())}


def _has_words_of(sentence: str, value: str) -> bool:
    """Return whether a sentence has most of a value's words, and no other number."""
    sentence_words = set(search_words(sentence))
    value_words = set(search_words(value))
    if any(word.isdigit() for word in sentence_words - value_words):
        return False
    # An address must have its whole street, since next door has most of its words too.
    street, comma, _ = value.partition(",")
    if comma and not sentence_words.issuperset(search_words(street)):
        return False
    return len(sentence_words & value_words) > len(value_words) / 2
