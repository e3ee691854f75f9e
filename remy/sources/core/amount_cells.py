"""Reads an export's columns of amounts, percentages, plain numbers and currencies."""

import re
from collections.abc import Sequence
from decimal import Context, Decimal
from typing import Literal

from memory.text.counts_and_units import PERCENT
from memory.text.currency_words import CURRENCIES, CURRENCY
from memory.text.number_and_scale_words import WORDS
from memory.text.plain_spelling import any_of, spaced
from memory.text.values import Amount
from remy.sources.core.ambiguous_cells import Convention
from remy.sources.core.text_cells import (
    LONGEST_VALUE,
    Cell,
    RefusedCell,
    normalize,
)

DecimalMark = Literal["", "point", "comma"]
DECIMAL_MARK = Convention("Decimal mark", ("point", "comma"))


def _figure_pattern(decimal_mark: str, group_mark: str) -> re.Pattern[str]:
    """Return a pattern for digits, which may be grouped in threes by one mark throughout, and their decimals."""
    return re.compile(
        rf"(?P<whole>[1-9]\d{{0,2}}(?P<group>[{group_mark}' ])\d{{3}}(?:(?P=group)\d{{3}})*|\d*)"
        rf"(?:[{decimal_mark}](?P<decimals>\d+(?:e\+?\d\d?)?))?"
    )


SMALL_NUMBER = re.compile(r"\d(?:[.,]\d+)?e-\d\d?")  # as scripts write the rate of a weak currency: 5.4e-05
PLAIN_NUMBER = re.compile(r"-?(?P<figure>[.,]?\d[\d.,' ]*)")
FIGURE_BY_WAY = {"point": _figure_pattern(".", ","), "comma": _figure_pattern(",", ".")}
FIGURE = r"(?P<figure>[.,]?\d(?:[\d.,' ]*\d)?(?:e\+?\d\d?)?)"  # digits with any marks, and perhaps an exponent
SCALES = {word: value for word, (part, value) in WORDS.items() if part in "TMBk"}  # "thousand", "mio", "bn", "k"
CURRENCY_NAME = rf"{CURRENCY}|[a-z]{{3}}"
# A figure with its currency before or after it, its scale and its sign: "chf -1'200", "1.2 mio. eur", "($50)".
AMOUNT = re.compile(
    rf"[-+(]? ?(?:(?P<before>{CURRENCY_NAME})\.? ?)?[-+(]? ?{FIGURE}(?:[.,]--?)?"
    rf"(?: ?(?P<scale>{any_of(SCALES)})\.?)?[-)]?(?: ?(?P<after>{CURRENCY_NAME})\.?)?[-)]?"
)
PERCENTAGE = re.compile(rf"[-+(]? ?{FIGURE}\)? ?{PERCENT}?(?: p\.? ?a\.?)?[-)]?")  # "2,5 %", "(3%)", "1% p.a."
EXCEL_EXPONENT = re.compile(r"[.,](?P<decimals>\d+)e\+(?P<power>\d+)")
NOT_A_SIGN = re.compile(r"[.,]--?|e\+|(?<=[a-z])-(?=[a-z])")  # as in "50.-", "e+06" and "us-dollar"
DOLLARS = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD"}  # the currencies that "$" can mean
DOUBLE_PRECISION = Context(prec=15)  # Further digits are the noise of binary fractions: 8.199999999999999.
AmountReading = dict[str, Amount] | RefusedCell | None


def read_amounts(
    cells: Sequence[Cell], *, currencies: Sequence[str], decimal: DecimalMark = ""
) -> list[Amount | RefusedCell | None]:
    """Read a column of amounts.

    `currencies` is the currency column of the same rows. Where neither column names a currency, an amount has none.
    """
    readings = [_read_amount(cell, currency) for cell, currency in zip(cells, currencies, strict=True)]
    if not any(map(_shows_three_decimals, cells, readings)):
        readings = list(map(_prefer_thousands, cells, readings))
    return DECIMAL_MARK.settle(cells, readings, chosen=decimal)


def is_ambiguous_amount(cell: Cell) -> bool:
    """Return whether the amount depends on the decimal mark, as `812,500` does."""
    numbers = _read_number(cell, AMOUNT.fullmatch(normalize(cell)))
    return len(set(numbers.values())) > 1


def read_percents(cells: Sequence[Cell], *, decimal: DecimalMark = "") -> list[Decimal | RefusedCell | None]:
    """Read a column of percentages as they are shown: `2.5%` and `2.5` are both 2.5."""
    readings = [_read_percent(cell) for cell in cells]
    return DECIMAL_MARK.settle(cells, readings, chosen=decimal)


def read_numbers(cells: Sequence[Cell], *, decimal: DecimalMark = "") -> list[Decimal | RefusedCell | None]:
    """Read a column of plain numbers."""
    readings = [_read_plain_number(cell) for cell in cells]
    return DECIMAL_MARK.settle(cells, readings, chosen=decimal)


def read_currencies(cells: Sequence[Cell]) -> list[str | RefusedCell]:
    """Read a column of currencies as their ISO codes. An empty cell gives an empty string."""
    codes: list[str | RefusedCell] = []
    for cell in cells:
        name = normalize(cell).removesuffix(".")
        if name:
            codes.append(currency_code(name) or RefusedCell.of(cell, "is not a currency; write its code, like CHF"))
        else:
            codes.append("")
    return codes


def currency_code(name: str) -> str:
    """Return the ISO code of a currency that is named in lower case, or "" if it is unknown."""
    from babel.numbers import is_currency

    if code := CURRENCIES.get(spaced(name)):
        return code
    if is_currency(name.upper()):
        return name.upper()
    return ""


def _read_amount(cell: Cell, currency_cell: str) -> AmountReading:
    """Return the cell's amount under each decimal mark that can read it."""
    text = normalize(cell)
    if not text:
        return None
    match = AMOUNT.fullmatch(text)
    numbers = _read_number(cell, match)
    if not numbers:
        return RefusedCell.of(cell, "is not an amount; write it in full, like 1200000.50")

    currency_names = [normalize(currency_cell).removesuffix(".")]
    if match:
        currency_names += [match["before"], match["after"]]
    currency = _agree_on_currency(cell, currency_names)
    if isinstance(currency, RefusedCell):
        return currency

    factor = Decimal(1)
    if match and match["scale"]:
        factor = SCALES[match["scale"]]
    return {way: Amount(currency, number * factor) for way, number in numbers.items()}


def _agree_on_currency(cell: Cell, names: list[str]) -> str | RefusedCell:
    """Return the one currency that all the names mean, or "" if they are all empty."""
    codes = {currency_code(name) for name in names if name and name != "$"}
    if "$" in names and codes.isdisjoint(DOLLARS):
        codes.add("USD")
    if "" in codes:
        return RefusedCell.of(cell, "has a currency that Remy does not know; use an ISO code such as CHF")
    if len(codes) > 1:
        in_detail = f"is given in both {' and '.join(sorted(codes))}; correct one of them"
        return RefusedCell.of(cell, "is given in two currencies; correct one of them", in_detail=in_detail)
    if codes:
        return codes.pop()
    return ""


def _shows_three_decimals(cell: Cell, reading: AmountReading) -> bool:
    """Return whether the cell can only be read with three decimals, as `4200000.000` can."""
    if not isinstance(reading, dict) or len(reading) > 1:
        return False
    mark = "." if "point" in reading else ","
    return bool(re.search(rf"[{mark}]\d{{3}}", normalize(cell)))


def _prefer_thousands(cell: Cell, reading: AmountReading) -> AmountReading:
    """Read `CHF 812,500`, which is how Remy writes money, and a round `800.000` as thousands."""
    from babel.numbers import get_currency_precision

    if not isinstance(reading, dict) or len(set(reading.values())) < 2:
        return reading
    match = AMOUNT.fullmatch(normalize(cell))
    if not match or match["scale"] or get_currency_precision(reading["point"].currency) > 2:
        return reading
    has_comma = "," in match["figure"]
    is_round = match["figure"].endswith("000")
    if has_comma and (match["before"] or is_round):
        return {"point": reading["point"]}
    if is_round:
        return {"comma": reading["comma"]}
    return reading


def _read_percent(cell: Cell) -> dict[str, Decimal] | RefusedCell | None:
    """Return the cell's percentage under each decimal mark that can read it."""
    text = normalize(cell)
    if not text:
        return None
    numbers = _read_number(cell, PERCENTAGE.fullmatch(text))
    return numbers or RefusedCell.of(cell, "is not a percentage; write it like 2.5%")


def _read_plain_number(cell: Cell) -> dict[str, Decimal] | RefusedCell | None:
    """Return the cell's number under each decimal mark that can read it."""
    text = normalize(cell)
    if not text:
        return None
    if SMALL_NUMBER.fullmatch(text):
        return dict.fromkeys(DECIMAL_MARK.ways, Decimal(text.replace(",", ".")))
    numbers = _read_number(cell, PLAIN_NUMBER.fullmatch(text))
    return numbers or RefusedCell.of(cell, "is not a number; write it like 0.9345")


def _read_number(cell: Cell, match: re.Match[str] | None) -> dict[str, Decimal]:
    """Return the cell's signed number under each decimal mark that can read it."""
    if isinstance(cell, Decimal):
        if not cell.is_finite():
            return {}
        return dict.fromkeys(DECIMAL_MARK.ways, cell)
    if not match or len(match[0]) > LONGEST_VALUE or _has_lost_precision(match["figure"]):
        return {}

    signs = "".join(re.findall(r"[-+()]", NOT_A_SIGN.sub("", match[0])))
    if signs in ("", "+"):
        sign = ""
    elif signs in ("-", "()"):
        sign = "-"
    else:
        return {}

    numbers = {}
    for way, pattern in FIGURE_BY_WAY.items():
        if figure := pattern.fullmatch(match["figure"]):
            whole = re.sub(r"\D", "", figure["whole"])
            decimals = figure["decimals"] or ""
            numbers[way] = DOUBLE_PRECISION.create_decimal(f"{sign}{whole}.{decimals}")
    return numbers


def _has_lost_precision(figure: str) -> bool:
    """Return whether the figure is like Excel's 1.2E+07, which stands for any number that rounds to it.

    Java's 1.2E7, which has no plus sign, is exact.
    """
    exponent = EXCEL_EXPONENT.search(figure)
    return exponent is not None and int(exponent["power"]) > len(exponent["decimals"])
