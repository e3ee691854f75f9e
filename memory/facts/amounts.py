"""Money in prose, with its period, and percentages. A currency is read, never assumed."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from memory.facts.date_words import MONTH
from memory.facts.letters import after, before, flatten, spaced
from memory.facts.money_words import (
    CAPITALS_ONLY,
    COUNTED,
    CURRENCIES,
    CURRENCY,
    LINKING,
    MEASURED,
    PERCENT,
    PERIODS,
    REFERENCE,
)
from memory.facts.numbers import Numeral, find_numerals
from memory.facts.values import Amount, Found

Period = Literal["month", "quarter", "year"]

NO_CENTS = r"[.,]-{1,2}(?!\d)"
LEADING = (
    rf"(?<![a-z])(?P<scale>[tkm](?=chf|eur|usd))?(?P<name>{CURRENCY})(?:(?<=fr)\.|(?<=frs)\.)?\s{{0,2}}(?P<minus>-)?"
)
TRAILING = (
    rf"(?:{NO_CENTS})?\s{{0,2}}(?P<link>(?:in|en|of|de|di) |d')?(?P<scale>t(?=chf|eur))?(?P<name>{CURRENCY})(?![a-z])"
)
RANGE = re.compile(rf"(?:{NO_CENTS})?(?: ?- ?| (?:to|bis|a|or|oder|ou|o) )")
BETWEEN = rf"\b(?:between|zwischen|entre|tra|fra) (?:i )?(?:{CURRENCY}\.? ?)?"
CHANGE = rf"\b(?:from|da) (?:{CURRENCY}\.? ?)?"
FRIDAY = rf"\. ?{MONTH}\b|\.(?!-)(?<=\d\.\d\d\.)|\.(?!-)(?<=\d\.\d\.)| ?uhr\b"  # "Fr. 13. März", "Fr. 13.3."
SMALLEST_BARE = 10_000


def find_amounts(text: str) -> list[Found[Amount]]:
    flat = flatten(text)
    found: list[Found[Amount]] = []
    for numeral in _ranges_joined(flat, deque(find_numerals(text))):
        if amount := _amount(text, flat, numeral, free_from=found[-1].end if found else 0):
            found.append(amount)
    return found


def find_percents(text: str) -> list[Found[Decimal]]:
    flat, found = flatten(text), []
    for numeral in _ranges_joined(flat, deque(find_numerals(text))):
        if sign := after(rf" ?{PERCENT}", flat, numeral.end):
            minus = before(r"(?<![\w%])-", flat, numeral.start)
            found.append(Found(-numeral.value if minus else numeral.value, numeral.start - bool(minus), sign.end()))
    return found


def find_period(text: str) -> Period | None:
    """How often a sum recurs, by the first words that say so."""
    flat = flatten(text)
    periods: tuple[Period, ...] = ("month", "quarter", "year")
    starts = {period: match.start() for period in periods if (match := re.search(rf"\b(?:{PERIODS[period]})\b", flat))}
    return min(starts, key=starts.__getitem__, default=None)


def currency_in(text: str) -> str:
    """Return the currency that the text names, even without a figure. Of several, none is meant."""
    named = set()
    for match in re.finditer(rf"(?<![a-z])(?:[tkm](?=chf|eur|usd))?(?P<name>{CURRENCY})(?![a-z])", flatten(text)):
        if _currency(text, match) and CURRENCIES[spaced(match["name"])] != "BTC":  # that is mostly the asset
            named.add(CURRENCIES[spaced(match["name"])])
    return named.pop() if len(named) == 1 else ""


def upper_end(text: str, amount: Found[Amount]) -> Decimal | None:
    """Return the higher figure of an amount that is written as a range, such as `2-3m`."""
    figures = [numeral.value for numeral in find_numerals(text) if amount.start <= numeral.start < amount.end]
    return figures[-1] if len(figures) > 1 and figures[-1] > amount.value.value else None


def is_year(numeral: Numeral) -> bool:
    return numeral.end - numeral.start == 4 and numeral.scale == 1 and 1900 <= numeral.value < 2100


def is_count(flat: str, numeral: Numeral) -> bool:
    """Whether the number counts, measures or identifies something."""
    things = COUNTED
    if before(r"[\d ][mk]", flat, numeral.end):
        things = f"(?:{COUNTED}|{MEASURED})"
        if flat[numeral.end - 1] == "m" and numeral.value >= 1000 * numeral.scale:
            return True  # an altitude
    adjective = "" if is_year(numeral) else rf"(?:d'|d[ei] |(?!{LINKING})\w+ )?"
    counted = after(rf" ?{PERCENT}|[ -]{adjective}{things}", flat, numeral.end)
    return bool(counted or before(REFERENCE, flat, numeral.start))


def _ranges_joined(flat: str, numerals: deque[Numeral]) -> Iterator[Numeral]:
    """`2-3m` as one numeral of two million. A change, `from 2 to 3m`, stays two."""
    while numerals:
        low = numerals.popleft()
        if numerals and _is_range(flat, low, high := numerals[0]):
            if low.scale == 1 and low.value * high.scale < high.value:
                low = replace(low, value=low.value * high.scale, scale=high.scale)
            if high.value / 20 <= low.value < high.value and not before(CHANGE, flat, low.start):
                low = replace(low, end=numerals.popleft().end)
        yield low


def _is_range(flat: str, low: Numeral, high: Numeral) -> bool:
    link = flat[low.end : high.start]
    between = link in (" and ", " und ", " et ", " e ", " e i ") and before(BETWEEN, flat, low.start)
    return bool(between or RANGE.fullmatch(link)) and not is_year(low)


def _amount(text: str, flat: str, numeral: Numeral, *, free_from: int) -> Found[Amount] | None:
    start, end, value = numeral.start, numeral.end, numeral.value
    large = numeral.scale > 1 or (numeral.grouped and value >= SMALLEST_BARE)
    leading = _currency(text, before(LEADING, flat, start))
    trailing = _currency(text, after(TRAILING, flat, end))
    if no_cents := after(NO_CENTS, flat, end):
        end = no_cents.end()

    if leading and leading.start() >= free_from and not after(rf" ?{PERCENT}", flat, end):
        if leading["name"] == "fr" and not large and after(FRIDAY, flat, numeral.end):
            return None
        if trailing and leading["name"] == "$" and not trailing["link"] and not after(r" ?\d", flat, trailing.end()):
            return _priced(value, trailing, leading.start(), trailing.end())  # $50k CAD
        return _priced(-value if leading["minus"] else value, leading, leading.start(), end)
    if trailing and (large or not _belongs_elsewhere(flat, numeral, trailing)):
        return _priced(value, trailing, start, trailing.end())
    if (large or no_cents) and not is_count(flat, numeral):
        return Found(Amount("", value), start, end)
    return None


def _currency(text: str, match: re.Match[str] | None) -> re.Match[str] | None:
    if match and match["name"] in CAPITALS_ONLY and not text[slice(*match.span("name"))].isupper():
        return None
    return match


def _belongs_elsewhere(flat: str, numeral: Numeral, trailing: re.Match[str]) -> bool:
    """As in "on 3 May 2026 CHF 500", "pay 2 in euros" and "in 2022 dollars were dear"."""
    dated = is_year(numeral) and before(rf"\b(?:in|since|seit|en|depuis|nel|{MONTH}) ", flat, numeral.start)
    linked = trailing["link"] and (is_year(numeral) or numeral.value < 100)
    return bool(dated or linked or after(r"\.? ?\d", flat, trailing.end()))


def _priced(value: Decimal, currency: re.Match[str], start: int, end: int) -> Found[Amount]:
    factor = {"t": 1000, "k": 1000, "m": 1_000_000}.get(currency["scale"], 1)  # TCHF 500
    return Found(Amount(CURRENCIES[spaced(currency["name"])], value * factor), start, end)
