"""Typed values from an export, a column at a time, because one cell can settle how the others are meant."""

import re
from collections.abc import Sequence
from decimal import Context, Decimal
from typing import Literal

from memory.text.letters import any_of, spaced
from memory.text.money_words import CURRENCIES, CURRENCY, PERCENT
from memory.text.number_words import WORDS
from memory.text.values import Amount
from remy.sources.core.cell_dates import read_dates
from remy.sources.core.conventions import LONGEST, Convention, Refusal, plain
from remy.sources.core.grid import Cell, key_of

__all__ = ["Cell", "Refusal", "currency_code", "read_amounts", "read_dates", "read_percents", "read_texts", "text_of"]

Mark = Literal["", "point", "comma"]

MARK = Convention("Decimal mark", ("point", "comma"))
FIGURES = {
    way: re.compile(
        rf"(?P<whole>[1-9]\d{{0,2}}(?P<group>[{group}' ])\d{{3}}(?:(?P=group)\d{{3}})*|\d*)"
        rf"(?:[{mark}](?P<decimals>\d+(?:e\+?\d\d?)?))?"
    )
    for way, mark, group in (("point", ".", ","), ("comma", ",", "."))
}
FIGURE = r"(?P<figure>[.,]?\d(?:[\d.,' ]*\d)?(?:e\+?\d\d?)?)"
SCALES = {word: value for word, (part, value) in WORDS.items() if part in "TMBk"}
CODE = rf"{CURRENCY}|[a-z]{{3}}"
AMOUNT = re.compile(
    rf"[-+(]? ?(?:(?P<before>{CODE})\.? ?)?[-+(]? ?{FIGURE}(?:[.,]--?)?"
    rf"(?: ?(?P<scale>{any_of(SCALES)})\.?)?[-)]?(?: ?(?P<after>{CODE})\.?)?[-)]?"
)
PERCENTAGE = re.compile(rf"[-+(]? ?{FIGURE}\)? ?{PERCENT}?(?: p\.? ?a\.?)?[-)]?")
DOLLARS = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD"}
DOUBLE = Context(prec=15)  # Further digits are the noise of binary fractions: 8.199999999999999.
ERROR = re.compile(r"#(?:N/?[AV]|[A-Z/0]{3,8}[!?]|#+)")  # a spreadsheet's, in any language


def text_of(cell: Cell) -> str:
    return f"{cell.normalize():f}" if isinstance(cell, Decimal) else " ".join(str(cell).split())


def read_texts(cells: Sequence[Cell], *, choices: Sequence[str] = ()) -> list[str | Refusal]:
    """Read a column of text. A choice is known by its letters alone, and a value that is none of them is refused."""
    known = {key_of(choice): choice for choice in choices}

    def read(text: str) -> str | Refusal:
        if ERROR.fullmatch(text):
            return Refusal.of(text, "is a spreadsheet's error; correct its formula")
        if not plain(text) and text.lower() != "none":  # which is an answer, as to "constraints"
            return ""
        if not choices:
            return text
        if key_of(text) in known:
            return known[key_of(text)]
        if not plain(text):
            return ""
        return Refusal.of(text, f"is none of {', '.join(choices)}; correct it, or add it to the Enums of the schema")

    return [read(text_of(cell)) for cell in cells]


def read_amounts(
    cells: Sequence[Cell], *, currencies: Sequence[str], decimal: Mark = ""
) -> list[Amount | Refusal | None]:
    """`currencies` is the currency column of the same rows. Where neither names one, an amount has none."""
    readings = [_amount(cell, currency) for cell, currency in zip(cells, currencies, strict=True)]
    if not any(map(_shows_three_decimals, cells, readings)):
        readings = list(map(_without_three_decimals, cells, readings))
    return MARK.settle(cells, readings, chosen=decimal)


def _shows_three_decimals(cell: Cell, reading: dict[str, Amount] | Refusal | None) -> bool:
    """Return whether the cell can only be read with three decimals, as `4200000.000` can."""
    if not isinstance(reading, dict) or len(reading) > 1:
        return False
    mark = "." if "point" in reading else ","
    return bool(re.search(rf"[{mark}]\d{{3}}", plain(cell)))


def _without_three_decimals(
    cell: Cell, reading: dict[str, Amount] | Refusal | None
) -> dict[str, Amount] | Refusal | None:
    """Read `CHF 812,500`, which is how Remy writes money, and a round `800.000` as thousands."""
    from babel.numbers import get_currency_precision

    if not isinstance(reading, dict) or len(set(reading.values())) < 2:
        return reading
    match = AMOUNT.fullmatch(plain(cell))
    if not match or match["scale"] or get_currency_precision(reading["point"].currency) > 2:
        return reading
    if match["before"] and "," in match["figure"]:
        return {"point": reading["point"]}
    if match["figure"].endswith("000"):
        way = "point" if "," in match["figure"] else "comma"
        return {way: reading[way]}
    return reading


def read_percents(cells: Sequence[Cell], *, decimal: Mark = "") -> list[Decimal | Refusal | None]:
    """The percent as shown: `2.5%` and `2.5` are both 2.5."""
    return MARK.settle(cells, [_percent(cell) for cell in cells], chosen=decimal)


def _amount(cell: Cell, column: str) -> dict[str, Amount] | Refusal | None:
    if not plain(cell):
        return None
    match = AMOUNT.fullmatch(plain(cell))
    if not (numbers := _numbers(cell, match)):
        return Refusal.of(cell, "is not an amount; write it in full, like 1200000.50")
    before, scale, after = match.group("before", "scale", "after") if match else (None, None, None)
    named = [name for name in (before, after, plain(column).removesuffix(".")) if name]
    codes = {currency_code(name) for name in named if name != "$"}
    if "$" in named and not codes & DOLLARS:
        codes.add("USD")
    if "" in codes:
        return Refusal.of(cell, "has a currency that Remy does not know; use an ISO code such as CHF")
    if len(codes) > 1:
        return Refusal.of(cell, f"is given in both {' and '.join(sorted(codes))}; correct one of them")
    currency, factor = next(iter(codes), ""), SCALES[scale] if scale else 1
    return {way: Amount(currency, number * factor) for way, number in numbers.items()}


def currency_code(name: str) -> str:
    """Return the ISO code of a currency that is named in lower case, or nothing if it is unknown."""
    from babel.numbers import is_currency

    return CURRENCIES.get(spaced(name)) or (name.upper() if is_currency(name.upper()) else "")


def _percent(cell: Cell) -> dict[str, Decimal] | Refusal | None:
    if not plain(cell):
        return None
    numbers = _numbers(cell, PERCENTAGE.fullmatch(plain(cell)))
    return numbers or Refusal.of(cell, "is not a percentage; write it like 2.5%")


def _numbers(cell: Cell, match: re.Match[str] | None) -> dict[str, Decimal]:
    """The cell's signed number under each decimal mark that can read it."""
    if isinstance(cell, Decimal):
        return MARK.either_way(cell) if cell.is_finite() else {}
    if not match or len(match[0]) > LONGEST:
        return {}
    # Java's 1.2E7 is exact. Excel's 1.2E+07 stands for any number that rounds to it.
    if (power := re.search(r"[.,](\d+)e\+(\d+)", match["figure"])) and int(power[2]) > len(power[1]):
        return {}
    signs = "".join(re.findall(r"[-+()]", re.sub(r"[.,]--?|e\+|(?<=[a-z])-(?=[a-z])", "", match[0])))
    if signs not in ("", "+", "-", "()"):
        return {}
    sign = "-" if signs in ("-", "()") else ""
    return {
        way: DOUBLE.create_decimal(sign + re.sub(r"\D", "", figure["whole"]) + f".{figure['decimals'] or ''}")
        for way, pattern in FIGURES.items()
        if (figure := pattern.fullmatch(match["figure"]))
    }
