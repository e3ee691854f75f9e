"""Streams the rows of a CSV list, as published or as a spreadsheet saved it again."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from remy.sources.delimited import SEPARATOR_LINE, SEPARATORS
from remy.sources.lists.listing import ListError

END_OF_FILE = "\x1a"
EMPTY = "-0-"  # in OFAC's files
HEADER, HEADER_WITHIN = re.compile(r"\bschema\b.{1,40}\baliases\b", re.IGNORECASE), 20  # lines; a title may come first
CHUNK = 1024 * 1024


def rows_of(path: Path) -> Iterator[list[str]]:
    """Rows that are all as wide as the first."""
    with path.open(encoding=_encoding(path), errors="replace", newline="") as file:
        top = list(filter(None, (file.readline(CHUNK) for _ in range(HEADER_WITHIN))))
        declared = SEPARATOR_LINE.match("".join(top[:1]))
        top = top[next((n for n, line in enumerate(top) if HEADER.search(line)), bool(declared)) :]
        first = "".join(top[:1]) + SEPARATORS
        separator = declared["separator"] if declared else min(SEPARATORS, key=first.index)
        reader, width = csv.reader(_whole_lines(chain(top, file)), delimiter=separator), 0
        try:
            for row in reader:
                cells = ["" if cell.strip() == EMPTY else cell for cell in row]
                if any(cell.strip(END_OF_FILE + " ") for cell in cells):
                    width = width or len(cells)
                    if len(cells) != width:
                        raise ListError(f"line {reader.line_num} is broken or cut short")
                    yield cells
        except csv.Error:
            raise ListError(f"line {reader.line_num} is broken or cut short") from None


def _whole_lines(lines: Iterable[str]) -> Iterator[str]:
    """A last line without a line break counts only if its last cell is visibly complete."""
    for line in lines:
        yield line.rstrip(END_OF_FILE)
        is_closed = line.endswith('"') and line.count('"') % 2 == 0
        if not (is_closed or line.rstrip(" ").endswith(("\n", "\r", END_OF_FILE, EMPTY))):
            raise ListError("it ends in mid-line, so it is cut short")


def _encoding(path: Path) -> str:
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
