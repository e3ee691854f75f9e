"""The rows of comma-, semicolon-, tab- or bar-separated text."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

from remy.sources.core.grid import MAX_ROWS, Line, TableError, trim

SEPARATORS = ";\t|,"
LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
SEPARATOR_LINE = re.compile(r'"?sep=(?P<separator>[^\w"\r\n])"?[;,\t ]*(?:\r\n?|\n)', re.IGNORECASE)


def readings(text: str) -> list[Iterator[Line]]:
    """The rows by each separator that the text may use. The header will show which one it does."""
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + 1:
        raise TableError(f"it has more than {MAX_ROWS:,} rows")
    if declared := SEPARATOR_LINE.match(text):
        return [_rows(text[declared.end() :], declared["separator"])]
    return [_rows(text, separator) for separator in SEPARATORS if separator in text] or [_rows(text, ",")]


def _rows(text: str, separator: str) -> Iterator[Line]:
    record: list[str] = []

    def lines() -> Iterator[str]:
        # One more line break, so that a quote left open on the very last line also spans lines.
        for line in chain((match[0] for match in LINE.finditer(text)), ["\n"]):
            record.append(line)
            yield line

    number = 0
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                _check_quotes(record, separator)
            record.clear()
            number += 1
            yield number, [trim(cell) for cell in cells]
    except csv.Error:
        raise TableError(f"row {number + 1} opens a quote that is never closed, so the file may be cut short") from None


def _check_quotes(record: list[str], separator: str) -> None:
    """A stray quote is harmless within a line, but across lines it swallows the rows that follow."""
    unpadded = (re.sub(r'" +', '"', line) for line in record)
    list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
