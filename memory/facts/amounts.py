"""Money in prose, with its period, and percentages. A currency is read, never assumed."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from memory.facts.date_words import MONTH
from memory.facts.letters import after, any_of, before, flatten, spaced
from memory.facts.money_words import (
    AFTER_A_NUMBER,
    CALL,
    CAPITALS_ONLY,
    COUNTED,
    CURRENCIES,
    CURRENCY,
    LINKING,
    MEASURED,
    NATIONALITIES,
    NO_SUM,
    PERCENT,
    PERIOD,
    PERIODS,
    REFERENCE,
    TRAILING_CURRENCY,
)
from memory.facts.number_words import CLAUSE_ENDS, NOTHING_COUNTED
from memory.facts.numbers import Numeral, find_numerals
from memory.facts.values import Amount, Found

Period = Literal["month", "quarter", "year"]

NO_CENTS = r"[.,]-{1,2}(?!\d)"
LEADING = (
    rf"(?<![a-z])(?P<scale>[tkm](?=chf|eur|usd))?(?P<name>{CURRENCY})(?:(?<=fr)\.|(?<=frs)\.)?\s{{0,2}}(?P<minus>-)?"
)
TRAILING = (
    rf"(?:{NO_CENTS})?\s{{0,2}}(?P<link>(?:in|en|of|de|di) |d')?(?P<scale>t(?=chf|eur))?"
    rf"(?P<name>{TRAILING_CURRENCY})(?![a-z])"
)
# Only a large number takes these: "250,000. Dollars." from speech recognition, and "three million Canadian".
SET_OFF = (
    rf"[.,]? (?P<link>)(?P<scale>)(?!fr\b)(?P<name>{CURRENCY}|(?<![.,] ){any_of(NATIONALITIES)}(?={NOTHING_COUNTED}))"
    rf"(?:(?<=an|ie|ss)|(?={CLAUSE_ENDS}|{PERIOD}))(?![a-z]|\.? ?\d|, {CURRENCY}\b)"
)
# Most words begin no period, so a look at the first letters spares trying every phrase.
ANY_PERIOD = re.compile(
    r"\b(?=[acejmpqvy]|im |l'|ogni|tous|trim)"
    rf"(?:(?P<month>{PERIODS['month']})|(?P<quarter>{PERIODS['quarter']})|(?P<year>{PERIODS['year']}))\b"
)
NAMED = CURRENCIES | AFTER_A_NUMBER | NATIONALITIES
RANGE = re.compile(rf"(?:{NO_CENTS})?(?: ?- ?| (?:to|bis|a|or|oder|ou|o) )")
BETWEEN = rf"\b(?:between|zwischen|entre|tra|fra) (?:i )?(?:{CURRENCY}\.? ?)?"
CHANGE = rf"\b(?:from|da) (?:{CURRENCY}\.? ?)?"
FRIDAY = rf"\. ?{MONTH}\b|\.(?!-)(?<=\d\.\d\d\.)|\.(?!-)(?<=\d\.\d\.)| ?uhr\b"  # "Fr. 13. März", "Fr. 13.3."
SMALLEST_BARE = 10_000
SMALLEST_RECURRING = 1_000  # "Four twenty a year" leaves its thousands unsaid.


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
    match = ANY_PERIOD.search(flatten(text))
    if not match:
        return None
    periods: tuple[Period, ...] = ("month", "quarter", "year")
    return next(period for period in periods if match[period])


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
    """Return whether the number has the shape of a year, in figures or in words."""
    four_digits = numeral.end - numeral.start == 4 and numeral.scale == 1
    return numeral.spoken_year or (four_digits and 1900 <= numeral.value < 2100)


def is_count(flat: str, numeral: Numeral) -> bool:
    """Whether the number counts, measures or identifies something."""
    things = COUNTED
    if before(r"[\d ][mk]", flat, numeral.end):
        things = f"(?:{COUNTED}|{MEASURED})"
        if flat[numeral.end - 1] == "m" and numeral.value >= 1000 * numeral.scale:
            return True  # an altitude
        if after(NO_SUM, flat, numeral.start):
            return True
    adjective = "" if is_year(numeral) else rf"(?:d'|d[ei] |(?!{LINKING})\w+ )?"
    counted = after(rf" ?{PERCENT}|[ -]{adjective}{things}", flat, numeral.end)
    if counted:
        return True
    return flat[numeral.start].isdigit() and bool(before(REFERENCE, flat, numeral.start))


def _is_metres_or_minutes(text: str, flat: str, numeral: Numeral) -> bool:
    """Return whether a small "m" is no million, as in "shoots at 300 m" and "tel., 20m"."""
    written = text[numeral.start : numeral.end]
    if re.fullmatch(r"\d{2,3} m", written):
        return True
    return bool(re.fullmatch(r"\d[05]m", written) and before(CALL, flat, numeral.start))


def _ranges_joined(flat: str, numerals: deque[Numeral]) -> Iterator[Numeral]:
    """`2-3m` as one numeral of two million. A change, `from 2 to 3m`, stays two."""
    while numerals:
        low = numerals.popleft()
        if numerals and _is_range(flat, low, high := numerals[0]):
            if low.scale == 1 and low.value * high.scale < high.value:
                low = replace(low, value=low.value * _shared_scale(flat, low, high), scale=high.scale)
            if high.value / 20 <= low.value < high.value and not before(CHANGE, flat, low.start):
                low = replace(low, end=numerals.popleft().end)
        yield low


def _shared_scale(flat: str, low: Numeral, high: Numeral) -> int:
    """Return what the lower end of a range leaves unsaid. In "two to three hundred thousand" that is both words."""
    hundreds, rest = divmod(high.value, 100 * high.scale)
    if flat[high.start].isalpha() and not rest and low.value < hundreds:
        return 100 * high.scale
    return high.scale


def _is_range(flat: str, low: Numeral, high: Numeral) -> bool:
    link = flat[low.end : high.start]
    between = link in (" and ", " und ", " et ", " e ", " e i ") and before(BETWEEN, flat, low.start)
    return bool(between or RANGE.fullmatch(link)) and not is_year(low)


def _amount(text: str, flat: str, numeral: Numeral, *, free_from: int) -> Found[Amount] | None:
    start, end, value = numeral.start, numeral.end, numeral.value
    large = numeral.scale > 1 or (numeral.grouped and value >= SMALLEST_BARE)
    leading = _currency(text, before(LEADING, flat, start))
    trailing = _currency(text, after(TRAILING, flat, end))
    if large and not trailing and not leading:
        trailing = _currency(text, after(SET_OFF, flat, end))
    if no_cents := after(NO_CENTS, flat, end):
        end = no_cents.end()

    if leading and leading.start() >= free_from and not after(rf" ?{PERCENT}", flat, end):
        if leading["name"] == "fr" and not large and after(FRIDAY, flat, numeral.end):
            return None
        if trailing and leading["name"] == "$" and not trailing["link"] and not after(r" ?\d", flat, trailing.end()):
            return _priced(value, trailing, leading.start(), trailing.end())  # $50k CAD
        return _priced(-value if leading["minus"] else value, leading, leading.start(), end)
    if numeral.spoken_year:
        return None
    if trailing and (large or not _belongs_elsewhere(flat, numeral, trailing)):
        return _priced(value, trailing, start, trailing.end())
    recurring = value >= SMALLEST_RECURRING and not is_year(numeral) and after(PERIOD, flat, end)
    if not (large or no_cents or recurring):
        return None
    if is_count(flat, numeral) or _is_metres_or_minutes(text, flat, numeral):
        return None
    if large and (rand := before(r"(?<![\w.&/-])R ?", text, start)) and rand.start() >= free_from:
        return Found(Amount("ZAR", value), rand.start(), end)
    return Found(Amount("", value), start, end)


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
    return Found(Amount(NAMED[spaced(currency["name"])], value * factor), start, end)
