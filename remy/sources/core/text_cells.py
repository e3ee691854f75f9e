"""Defines a cell of an export and its refusal, and reads cells as text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from memory.text.plain_spelling import flatten
from remy.sources.files.unwrapping_lines import one_line

Cell = str | date | Decimal

BLANKS = {"", "-", "--", "n/a", "n.a.", "null", "(null)", "none", "\\n"}  # how systems write "no value"
UNCALCULATED = "#UNCALCULATED"  # stands in a cell whose formula was saved without a result
LONGEST_VALUE = 60  # No date or number has more characters.
LONGEST_KEY = 200  # characters of a cell by which it is compared
LONGEST_SHOWN = 40  # characters of a cell that a refusal quotes


class SheetNumber(Decimal):
    """A number from a workbook, which in a column of dates is a count of days from `SHEET_DAY_ZERO`."""


@dataclass(frozen=True, slots=True)
class RefusedCell:
    """Stands for a cell that Remy will not guess at. The cause names the value and the fix."""

    cause: str
    problem: str  # the same without anything of the cell, so that an admin may see it

    @classmethod
    def of(cls, cell: Cell, problem: str, *, in_detail: str = "") -> "RefusedCell":
        """Return a refusal that quotes the start of the cell."""
        shown = " ".join(str(cell).split())
        if len(shown) > LONGEST_SHOWN:
            shown = shown[:LONGEST_SHOWN] + "…"
        return cls(f"“{shown}” {in_detail or problem}", problem)


SPREADSHEET_ERROR = re.compile(r"#(?:N/?[AV]|[A-Z/0]{3,8}[!?]|#+)")  # "#N/A", "#BEZUG!" or "####", in any language


def text_of(cell: Cell) -> str:
    """Return the cell as text with single spaces. A number has no exponent and no trailing zeros."""
    if isinstance(cell, Decimal):
        return f"{cell.normalize():f}"
    return " ".join(str(cell).split())


def key_of(cell: Cell) -> str:
    """Return only the cell's letters and digits, without case or accents."""
    text = str(cell)[:LONGEST_KEY]
    if text.isascii() and text.isalnum():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(filter(str.isalnum, decomposed.casefold()))


def join_cells(cells: Sequence[Cell]) -> str:
    """Return the text of several cells as one. A spreadsheet's error in any of them stands for the whole.

    A cell that another repeats is left out, since a column "Name" beside "First name" may have the full name.
    """
    texts = [text_of(cell) for cell in cells if normalize(cell)]
    for text in texts:
        if SPREADSHEET_ERROR.fullmatch(text) or text == UNCALCULATED:
            return text
    words = {text: set(map(key_of, text.split())) for text in texts}
    return " ".join(text for text in texts if not any(words[text] < others for others in words.values()))


def loose_id(client_id: str) -> str:
    """Return an id as it looks without case, punctuation and the zeros that a spreadsheet takes off."""
    return key_of(client_id).lstrip("0")


def trim(text: str) -> str:
    """Remove padding, control characters and split accents, which nobody sees and which would count as a change."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return one_line(text)


def trim_all(texts: list[str]) -> list[Cell]:
    """Trim each cell of a row. Most rows have nothing but padding to lose, which one look at the whole row shows."""
    row = "".join(texts)
    if row.isascii() and row.isprintable():
        return list(map(str.strip, texts))
    return list(map(trim, texts))


def normalize(cell: Cell) -> str:
    """Return the cell as the patterns expect it, or "" if it stands for no value."""
    start = str(cell)[: LONGEST_VALUE + 1]
    text = " ".join(flatten(unicodedata.normalize("NFKC", start)).split())
    if text in BLANKS:
        return ""
    return text


def read_texts(cells: Sequence[Cell], *, choices: Sequence[str] = ()) -> list[str | RefusedCell]:
    """Read a column of text. A choice is known by its letters alone, and a value that is none of them is refused."""
    choice_by_key = {key_of(choice): choice for choice in choices}

    def read_text(text: str) -> str | RefusedCell:
        if SPREADSHEET_ERROR.fullmatch(text):
            return RefusedCell.of(text, "is a spreadsheet's error; correct its formula")
        is_blank = not normalize(text)
        if is_blank and text.lower() != "none":  # "None" can be an answer, as to "constraints".
            return ""
        if not choices:
            return text
        if key_of(text) in choice_by_key:
            return choice_by_key[key_of(text)]
        if is_blank:
            return ""
        return RefusedCell.of(
            text, f"is none of {', '.join(choices)}; correct it, or add it to the Enums of the schema"
        )

    return [read_text(text_of(cell)) for cell in cells]
