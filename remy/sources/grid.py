"""What the readers of delimited text and of workbooks have in common."""

from datetime import date
from decimal import Decimal

Cell = str | date | Decimal
# A row's number, as a spreadsheet shows it, and its cells.
Line = tuple[int, list[Cell]]

MAX_BYTES = 200 * 1024 * 1024
MAX_ROWS = 1_000_000


class TableError(Exception):
    """The export cannot be trusted. The message says where and why, and quotes no cell."""


def trimmed(text: str) -> str:
    """Without padding or no-break spaces, which nobody sees and which would count as a changed value."""
    return text.replace("\N{NO-BREAK SPACE}", " ").strip()
