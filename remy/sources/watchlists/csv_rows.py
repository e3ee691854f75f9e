"""Streams the rows of a CSV list, as published or as a spreadsheet saved it again."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from remy.sources.csv_reader import SEPARATOR_LINE, CsvError, read_csv, separators_in
from remy.sources.decoding import open_text
from remy.sources.watchlists.listing import ListError

END_OF_FILE = "\x1a"  # OFAC's files end with this character.
EMPTY_CELL = "-0-"  # in OFAC's files
# The header of OpenSanctions' simple CSV, or of the UK's list. There may be a title above it.
HEADER = re.compile(r"\bschema\b.{1,40}\baliases\b|\bunique.?id\b", re.IGNORECASE)
HEADER_WITHIN = 20  # lines
LONGEST_LINE = 1024 * 1024  # characters that are read of a line while looking for the header


def read_rows(path: Path, *, needs_last_cell: bool = True) -> Iterator[list[str]]:
    """Yield the rows that are not blank. Raise ListError at one that is not as wide as the first.

    If the last cell is needed, raise it too where the file may end in the middle of one.
    """
    with open_text(path) as file:
        first_lines, separator = _read_top(file)
        lines: Iterable[str] = chain(first_lines, file)
        if needs_last_cell:
            lines = _whole_lines(lines)
        width = None
        try:
            for line_number, row in read_csv(lines, separator):
                cells = ["" if cell.strip() == EMPTY_CELL else cell for cell in row]
                if _is_blank(cells):
                    continue
                if width is None:
                    width = len(cells)
                if len(cells) != width:
                    raise ListError(f"line {line_number} is broken or cut short")
                yield cells
        except CsvError as error:
            raise ListError(f"line {error.line_number} is broken or cut short") from None


def read_title_lines(path: Path) -> list[str]:
    """Return the lines above the header."""
    lines = []
    with open_text(path) as file:
        for line in islice(file, HEADER_WITHIN):
            if HEADER.search(line):
                break
            lines.append(line)
    return lines


def _read_top(file: TextIO) -> tuple[list[str], str]:
    """Read the first lines of a file. Return those that belong to the table, and the separator of its cells."""
    lines = []
    for _ in range(HEADER_WITHIN):
        if line := file.readline(LONGEST_LINE):
            lines.append(line)
    if not lines:
        return [], ","

    declaration = SEPARATOR_LINE.match(lines[0])  # "sep=;"
    table_start = 1 if declaration else 0
    for number, line in enumerate(lines):
        if HEADER.search(line):
            table_start = number
            break
    table_lines = lines[table_start:]
    if declaration:
        return table_lines, declaration["separator"]
    first_line = table_lines[0]
    earliest_separator = min(separators_in(first_line), key=first_line.find)
    return table_lines, earliest_separator


def _is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip(END_OF_FILE + " ")


def _whole_lines(lines: Iterable[str]) -> Iterator[str]:
    """Yield the lines. Raise ListError after one without a line break, unless its last cell is visibly complete."""
    for line in lines:
        yield line.rstrip(END_OF_FILE)
        ends_with_closing_quote = line.endswith('"') and line.count('"') % 2 == 0
        has_clear_end = line.rstrip(" ").endswith(("\n", "\r", END_OF_FILE, EMPTY_CELL))
        if not ends_with_closing_quote and not has_clear_end:
            raise ListError("it ends in mid-line, so it is cut short")
