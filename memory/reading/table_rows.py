"""Writes each row of a table as a line that can be read alone, with the header's label, currency and scale."""

import re
from dataclasses import dataclass
from decimal import Decimal

from memory.text.currency_words import CURRENCY
from memory.text.finding_amounts import currency_in, find_amounts
from memory.text.numbers import EXPONENT, find_numerals
from memory.text.plain_spelling import flatten
from memory.text.values import Amount

# The line under a header, a cell that says nothing, and a header that says that its column holds money.
RULE = re.compile(r"[-:=+ ]*")
BLANK = re.compile(r"[-–—/?]*|n/?a|0|none|keine?|aucune?", re.IGNORECASE)
NAMES_A_SUM = re.compile(
    r"value|worth|amount|balance|debt|mortgage|loan|price|cost|income|rent|salary|budget|total|wert|betrag|saldo|schuld"
    r"|hypo|preis|kosten|ertrag|miete|summe|valeur|montant|solde|dette|prix|cout|revenu|loyer|valore|importo|debit|mutuo"
)
# How a header says that its figures are in thousands or millions: "TCHF", "in '000", "Mio.".
SCALES = {
    r"\b(?:tsd|tausend|thousands?|milliers|migliaia|k|[tk](?=chf|eur|usd))|\b1?[',]?000s?\b": 1000,
    r"\b(?:mio|mln|millions?|millionen|milioni|m(?=chf|eur|usd)|m\b)": 1_000_000,
}
# Where a header's label ends and its unit begins: "Value (CHF)", "Wert in Mio.", "Debt kEUR".
UNIT = re.compile(rf"\(.*\)|\b(?:in|en) .*|\b[tkm]?{CURRENCY}(?![a-z]).*")
QUESTION = re.compile(r"(?:how|what|wie ?viel|was|combien|quanto)\b")  # as a title, it labels nothing
TOTAL = re.compile(r"(?:sub)?total[e]?\b|summe\b|gesamt")


@dataclass(frozen=True)
class ColumnHeading:
    """What a header says about the cells under it."""

    label: str = ""
    currency: str = ""
    scale: int = 1
    holds_sums: bool = False


def cells_in(line: str) -> list[str]:
    """Return the cells of a row with bars between them. Any other line is one cell."""
    # Only a frame is taken off. Without one, a bar at the end stands before an empty cell.
    if line.startswith("| "):
        line = line.removeprefix("| ").removesuffix(" |")
    return [cell.strip() for cell in re.split(r"(?:^| )\|(?= |$)", line)]


def rows_as_text(rows: list[list[str]], lead_in: str) -> list[str]:
    """Return a line for each sum in each row, so that a flat's value and its mortgage are two statements."""
    rows = [row for row in rows if not RULE.fullmatch("".join(row))]
    header = []
    if len(rows) > 1 and not any(map(_is_a_figure, rows[0])):
        header = rows.pop(0)
    lines = []
    for row in rows:
        if TOTAL.match(flatten(row[0])):
            continue
        if len(header) == len(row):
            columns = [_column(title, lead_in) for title in header]
        else:
            # Where a cell is missing, nothing says which column the others are in.
            columns = [_column("", f"{lead_in} {' '.join(header)}")] * len(row)
        lines += _row_as_text(row, columns)
    return lines


def _is_a_figure(cell: str) -> bool:
    """Return whether the cell holds a sum, even one whose exponent hides its digits. No header does."""
    return bool(_sum_in(cell, ColumnHeading(holds_sums=True)) or re.search(EXPONENT, flatten(cell)))


def _column(title: str, context: str) -> ColumnHeading:
    """Read a column's title. The text above the table, `context`, gives any currency or scale that it lacks."""
    flat = flatten(title)
    unit = UNIT.search(flat)
    label = title[: unit.start()] if unit else title
    if QUESTION.match(flat):
        label = ""
    return ColumnHeading(
        label=label.strip(" ,:"),
        currency=currency_in(title) or currency_in(context),
        scale=_scale_in(title) or scale_stated_in(context),
        holds_sums=bool(currency_in(title) or NAMES_A_SUM.search(flat) or not title),
    )


def scale_stated_in(lead_in: str) -> int:
    """Return the thousand or million that a line such as "all in TEUR" gives the figures below it, or 1."""
    units = " ".join(re.findall(r"(?i)\b(?:in|en) \S+ ?\S*|(?<!\d )\b[tk](?:chf|eur|usd)\b", lead_in))
    return _scale_in(units) or 1


def _scale_in(text: str) -> int:
    """Return the thousand or million that the text names, or 0."""
    for words, scale in SCALES.items():
        if re.search(words, flatten(text)):
            return scale
    return 0


def _row_as_text(row: list[str], columns: list[ColumnHeading]) -> list[str]:
    """Return "subject: label sum" for each sum in the row, or just the subject if it has none."""
    currency = _currency_of_row(row)
    words: list[str] = []
    sums = []
    for cell, column in zip(row, columns, strict=True):
        if BLANK.fullmatch(cell) or re.fullmatch(CURRENCY, flatten(cell)):
            continue
        amount = _sum_in(cell, column)
        if amount:
            priced = Amount(amount.currency or currency or column.currency, amount.value)
            sums.append(f"{column.label} {priced}".strip())
        elif cell[0].isdigit() or (column.holds_sums and words):
            words.append(f"{column.label} {cell}".strip())
        else:
            words.append(cell)
    subject = ", ".join(words)
    if not sums:
        return [subject]
    return [f"{subject}: {labelled_sum}".removeprefix(": ") for labelled_sum in sums]


def _currency_of_row(row: list[str]) -> str:
    """Return the first currency that has a cell to itself."""
    for cell in row:
        if re.fullmatch(CURRENCY, flatten(cell)):
            return currency_in(cell)
    return ""


def _sum_in(cell: str, column: ColumnHeading) -> Amount | None:
    """Return the amount of a cell that holds nothing else."""
    numerals = find_numerals(cell)
    for found in find_amounts(cell):
        if found.end - found.start >= len(cell) - 1:
            has_its_own_scale = any(numeral.scale > 1 for numeral in numerals)
            scale = 1 if has_its_own_scale else column.scale
            return Amount(found.value.currency, found.value.value * scale)
    if not column.holds_sums or not numerals:
        return None
    fills_the_cell = numerals[0].start == 0 and numerals[0].end == len(cell)
    is_a_year = not column.label and re.fullmatch(r"(?:19|20)\d\d", cell)
    if not fills_the_cell or is_a_year:
        return None
    return Amount("", Decimal(numerals[0].value * column.scale))
