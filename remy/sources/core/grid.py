"""What the readers of delimited text and of workbooks have in common."""

import unicodedata
from datetime import date
from decimal import Decimal

from remy.sources.files.lines import one_line

Cell = str | date | Decimal
# A row's number, as a spreadsheet shows it, and its cells.
Line = tuple[int, list[Cell]]

MAX_BYTES = 200 * 1024 * 1024
MAX_ROWS = 1_000_000


class TableError(Exception):
    """The export cannot be trusted. The message says where and why, and quotes no cell."""


def key_of(cell: Cell) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(cell)[:200]).casefold()))


def loose_id(client_id: str) -> str:
    """Return an id as it looks without case, punctuation and the zeros that a spreadsheet takes off."""
    return key_of(client_id).lstrip("0")


def trim(text: str) -> str:
    """Without padding, control characters or split accents, which nobody sees and which would count as a change."""
    return text.strip() if text.isascii() and text.isprintable() else one_line(text)
