"""Writes each row of a table as a line that can be read alone, with the header's label, currency and scale."""

import re
from dataclasses import dataclass
from decimal import Decimal

from memory.text.amounts import currency_in, find_amounts
from memory.text.letters import flatten
from memory.text.money_words import CURRENCY
from memory.text.numbers import find_numerals
from memory.text.values import Amount

RULE = re.compile(r"[-:=+ ]*")
BLANK = re.compile(r"[-–—/?]*|n/?a|0|none|keine?|aucune?", re.IGNORECASE)
NAMES_A_SUM = re.compile(
    r"value|worth|amount|balance|debt|mortgage|loan|price|cost|income|rent|salary|budget|total|wert|betrag|saldo|schuld"
    r"|hypo|preis|kosten|ertrag|miete|summe|valeur|montant|solde|dette|prix|cout|revenu|loyer|valore|importo|debit|mutuo"
)
SCALES = {
    r"\b(?:tsd|tausend|thousands?|milliers|migliaia|k|[tk](?=chf|eur|usd))|\b1?[',]?000s?\b": 1000,
    r"\b(?:mio|mln|millions?|millionen|milioni|m(?=chf|eur|usd)|m\b)": 1_000_000,
}
UNIT = re.compile(rf"\(.*\)|\b(?:in|en) .*|\b[tkm]?{CURRENCY}(?![a-z]).*")
TOTAL = re.compile(r"(?:sub)?total[e]?\b|summe\b|gesamt")


@dataclass(frozen=True)
class Column:
    label: str = ""
    currency: str = ""
    scale: int = 1
    holds_sums: bool = False


def cells_in(line: str) -> list[str]:
    """Return the cells of a row with bars between them. Any other line is one cell."""
    is_framed = line.startswith("| ")
    # Without a frame, a bar at the end stands before an empty cell.
    inside = line.removeprefix("| ").removesuffix(" |") if is_framed else line
    return [cell.strip() for cell in re.split(r"(?:^| )\|(?= |$)", inside)]


def rows_as_text(rows: list[list[str]], lead_in: str) -> list[str]:
    """Return a line for each sum in each row, so that a flat's value and its mortgage are two statements."""
    rows = [row for row in rows if not RULE.fullmatch("".join(row))]
    if len(rows) > 1 and not any(_sum_in(cell, Column(holds_sums=True)) for cell in rows[0]):
        header, rows = rows[0], rows[1:]
    else:
        header = []
    lines = []
    for row in rows:
        # Where a cell is missing, nothing says which column the others are in.
        titles = header if len(header) == len(row) else [""] * len(row)
        around = f"{lead_in} {' '.join(header)}" if len(header) != len(row) else lead_in
        if not TOTAL.match(flatten(row[0])):
            lines += _row_as_text(row, [_column(title, around) for title in titles])
    return lines


def _column(title: str, around: str) -> Column:
    flat = flatten(title)
    unit = UNIT.search(flat)
    label = title[: unit.start()] if unit else title
    scale = _scale_in(title) or _scale_in(" ".join(re.findall(r"(?i)\b(?:in|en) \S+ ?\S*", around)))
    holds_sums = bool(currency_in(title) or NAMES_A_SUM.search(flat) or not title)
    return Column(label.strip(" ,:"), currency_in(title) or currency_in(around), scale or 1, holds_sums)


def _scale_in(text: str) -> int:
    return next((scale for words, scale in SCALES.items() if re.search(words, flatten(text))), 0)


def _row_as_text(row: list[str], columns: list[Column]) -> list[str]:
    currency = next((currency_in(cell) for cell in row if re.fullmatch(CURRENCY, flatten(cell))), "")
    words: list[str] = []
    sums = []
    for cell, column in zip(row, columns, strict=True):
        if BLANK.fullmatch(cell) or re.fullmatch(CURRENCY, flatten(cell)):
            continue
        if amount := _sum_in(cell, column):
            priced = Amount(amount.currency or currency or column.currency, amount.value)
            sums.append(f"{column.label} {priced}".strip())
        elif cell[0].isdigit() or (column.holds_sums and words):
            words.append(f"{column.label} {cell}".strip())
        else:
            words.append(cell)
    subject = ", ".join(words)
    if not sums:
        return [subject]
    return [f"{subject}: {one}".removeprefix(": ") for one in sums]


def _sum_in(cell: str, column: Column) -> Amount | None:
    """Return the amount of a cell that holds nothing else."""
    for found in find_amounts(cell):
        if found.end - found.start >= len(cell) - 1:
            is_scaled = any(numeral.scale > 1 for numeral in find_numerals(cell))
            return Amount(found.value.currency, found.value.value * (1 if is_scaled else column.scale))
    numerals = find_numerals(cell)
    if not (column.holds_sums and numerals and (numerals[0].start, numerals[0].end) == (0, len(cell))):
        return None
    is_year = not column.label and re.fullmatch(r"(?:19|20)\d\d", cell)
    return None if is_year else Amount("", Decimal(numerals[0].value * column.scale))
