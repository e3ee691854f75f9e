"""A core system's export as rows under Remy's column names, however the file was saved."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any

from memory.text.strings import shorten
from remy.sources.core import delimited, workbook
from remy.sources.core.cells import currency_code, text_of
from remy.sources.core.grid import MAX_BYTES, Cell, Line, TableError, key_of, loose_id
from remy.sources.decoding import decode

__all__ = ["SUFFIXES", "Cell", "Row", "Table", "TableError", "read_table"]

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
HEADER_WITHIN = 100  # rows
TOTAL = re.compile(r"(?:grand|gesamt)?(?:totale?|sum(?:me)?|somme)(?:generale?)?")
WITH_A_UNIT = re.compile(r"(?P<name>.+?)(?: in)?[ _(\[]+(?P<unit>[A-Za-z]{3}|[€£$])[)\]]?")
CODE_FENCE = "```"  # It comes along when a table is copied from a chat.
FIRST_READING = Lock()  # it takes seconds for a whole bank, so other requests wait for its result


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: dict[str, Cell]


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: list[Row]
    terminated: bool  # Text that ends without a line break may have been cut inside its last row.
    open_columns: tuple[str, ...] = ()  # those of the last row that such a cut would have shortened or emptied
    unused: tuple[str, ...] = ()  # the headers that name none of Remy's columns
    currencies: Mapping[str, str] = field(default_factory=dict)  # by column, where its header names one
    _typed: dict[object, Sequence[Any]] = field(default_factory=dict, compare=False)

    def typed(self, key: object, read: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        """A column, which is read once."""
        with FIRST_READING:
            if key not in self._typed:
                self._typed[key] = read()
            return self._typed[key]

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Of each client's rows."""
        places = defaultdict(list)
        for place, row in enumerate(self.rows):
            places[text_of(row.cells["client_id"])].append(place)
        return dict(places)

    @cached_property
    def loose_ids(self) -> dict[str, list[str]]:
        """The client ids, by their loose spelling."""
        loose = defaultdict(list)
        for client in self.places:
            loose[loose_id(client)].append(client)
        return dict(loose)


@dataclass(frozen=True, slots=True)
class Header:
    """A row that may be the header, with Remy's name for each of its cells and the rows below it."""

    number: int
    cells: list[Cell]
    names: list[str | None]
    below: Iterator[Line]

    @property
    def known(self) -> set[str]:
        return {name for name in self.names if name}


def read_table(path: Path, *, columns: Mapping[str, Sequence[str]], required: Collection[str]) -> Table:
    """`columns` maps each of Remy's names to further spellings of its header. Other columns are left out."""
    names = {key_of(spelling): name for name, spellings in columns.items() for spelling in spellings}
    names = {key_of(name): name for name in columns} | names
    try:
        return _read(path, names, set(required))
    except TableError as error:
        raise TableError(f"{path.name}: {error}.") from None
    except UnicodeError as error:
        raise TableError(f"{path.name}: it is {error}.") from None
    except OSError as error:
        raise TableError(f"{path.name}: it cannot be opened ({error.strerror}).") from None


def _read(path: Path, names: dict[str, str], required: set[str]) -> Table:
    if path.suffix.lower() not in SUFFIXES:
        raise TableError("Remy does not read this format; save it as CSV or .xlsx")
    if path.stat().st_size > MAX_BYTES:
        raise TableError(f"it is larger than {MAX_BYTES // 2**20} MB")
    data = path.read_bytes()
    with FIRST_READING:
        return _parse(data, path.suffix.lower() == ".xlsx", tuple(names.items()), frozenset(required))


@lru_cache(maxsize=12)  # each brief reads the exports again, and mostly finds the same bytes
def _parse(data: bytes, is_workbook: bool, spellings: tuple[tuple[str, str], ...], wanted: frozenset[str]) -> Table:
    names, required = dict(spellings), set(wanted)
    text = "" if is_workbook else decode(data)
    if not (data if is_workbook else text.strip()):
        raise TableError("the file is empty")
    if is_workbook:
        headers: Iterable[Header] = (_header(iter(sheet), names, required) for sheet in workbook.sheets(data))
    else:
        found = (_header(rows, names, required) for rows in delimited.readings(text))
        headers = sorted(found, key=lambda header: (len(header.known), len(header.names)), reverse=True)
    header = _first_complete(headers, required)
    terminated = is_workbook or text.rstrip(" ").endswith(("\n", "\r"))
    rows, open_from = _rows(header, terminated=terminated)
    if terminated:
        open_from = len(header.names)
    elif text.rstrip().endswith('"'):  # A closing quote shows that its cell is whole.
        open_from += 1
    unused, currencies = [], {}
    for name, cell in zip(header.names, header.cells, strict=True):
        if not name and cell != "":
            unused.append(shorten(text_of(cell), 40))
        elif name and key_of(cell) not in names:
            currencies[name] = _split_currency(cell)[1]
    return Table(
        columns=tuple(filter(None, header.names)),
        rows=rows,
        terminated=terminated,
        open_columns=tuple(filter(None, header.names[open_from:])),
        unused=tuple(unused),
        currencies=currencies,
    )


def _split_currency(heading: Cell) -> tuple[str, str]:
    """Split a header such as "Managed assets (CHF)" into its key and its currency. Both are empty without one."""
    found = WITH_A_UNIT.fullmatch(text_of(heading)[:200])
    if found and (code := currency_code(found["unit"].lower())):
        return key_of(found["name"]), code
    return "", ""


def _names_of(cells: list[Cell], names: dict[str, str]) -> list[str | None]:
    """Return Remy's name for each header. One with a currency counts only if no other header names its column."""
    found = [names.get(key_of(cell)) if key_of(cell) else None for cell in cells]
    if not any(found):
        return found
    exact = set(found)
    for place, cell in enumerate(cells):
        key, currency = _split_currency(cell)
        if not found[place] and currency and names.get(key) not in exact:
            found[place] = names.get(key)
    return found


def _header(lines: Iterator[Line], names: dict[str, str], required: set[str]) -> Header:
    """The first row with the required columns, else the one that comes closest."""
    closest = Header(0, [], [], lines)
    with suppress(TableError):  # Quotes make no sense under the wrong separator.
        for number, cells in islice(lines, HEADER_WITHIN):
            filled = _filled(cells)
            header = Header(number, filled, _names_of(filled, names), lines)
            if header.known and header.known >= required:
                return header
            closest = max(closest, header, key=lambda one: len(one.known))
    return closest


def _first_complete(headers: Iterable[Header], required: set[str]) -> Header:
    missing, where = required, ""
    for header in headers:
        if header.known and header.known >= required:
            if twice := sorted(name for name in header.known if header.names.count(name) > 1):
                raise TableError(f"row {header.number} has more than one column for {_listed(twice)}")
            return header
        if len(required - header.known) < len(missing):
            missing, where = required - header.known, f"; row {header.number} comes closest"
    lacking = f"the column{'s' * (len(missing) > 1)} {_listed(missing)}" if missing else "any known column"
    raise TableError(f"no header row has {lacking}{where}")


def _rows(header: Header, *, terminated: bool) -> tuple[list[Row], int]:
    """Return the rows, and the place of the file's last cell. If that is in no row, its place is past the header."""
    width = len(header.names)
    keys = [key_of(cell) for cell in header.cells]
    rows: list[Row] = []
    lengths: list[int] = []
    last: list[Cell] = []
    ends_at = width
    for number, cells in header.below:
        filled = _filled(cells)
        is_empty = not filled or filled == [CODE_FENCE]
        if is_empty or (len(filled) == width and all(map(_same, filled, keys))):
            if cells:
                ends_at = width
            continue
        if len(filled) > width:
            raise TableError(
                f"row {number} has {len(filled)} cells but the header has {width}; is a separator in a cell unquoted?"
            )
        lengths.append(len(cells))
        ends_at = len(cells) - 1
        cells += [""] * (width - len(cells))
        row = Row(number, {name: cell for name, cell in zip(header.names, cells, strict=False) if name})
        if workbook.UNCALCULATED in row.cells.values():
            raise TableError(f"row {number} has a formula without a result; open the workbook and save it again")
        rows.append(row)
        last = filled
    if _is_total(last):
        return rows[:-1], width
    # Some systems leave off empty cells at the end of every row. Only there can a short last row be whole.
    if rows and lengths[-1] < width:
        alike = [length for length in lengths[:-1] if length < width and (terminated or length <= lengths[-1])]
        if not alike:
            number = rows[-1].number
            raise TableError(f"row {number}, the last, has fewer cells than the header, so the file may be cut short")
    return rows, ends_at


def _is_total(cells: list[Cell]) -> bool:
    """A report's closing line: "Total", then nothing but figures and currency codes."""
    label, *figures = [cell for cell in cells if cell != ""] or [""]
    return bool(TOTAL.fullmatch(key_of(label))) and not any(re.search(r"[^\W\d]{4}", str(cell)) for cell in figures)


def _filled(cells: list[Cell]) -> list[Cell]:
    """Without the empty cells at the end."""
    return cells[: next((index for index in range(len(cells), 0, -1) if cells[index - 1] != ""), 0)]


def _same(cell: Cell, key: str) -> bool:
    return key_of(cell) == key


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in sorted(names))
