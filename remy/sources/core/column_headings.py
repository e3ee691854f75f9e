"""Finds the header row of an export, and tells which of Remy's columns each heading names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from remy.sources.core.amount_cells import currency_code
from remy.sources.core.export_table import TableError
from remy.sources.core.text_cells import LONGEST_KEY, Cell, key_of, text_of
from remy.sources.core.workbook import NumberedRow

HEADER_WITHIN = 100  # rows
# A heading with a unit: "Assets (CHF)", "Assets in EUR" or "assets_usd".
HEADING_WITH_UNIT = re.compile(r"(?P<name>.+?)(?: in)?[ _(\[]+(?P<unit>[A-Za-z]{3}|[€£$])[)\]]?")
NOT_USED = "not used"  # stands for a column's name in core-exports.md, beside the headings that Remy is to ignore
JOINED_BY = " + "  # between the headings whose cells make one value, as in "First name + Surname"


@dataclass(frozen=True, slots=True)
class HeaderRow:
    """Describes a row that may be the header, with Remy's name for each of its cells and the rows below it."""

    number: int
    cells: list[Cell]
    names: list[str | None]
    rows_below: Iterator[NumberedRow]
    joined: Mapping[str, list[int]] = field(default_factory=dict)  # by column, the cells that make up its value

    @property
    def known_names(self) -> set[str]:
        return {name for name in self.names if name}

    def is_repeated(self, name: str) -> bool:
        """Return whether the column has several headings that are not meant to be joined."""
        return self.names.count(name) > max(len(self.joined.get(name, ())), 1)

    def has_columns(self, required: frozenset[str]) -> bool:
        """Return whether it names all the required columns, and at least one."""
        return bool(self.known_names) and self.known_names >= required


def name_headings(headings: list[Cell], columns: Mapping[str, Sequence[str]]) -> list[str | None]:
    """Return the column for which `read_table` takes each heading, or None if it ignores it."""
    return _read_header(0, headings, names_by_key(columns), iter(())).names


def names_by_key(columns: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Return Remy's name for each spelling of a heading, by that spelling's key. One that is not used has ""."""
    name_by_key = {key_of(name): name for name in columns if name != NOT_USED}
    for name, spellings in columns.items():
        for spelling in spellings:
            name_by_key[key_of(spelling)] = "" if name == NOT_USED else name
            if JOINED_BY in spelling:
                name_by_key[JOINED_BY.join(map(key_of, spelling.split(JOINED_BY)))] = name
    return name_by_key


def find_header(rows: Iterator[NumberedRow], name_by_key: dict[str, str], required: frozenset[str]) -> HeaderRow:
    """Return the first row with the required columns, or else the row that comes closest."""
    closest = HeaderRow(0, [], [], rows)
    with suppress(TableError):  # Quotes make no sense under the wrong separator.
        for number, cells in islice(rows, HEADER_WITHIN):
            header = _read_header(number, without_empty_end(cells), name_by_key, rows)
            if header.has_columns(required):
                return header
            if len(header.known_names) > len(closest.known_names):
                closest = header
    return closest


def _read_header(
    number: int, headings: list[Cell], name_by_key: dict[str, str], rows: Iterator[NumberedRow]
) -> HeaderRow:
    """Return a row as a header. Headings that are to be joined count only if all of them are there."""
    names = _name_columns(headings, name_by_key)
    keys = [key_of(heading) for heading in headings]
    joined = {}
    for key, name in name_by_key.items():
        parts = key.split(JOINED_BY)
        if len(parts) > 1 and set(parts) <= set(keys):
            joined[name] = [keys.index(part) for part in parts]
            for index in joined[name]:
                names[index] = name
    return HeaderRow(number, headings, names, rows, joined)


def _name_columns(headings: list[Cell], name_by_key: dict[str, str]) -> list[str | None]:
    """Return Remy's name for each heading. One with a currency counts only if no other heading names its column."""
    names: list[str | None] = []
    for heading in headings:
        key = key_of(heading)
        name = name_by_key.get(key) if key else None
        names.append(name or None)
    if not any(names):
        return names
    exact_names = set(names)
    for index, heading in enumerate(headings):
        key, currency = split_off_currency(heading)
        if key_of(heading) not in name_by_key and currency and name_by_key.get(key) not in exact_names:
            names[index] = name_by_key.get(key) or None
    return names


def split_off_currency(heading: Cell) -> tuple[str, str]:
    """Split a heading such as "Managed assets (CHF)" into its key and its currency. Both are empty without one."""
    match = HEADING_WITH_UNIT.fullmatch(text_of(heading)[:LONGEST_KEY])
    if not match:
        return "", ""
    currency = currency_code(match["unit"].lower())
    if not currency:
        return "", ""
    return key_of(match["name"]), currency


def best_header(headers: list[HeaderRow], required: frozenset[str]) -> HeaderRow:
    """Return the header that names the most columns, of those that the separators give."""
    ranked = sorted(headers, key=lambda header: (len(header.known_names), len(header.names)), reverse=True)
    return choose_header(ranked, required)


def choose_header(headers: Iterable[HeaderRow], required: frozenset[str]) -> HeaderRow:
    """Return the first header with all the required columns. Raise TableError with what the closest one lacks."""
    missing = required
    hint = ""
    for header in headers:
        if header.has_columns(required):
            repeated = [name for name in header.known_names if header.is_repeated(name)]
            if repeated:
                raise TableError(f"row {header.number} has more than one column for {_quote_names(repeated)}")
            return header
        if len(required - header.known_names) < len(missing):
            missing = required - header.known_names
            hint = f"; row {header.number} comes closest"
    if not missing:
        raise TableError(f"no header row has any known column{hint}")
    noun = "column" if len(missing) == 1 else "columns"
    raise TableError(f"no header row has the {noun} {_quote_names(missing)}{hint}")


def _quote_names(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in sorted(names))


def without_empty_end(cells: list[Cell]) -> list[Cell]:
    if cells and cells[-1] != "":
        return cells
    end = len(cells)
    while end and cells[end - 1] == "":
        end -= 1
    return cells[:end]
