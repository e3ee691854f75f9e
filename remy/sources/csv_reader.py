"""Reads comma-, semicolon-, tab- or bar-separated text a row at a time, for exports and watchlists alike."""

import csv
import re
from collections.abc import Iterable, Iterator

SEPARATORS = ";\t|,"
# Excel's way to name the separator on a first line of its own: "sep=;", perhaps quoted or padded with empty cells.
SEPARATOR_LINE = re.compile(r'"?sep=(?P<separator>[^\w"\r\n])"?[;,\t ]*(?:\r\n?|\n)', re.IGNORECASE)
SPACES_AFTER_QUOTE = re.compile(r'" +')


class CsvError(Exception):
    """The text is not valid CSV, most likely because a quote is never closed."""

    def __init__(self, row_number: int, line_number: int) -> None:
        super().__init__(row_number, line_number)
        self.row_number = row_number  # as a spreadsheet shows it
        self.line_number = line_number  # as a text editor shows it


def separators_in(text: str) -> list[str]:
    """Return the separators that the text may use. One with a single column counts as comma-separated."""
    return [separator for separator in SEPARATORS if separator in text] or [","]


def read_csv(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row, with the number of the line on which it ends. Raise CsvError at a broken row."""
    lines_of_row: list[str] = []
    line_number = 0

    def remember_lines() -> Iterator[str]:
        nonlocal line_number
        for line in lines:
            line_number += 1
            lines_of_row.append(line)
            yield line
        # One more line break, so that a quote left open on the very last line also spans lines.
        lines_of_row.append("\n")
        yield "\n"

    row_number = 1
    try:
        for cells in csv.reader(remember_lines(), delimiter=separator, skipinitialspace=True):
            if len(lines_of_row) > 1:
                _check_quotes(lines_of_row, separator)
            lines_of_row.clear()
            yield line_number, cells
            row_number += 1
    except csv.Error:
        raise CsvError(row_number, line_number) from None


def split_line(line: str, separator: str) -> list[str]:
    """Return the cells of a single line."""
    return next(csv.reader([line], delimiter=separator))


def _check_quotes(lines_of_row: list[str], separator: str) -> None:
    """Raise csv.Error if a row that spans lines has a stray quote.

    A stray quote is harmless within a line, but across lines it swallows the rows that follow.
    """
    unpadded = [SPACES_AFTER_QUOTE.sub('"', line) for line in lines_of_row]
    list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
