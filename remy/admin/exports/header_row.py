"""Finds the header of a file whose columns are not known yet, and decides which of its words an admin may see.

A row is never taken for the header just because it comes first: it may be a client's row, or a title with their name.
It has to prove itself, by headings that are known or that differ in kind from the cells below them.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from memory.reading.ordinary_words import folded_ordinary_words
from memory.text.folding import fold
from remy.admin.exports.vocabulary import is_known_word, meanings_of, words_in
from remy.sources.core.amount_cells import AMOUNT, PERCENTAGE
from remy.sources.core.column_headings import HEADER_WITHIN
from remy.sources.core.csv_and_xlsx import sample_rows
from remy.sources.core.date_cells import DATE_PATTERNS
from remy.sources.core.export_table import TableError
from remy.sources.core.text_cells import Cell, key_of, normalize, text_of
from remy.sources.core.workbook import NumberedRow
from remy.sources.files.date_in_name_or_header import find_date

Kind = Literal["empty", "date", "number", "email", "code", "text"]

ROWS_BELOW = 100  # by which the kind of a column is judged
LEAST_EVIDENCE = 2
COST_OF_A_LIKENESS = 3  # further signs of a header, for each of its cells that looks like those below it
LONGEST_HEADING = 80  # characters
LONGEST_NAME = 6  # words; a longer cell is prose
FIELD_CODE = re.compile(r"[A-Z\d_.-]+|\w+_\w+")  # a heading as a system writes it: "ZNM1" or "z_name"
LABELS_OF_A_NAME = ({"client"}, {"name"}, {"client", "name"}, {"account"})
NO_HEADER = "no row of it can be told to be the header; export it with a row of headings above the data"


@dataclass(frozen=True)
class Heading:
    """Describes one column of a file."""

    text: str
    kind: Kind  # of most cells below it
    is_shown: bool  # whether it is safe to say that it names no client
    some_keys: frozenset[str] = field(default=frozenset(), repr=False)  # of the cells below it, never to be shown


@dataclass(frozen=True)
class HeaderRow:
    """Holds a file's header, with the number of its row."""

    number: int
    headings: tuple[Heading, ...]


@dataclass(frozen=True)
class Candidate:
    """Holds a row that may be the header."""

    number: int
    cells: list[Cell]
    below: list[list[Cell]]
    kinds: list[Kind]  # of each column
    known: list[bool]  # for each cell, whether it is a heading that Remy knows

    @cached_property
    def evidence(self) -> int:
        """Return how far the signs of a header outweigh those of a row of data."""
        if not any(self.known) and not all(FIELD_CODE.fullmatch(str(cell)) for cell in self.cells if cell != ""):
            return 0
        evidence = sum(self.known)
        for index, cell in enumerate(self.cells):
            if self.known[index] or _kind_of(cell) == "empty":
                continue
            if self._is_like_data(index):
                evidence -= COST_OF_A_LIKENESS
            elif self.kinds[index] not in ("text", "empty"):
                evidence += 1
        return evidence

    def _is_like_data(self, index: int) -> bool:
        cell = self.cells[index]
        kind = _kind_of(cell)
        if kind in ("date", "number", "email") or kind == self.kinds[index] == "code":
            return True
        return any(row[index : index + 1] == [cell] for row in self.below)


def find_header(path: Path, known_keys: Collection[str]) -> HeaderRow:
    """Return a file's header, or raise TableError. `known_keys` are those of the headings that Remy reads already."""
    stat = path.stat()
    return _find_header(path, (stat.st_mtime_ns, stat.st_size), frozenset(known_keys))


@lru_cache(maxsize=64)
def _find_header(path: Path, _stamp: object, known_keys: frozenset[str]) -> HeaderRow:
    """Return the row with the most evidence. The file's stamp serves only as a key of the cache."""
    candidates = []
    for rows in sample_rows(path, HEADER_WITHIN + ROWS_BELOW):
        candidates += _candidates_in(rows, known_keys)
    best = max(candidates, key=lambda candidate: candidate.evidence, default=None)
    if best is None or best.evidence < LEAST_EVIDENCE:
        raise TableError(f"{path.name}: {NO_HEADER}.")
    words_in_data = _words_in_names(best.below)
    headings = []
    for index, cell in enumerate(best.cells):
        keys = frozenset(key_of(row[index]) for row in best.below if index < len(row))
        headings.append(Heading(text_of(cell), best.kinds[index], _may_be_shown(best, index, words_in_data), keys))
    return HeaderRow(best.number, tuple(headings))


def _candidates_in(rows: list[NumberedRow], known_keys: frozenset[str]) -> list[Candidate]:
    """Return the rows that are as wide as most rows below them, up to the first that is plainly data."""
    filled = [(number, _up_to_last_filled(cells)) for number, cells in rows if any(cell != "" for cell in cells)]
    candidates: list[Candidate] = []
    for place, (number, cells) in enumerate(filled[:HEADER_WITHIN]):
        below = [row for _, row in filled[place + 1 : place + 1 + ROWS_BELOW] if row != cells]
        wider = [row for row in below if len(row) > len(cells)]
        if len(cells) < 2 or 2 * len(wider) > len(below) or _has_labelled_value(cells):
            continue
        known = [_is_known_heading(cell, known_keys) for cell in cells]
        kinds = [_kind_of_column(below, index) for index in range(len(cells))]
        candidate = Candidate(number, cells, below, kinds, known)
        if candidate.evidence <= 0 and any(earlier.evidence >= LEAST_EVIDENCE for earlier in candidates):
            break
        candidates.append(candidate)
    return candidates


def _up_to_last_filled(cells: list[Cell]) -> list[Cell]:
    last = max(index for index, cell in enumerate(cells) if cell != "")
    return cells[: last + 1]


def _has_labelled_value(cells: Sequence[Cell]) -> bool:
    """Return whether the row is like a title's "Client:", "Hans Muster"."""
    is_label = [str(cell).endswith(":") for cell in cells if cell != ""]
    return any(is_label) and not all(is_label)


def _is_known_heading(cell: Cell, known_keys: frozenset[str]) -> bool:
    if key_of(cell) in known_keys:
        return True
    return _kind_of(cell) in ("text", "code") and not _has_long_number(cell) and bool(meanings_of(text_of(cell)))


def _has_long_number(cell: Cell) -> bool:
    """Return whether the cell has three digits or more that are no year, as an id such as "KD-1001" has."""
    without_years = re.sub(r"(?<=\s)(?:19|20)\d\d\b", "", text_of(cell))
    return sum(map(str.isdigit, without_years)) >= 3


def _kind_of_column(rows: list[list[Cell]], index: int) -> Kind:
    kinds = Counter(_kind_of(row[index]) for row in rows if index < len(row))
    del kinds["empty"]
    if not kinds:
        return "empty"
    return kinds.most_common(1)[0][0]


@lru_cache(maxsize=10_000)
def _kind_of(cell: Cell) -> Kind:
    """Return what a cell looks like. A code is one word with a digit, such as an id."""
    text = normalize(cell)
    if not text:
        return "empty"
    if isinstance(cell, date) or any(pattern.fullmatch(text) for pattern in DATE_PATTERNS):
        return "date"
    if "@" in text:
        return "email"
    amount = AMOUNT.fullmatch(text)
    if isinstance(cell, Decimal) or PERCENTAGE.fullmatch(text) or (amount and not re.fullmatch(r"[a-z]+-?\d+", text)):
        return "number"
    if " " not in text and any(map(str.isdigit, text)):
        return "code"
    return "text"


def _words_in_names(rows: list[list[Cell]]) -> set[str]:
    """Return the words of all cells that are short enough to be a name or an address."""
    found: set[str] = set()
    for row in rows:
        for cell in row:
            words = words_in(text_of(cell))
            if len(words) <= LONGEST_NAME:
                found.update(map(fold, words))
    return found


def _may_be_shown(header: Candidate, index: int, words_in_data: set[str]) -> bool:
    """Return whether a cell of the header is surely no client's value, as that of a column for each client would be."""
    cell = header.cells[index]
    if header.known[index]:
        return True
    if _kind_of(cell) not in ("text", "code") or _has_long_number(cell) or len(text_of(cell)) > LONGEST_HEADING:
        return False
    strange = [word for word in words_in(text_of(cell)) if _may_be_a_name(word)]
    if any(fold(word) in words_in_data for word in strange):
        return False
    if 2 * sum(header.known) > len(header.known):
        return True
    # With so few known headings the row could still be a title, such as "Client", "Muster", "Advisor", "Berger".
    capitalised = [word for word in strange if word.istitle()]
    follows_label = index > 0 and meanings_of(text_of(header.cells[index - 1])) in LABELS_OF_A_NAME
    return len(capitalised) < 2 and not (follows_label and strange)


def _may_be_a_name(word: str) -> bool:
    return not is_known_word(word) and fold(word) not in folded_ordinary_words()


def shown_file_name(path: Path) -> str:
    """Return a file's name with "…" for each part that could be a client's name or id."""
    day = find_date(path.stem)
    shown = []
    for word in words_in(path.stem):
        shown.append(word if is_known_word(word) else "…")
    if day:
        shown.append(str(day))
    elif _has_long_number(path.stem):
        shown.append("…")
    return re.sub(r"…(?: …)+", "…", " ".join(shown)) + path.suffix.lower()
