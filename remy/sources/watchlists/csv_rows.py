"""Streams the rows of a CSV list, as published or as a spreadsheet saved it again."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TextIO

from remy.sources.core.delimited import SEPARATOR_LINE, SEPARATORS
from remy.sources.watchlists.listing import ListError

END_OF_FILE = "\x1a"  # OFAC's files end with this character.
EMPTY_CELL = "-0-"  # in OFAC's files
# The header of OpenSanctions' simple CSV. Someone may have typed a title above it.
HEADER = re.compile(r"\bschema\b.{1,40}\baliases\b", re.IGNORECASE)
HEADER_WITHIN = 20  # lines
CHUNK = 1024 * 1024  # how much is read at a time


def read_rows(path: Path) -> Iterator[list[str]]:
    """Yield the rows that are not blank. Raise ListError at one that is not as wide as the first."""
    with path.open(encoding=_detect_encoding(path), errors="replace", newline="") as file:
        first_lines, separator = _read_top(file)
        reader = csv.reader(_whole_lines(chain(first_lines, file)), delimiter=separator)
        width = None
        try:
            for row in reader:
                cells = ["" if cell.strip() == EMPTY_CELL else cell for cell in row]
                if _is_blank(cells):
                    continue
                if width is None:
                    width = len(cells)
                if len(cells) != width:
                    raise ListError(f"line {reader.line_num} is broken or cut short")
                yield cells
        except csv.Error:
            raise ListError(f"line {reader.line_num} is broken or cut short") from None


def _read_top(file: TextIO) -> tuple[list[str], str]:
    """Read the first lines of a file. Return those that belong to the table, and the separator of its cells."""
    lines = []
    for _ in range(HEADER_WITHIN):
        if line := file.readline(CHUNK):
            lines.append(line)
    if not lines:
        return [], SEPARATORS[0]

    declaration = SEPARATOR_LINE.match(lines[0])  # "sep=;"
    table_start = 1 if declaration else 0
    for number, line in enumerate(lines):
        if HEADER.search(line):
            table_start = number
            break
    table_lines = lines[table_start:]
    if declaration:
        return table_lines, declaration["separator"]
    return table_lines, _first_separator(table_lines[0])


def _first_separator(line: str) -> str:
    """Return the first character of the line that can part cells, or any separator if it has none."""
    for character in line:
        if character in SEPARATORS:
            return character
    return SEPARATORS[0]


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


def _detect_encoding(path: Path) -> str:
    """Return UTF-16 if the file is marked so, UTF-8 if all of it decodes so, and else the Windows code page."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    with path.open("rb") as file:
        if file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf-16"
        try:
            while chunk := file.read(CHUNK):
                decoder.decode(chunk)
        except UnicodeDecodeError:
            return "cp1252"
    return "utf-8-sig"
