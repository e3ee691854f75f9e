"""Finds money and percentages in prose. A currency is read, never assumed."""

import re
from collections import deque
from dataclasses import replace
from decimal import Decimal

from memory.text.counts_and_units import CALL, COUNTED, LINKING, MEASURED, NO_SUM, PERCENT, REFERENCE
from memory.text.currency_words import (
    AFTER_A_NUMBER,
    CAPITALS_ONLY,
    CURRENCIES,
    CURRENCY,
    NATIONALITIES,
    TRAILING_CURRENCY,
)
from memory.text.dates.calendar_words import MONTH
from memory.text.number_and_scale_words import CLAUSE_ENDS, FACTOR_BY_PREFIX, NOTHING_COUNTED
from memory.text.numbers import Numeral, find_numerals
from memory.text.plain_spelling import after, any_of, before, flatten, spaced
from memory.text.recurring_sums import PERIOD
from memory.text.values import Amount, Found

# The Swiss way to write a round sum: "50'000.-".
NO_CENTS = r"[.,]-{1,2}(?!\d)"

# Three patterns find the currency of a number. In each, `name` is the currency and `scale` is the T of "TCHF".
# This one stands before the number: "CHF ", "Fr. ", "TCHF ", "CHF -".
CURRENCY_BEFORE = (
    rf"(?<![a-z])(?P<scale>[tkm](?=chf|eur|usd))?(?P<name>{CURRENCY})(?:(?<=fr)\.|(?<=frs)\.)?\s{{0,2}}(?P<minus>-)?"
)
# This one follows the number, perhaps after a `link`: " francs", ".- CHF", " in dollars", " d'euros".
CURRENCY_AFTER = (
    rf"(?:{NO_CENTS})?\s{{0,2}}(?P<link>(?:in|en|of|de|di) |d')?(?P<scale>t(?=chf|eur))?"
    rf"(?P<name>{TRAILING_CURRENCY})(?![a-z])"
)
# Only a large number takes this one: "250,000. Dollars." from speech recognition, and "three million Canadian".
LOOSE_CURRENCY_AFTER = (
    # A currency, or a nationality that no mark comes before and no noun follows.
    rf"[.,]? (?P<link>)(?P<scale>)(?!fr\b)(?P<name>{CURRENCY}|(?<![.,] ){any_of(NATIONALITIES)}(?={NOTHING_COUNTED}))"
    # Unless it ends as a nationality does, the end of the clause or a period must follow.
    rf"(?:(?<=an|ie|ss)|(?={CLAUSE_ENDS}|{PERIOD}))"
    # It does not begin the next amount, or a list of currencies.
    rf"(?![a-z]|\.? ?\d|, {CURRENCY}\b)"
)
# A currency as a word of its own, with or without a number.
ANY_CURRENCY = rf"(?<![a-z])(?:[tkm](?=chf|eur|usd))?(?P<name>{CURRENCY})(?![a-z])"
# The sign of the rand, in the text as written: "R 14m".
RAND_SIGN = r"(?<![\w.&/-])R ?"
CODE_BY_NAME = CURRENCIES | AFTER_A_NUMBER | NATIONALITIES


# What stands between the two ends of a range: "2-3m", "two to three million".
RANGE_LINK = re.compile(rf"(?:{NO_CENTS})?(?: ?- ?| (?:to|bis|a|or|oder|ou|o) )")
# After "between", "and" links a range too.
BETWEEN = rf"\b(?:between|zwischen|entre|tra|fra) (?:i )?(?:{CURRENCY}\.? ?)?"
AND_LINKS = (" and ", " und ", " et ", " e ", " e i ")
# After "from", two numbers are a change and no range.
FROM = rf"\b(?:from|da) (?:{CURRENCY}\.? ?)?"
WIDEST_RANGE = 20  # The upper end is at most this many times the lower.

# What follows the number if "Fr." is Friday: "Fr. 13. März", "Fr. 13.3.", "Fr. 14 Uhr".
AFTER_FRIDAY = rf"\. ?{MONTH}\b|\.(?!-)(?<=\d\.\d\d\.)|\.(?!-)(?<=\d\.\d\.)| ?uhr\b"
# From here on, a figure with grouped thousands is money even without a currency.
SMALLEST_BARE = 10_000
# From here on, a number with a period is money. "Four twenty a year" leaves its thousands unsaid.
SMALLEST_RECURRING = 1_000


def find_amounts(text: str) -> list[Found[Amount]]:
    """Return each amount of money in the text. A range counts as its lower end."""
    flat = flatten(text)
    amounts = []
    previous_end = 0
    for numeral in _join_ranges(flat, find_numerals(text)):
        amount = _read_amount(text, flat, numeral, previous_end)
        if amount:
            amounts.append(amount)
            previous_end = amount.end
    return amounts


def find_percents(text: str) -> list[Found[Decimal]]:
    """Return each percentage in the text as it is shown, so that 2.5% is 2.5. A range counts as its lower end."""
    flat = flatten(text)
    percents = []
    for numeral in _join_ranges(flat, find_numerals(text)):
        sign = after(rf" ?{PERCENT}", flat, numeral.end)
        if not sign:
            continue
        minus = before(r"(?<![\w%])-", flat, numeral.start)
        if minus:
            percents.append(Found(-numeral.value, minus.start(), sign.end()))
        else:
            percents.append(Found(numeral.value, numeral.start, sign.end()))
    return percents


def currency_in(text: str) -> str:
    """Return the currency that the text names, even without a figure. Return "" if it names none or several."""
    codes = set()
    for match in re.finditer(ANY_CURRENCY, flatten(text)):
        if _unless_ordinary_word(match, text):
            codes.add(CURRENCIES[spaced(match["name"])])
    codes.discard("BTC")  # Without a figure, bitcoin is mostly the asset.
    if len(codes) == 1:
        return codes.pop()
    return ""


def upper_end(text: str, amount: Found[Amount]) -> Decimal | None:
    """Return the higher figure of an amount that is written as a range, such as `2-3m`."""
    figures = [numeral.value for numeral in find_numerals(text) if amount.start <= numeral.start < amount.end]
    if len(figures) > 1 and figures[-1] > amount.value.value:
        return figures[-1]
    return None


def is_year(numeral: Numeral) -> bool:
    """Return whether the number has the shape of a year, in figures or in words."""
    if numeral.spoken_year:
        return True
    has_four_digits = numeral.end - numeral.start == 4 and numeral.scale == 1
    return has_four_digits and 1900 <= numeral.value < 2100


def is_count(flat: str, numeral: Numeral) -> bool:
    """Return whether the number counts, measures or identifies something."""
    nouns = COUNTED
    ends_in_m_or_k = before(r"[\d ][mk]", flat, numeral.end)
    if ends_in_m_or_k:
        is_altitude = flat[numeral.end - 1] == "m" and numeral.value >= 1000 * numeral.scale  # "2500m"
        if is_altitude or after(NO_SUM, flat, numeral.start):
            return True
        nouns = f"(?:{COUNTED}|{MEASURED})"

    # One word may stand before the noun, as in "20'000 Nestlé shares". After a year, it would begin a new thought.
    adjective = rf"(?:d'|d[ei] |(?!{LINKING})\w+ )?"
    if is_year(numeral):
        adjective = ""
    if after(rf" ?{PERCENT}|[ -]{adjective}{nouns}", flat, numeral.end):
        return True
    return flat[numeral.start].isdigit() and bool(before(REFERENCE, flat, numeral.start))


def _join_ranges(flat: str, numerals: tuple[Numeral, ...]) -> list[Numeral]:
    """Turn each range such as `2-3m` into one numeral of two million. A change, `from 2 to 3m`, stays two."""
    joined = []
    waiting = deque(numerals)
    while waiting:
        low = waiting.popleft()
        if waiting and _are_linked(flat, low, waiting[0]):
            high = waiting[0]
            low = _borrow_scale(flat, low, high)
            is_plausible = high.value / WIDEST_RANGE <= low.value < high.value
            if is_plausible and not before(FROM, flat, low.start):
                low = replace(low, end=high.end)
                waiting.popleft()
        joined.append(low)
    return joined


def _are_linked(flat: str, low: Numeral, high: Numeral) -> bool:
    """Return whether the words between two numerals are those of a range or a change."""
    if is_year(low):
        return False
    link = flat[low.end : high.start]
    if link in AND_LINKS:
        return bool(before(BETWEEN, flat, low.start))
    return bool(RANGE_LINK.fullmatch(link))


def _borrow_scale(flat: str, low: Numeral, high: Numeral) -> Numeral:
    """Return the lower end of a range with the scale that it leaves unsaid, if it does."""
    if low.scale != 1 or low.value * high.scale >= high.value:
        return low
    factor = high.scale
    # In "two to three hundred thousand", the hundred is unsaid too.
    hundreds, remainder = divmod(high.value, 100 * high.scale)
    is_in_words = flat[high.start].isalpha()
    if is_in_words and not remainder and low.value < hundreds:
        factor *= 100
    return replace(low, value=low.value * factor, scale=high.scale)


def _read_amount(text: str, flat: str, numeral: Numeral, previous_end: int) -> Found[Amount] | None:
    """Return the numeral as money, if it is. A currency before `previous_end` belongs to the amount before."""
    leading = _unless_ordinary_word(before(CURRENCY_BEFORE, flat, numeral.start), text)
    trailing = _unless_ordinary_word(after(CURRENCY_AFTER, flat, numeral.end), text)
    if _is_large(numeral) and not trailing and not leading:
        trailing = _unless_ordinary_word(after(LOOSE_CURRENCY_AFTER, flat, numeral.end), text)
    end = numeral.end
    if no_cents := after(NO_CENTS, flat, end):
        end = no_cents.end()

    if leading and leading.start() >= previous_end and not after(rf" ?{PERCENT}", flat, end):
        return _read_after_currency(flat, numeral, end, leading, trailing)
    if numeral.spoken_year:
        return None
    if trailing and (_is_large(numeral) or not _belongs_elsewhere(flat, numeral, trailing)):
        return Found(_in_currency(numeral.value, trailing), numeral.start, trailing.end())
    return _read_bare_amount(text, flat, numeral, end, previous_end)


def _read_after_currency(
    flat: str, numeral: Numeral, end: int, leading: re.Match[str], trailing: re.Match[str] | None
) -> Found[Amount] | None:
    """Return the amount of a numeral that follows a currency, unless "Fr." is Friday."""
    if leading["name"] == "fr" and not _is_large(numeral) and after(AFTER_FRIDAY, flat, numeral.end):
        return None
    if leading["name"] == "$" and trailing and not trailing["link"]:
        begins_next_amount = after(r" ?\d", flat, trailing.end())
        if not begins_next_amount:
            return Found(_in_currency(numeral.value, trailing), leading.start(), trailing.end())  # $50k CAD
    value = numeral.value
    if leading["minus"]:
        value = -value
    return Found(_in_currency(value, leading), leading.start(), end)


def _read_bare_amount(text: str, flat: str, numeral: Numeral, end: int, previous_end: int) -> Found[Amount] | None:
    """Return the amount of a numeral beside which no currency is named, if it looks like money all the same."""
    has_no_cents_mark = end > numeral.end
    recurs = numeral.value >= SMALLEST_RECURRING and not is_year(numeral) and after(PERIOD, flat, end)
    if not (_is_large(numeral) or has_no_cents_mark or recurs):
        return None
    if is_count(flat, numeral) or _is_metres_or_minutes(text, flat, numeral):
        return None
    if _is_large(numeral):
        rand = before(RAND_SIGN, text, numeral.start)
        if rand and rand.start() >= previous_end:
            return Found(Amount("ZAR", numeral.value), rand.start(), end)
    return Found(Amount("", numeral.value), numeral.start, end)


def _is_large(numeral: Numeral) -> bool:
    """Return whether the numeral is written as large sums are, with a scale or with grouped thousands."""
    return numeral.scale > 1 or (numeral.grouped and numeral.value >= SMALLEST_BARE)


def _is_metres_or_minutes(text: str, flat: str, numeral: Numeral) -> bool:
    """Return whether a small "m" is no million, as in "shoots at 300 m" and "tel., 20m"."""
    written = text[numeral.start : numeral.end]
    if re.fullmatch(r"\d{2,3} m", written):
        return True
    return bool(re.fullmatch(r"\d[05]m", written) and before(CALL, flat, numeral.start))


def _unless_ordinary_word(currency: re.Match[str] | None, text: str) -> re.Match[str] | None:
    """Return the match of a currency, or None if it is a word such as "try", which is a code only in capitals."""
    if currency and currency["name"] in CAPITALS_ONLY:
        written = text[currency.start("name") : currency.end("name")]
        if not written.isupper():
            return None
    return currency


def _belongs_elsewhere(flat: str, numeral: Numeral, trailing: re.Match[str]) -> bool:
    """Return whether the currency after a number is not that number's."""
    if is_year(numeral) and before(rf"\b(?:in|since|seit|en|depuis|nel|{MONTH}) ", flat, numeral.start):
        return True  # "in 2022 dollars were dear"
    if trailing["link"] and (is_year(numeral) or numeral.value < 100):
        return True  # "pay 2 in euros"
    return bool(after(r"\.? ?\d", flat, trailing.end()))  # The currency has its own figure: "item 3 CHF 500".


def _in_currency(value: Decimal, currency: re.Match[str]) -> Amount:
    """Return the value as an amount in the currency that was matched."""
    code = CODE_BY_NAME[spaced(currency["name"])]
    factor = FACTOR_BY_PREFIX.get(currency["scale"], 1)
    return Amount(code, value * factor)


def has_money(text: str) -> bool:
    """Return whether the text has an amount with a currency."""
    return any(found.value.currency for found in find_amounts(text))
