"""Reads an export file as rows under Remy's column names, however the file was saved."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any

from memory.text.strings import shorten
from remy.sources.core.amounts_and_dates import (
    LONGEST_KEY,
    LONGEST_SHOWN,
    UNCALCULATED,
    Cell,
    currency_code,
    join_cells,
    key_of,
    loose_id,
    text_of,
    trim_all,
)
from remy.sources.core.workbook import MAX_BYTES, MAX_ROWS, NumberedRow, WorkbookError, read_sheets
from remy.sources.csv_reader import SEPARATOR_LINE, CsvError, read_csv, separators_in
from remy.sources.decoding import decode, open_text
from remy.sources.files.limits import MB

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx")
HEADER_WITHIN = 100  # rows
LONGEST_TITLE = 1000  # characters of a row above the header
TOTAL = re.compile(r"(?:grand|gesamt)?(?:totale?|sum(?:me)?|somme)(?:generale?)?")  # the key of a closing row's label
WORD = re.compile(r"[^\W\d]{4}")  # more letters than a currency code has
# A heading with a unit: "Assets (CHF)", "Assets in EUR" or "assets_usd".
HEADING_WITH_UNIT = re.compile(r"(?P<name>.+?)(?: in)?[ _(\[]+(?P<unit>[A-Za-z]{3}|[€£$])[)\]]?")
CODE_FENCE = "```"  # It comes along when a table is copied from a chat.
NOT_USED = "not used"  # stands for a column's name in core-exports.md, beside the headings that Remy is to ignore
JOINED_BY = " + "  # between the headings whose cells make one value, as in "First name + Surname"
PARSING_LOCK = Lock()  # A whole bank is parsed once, and other requests wait for the result.


class TableError(Exception):
    """The export cannot be trusted. The message says where and why, and quotes no cell."""


@dataclass(slots=True)  # A frozen one takes several times longer to make.
class ExportRow:
    """Holds the cells of a row by Remy's column names."""

    number: int  # as a spreadsheet shows it
    cells: dict[str, Cell]


@dataclass(frozen=True)
class ExportTable:
    """Holds the rows that one file or connection has for one export."""

    columns: tuple[str, ...]
    rows: list[ExportRow]
    terminated: bool  # Text that ends without a line break may have been cut inside its last row.
    open_columns: tuple[str, ...] = ()  # those of the last row that such a cut would have shortened or emptied
    unused: tuple[str, ...] = ()  # the headings that name none of Remy's columns
    currencies: Mapping[str, str] = field(default_factory=dict)  # by column, where its heading names one
    _typed_columns: dict[object, Sequence[Any]] = field(default_factory=dict, compare=False)

    def cached_column(self, key: object, read: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        """Return the typed column that is kept under the key. The first call reads it."""
        with PARSING_LOCK:
            if key not in self._typed_columns:
                self._typed_columns[key] = read()
            return self._typed_columns[key]

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Return, by client id, the indexes of the client's rows."""
        places = defaultdict(list)
        for place, row in enumerate(self.rows):
            places[text_of(row.cells["client_id"])].append(place)
        return dict(places)

    @cached_property
    def loose_ids(self) -> dict[str, list[str]]:
        """Return the client ids by their loose spelling."""
        loose_ids = defaultdict(list)
        for client_id in self.places:
            loose_ids[loose_id(client_id)].append(client_id)
        return dict(loose_ids)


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


def read_table(path: Path, *, columns: Mapping[str, Sequence[str]], required: Collection[str]) -> ExportTable:
    """Read a CSV file or a workbook. Raise TableError, with the file's name, if it is not a whole table.

    `columns` maps each of Remy's names to further spellings of its heading. Other columns are left out.
    """
    with _naming_the_file(path):
        return _read_file(path, names_by_key(columns), frozenset(required))


def stream_rows(path: Path, *, columns: Mapping[str, Sequence[str]], required: Collection[str]) -> Iterator[ExportRow]:
    """Yield the rows that `read_table` would, with their line breaks. Separated text can have any size."""
    name_by_key = names_by_key(columns)
    with _naming_the_file(path), ExitStack() as open_files:
        if path.suffix.lower() not in TEXT_SUFFIXES:
            yield from _read_file(path, name_by_key, frozenset(required)).rows
            return
        with open_text(path) as file:
            beginning = file.read(HEADER_WITHIN * LONGEST_TITLE)
        if not beginning.strip():
            raise TableError("the file is empty")
        declaration = SEPARATOR_LINE.match(beginning)
        headers = []
        for separator in [declaration["separator"]] if declaration else separators_in(beginning):
            file = open_files.enter_context(open_text(path))
            if declaration:
                file.readline()
            headers.append(_find_header(_split_lines(file, separator, _strip_all), name_by_key, frozenset(required)))
        header = _best_header(headers, frozenset(required))
        for number, cells in _rows_with_content(header):
            if cells:
                yield _make_row(number, cells, header)


def sample_rows(path: Path, count: int) -> list[list[NumberedRow]]:
    """Return a file's first rows, for each sheet or for each separator that it may use. Raise TableError."""
    with _naming_the_file(path):
        if path.suffix.lower() not in TEXT_SUFFIXES:
            return [sheet[:count] for sheet in read_sheets(_read_bytes(path))]
        with open_text(path) as file:
            beginning = file.read(count * LONGEST_TITLE)
        if not beginning.strip():
            raise TableError("the file is empty")
        samples: list[list[NumberedRow]] = []
        for rows in _split_by_each_separator(beginning):
            samples.append([])
            with suppress(TableError):  # Quotes make no sense under the wrong separator.
                samples[-1].extend(islice(rows, count))
        return samples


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


@contextmanager
def _naming_the_file(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a TableError that names it."""
    try:
        yield
    except (TableError, WorkbookError) as error:
        raise TableError(f"{path.name}: {error}.") from None
    except UnicodeError as error:
        raise TableError(f"{path.name}: it is {error}.") from None
    except OSError as error:
        raise TableError(f"{path.name}: it cannot be opened ({error.strerror}).") from None


def _read_file(path: Path, name_by_key: dict[str, str], required: frozenset[str]) -> ExportTable:
    """Read and parse the file."""
    data = _read_bytes(path)
    with PARSING_LOCK:
        return _parse(data, path.suffix.lower() == ".xlsx", tuple(name_by_key.items()), required)


def _read_bytes(path: Path) -> bytes:
    """Check the file's format and size, and return its content."""
    if path.suffix.lower() not in SUFFIXES:
        raise TableError("Remy does not read this format; save it as CSV or .xlsx")
    if path.stat().st_size > MAX_BYTES:
        raise TableError(f"it is larger than {MAX_BYTES // MB} MB")
    return path.read_bytes()


@lru_cache(maxsize=12)  # Each advisor's sync reads the exports again, and mostly finds the same bytes.
def _parse(
    data: bytes, is_workbook: bool, spellings: tuple[tuple[str, str], ...], required: frozenset[str]
) -> ExportTable:
    """Parse a file's bytes. The arguments are immutable so that the result can be cached."""
    if is_workbook:
        return _parse_workbook(data, dict(spellings), required)
    return _parse_text(decode(data), dict(spellings), required)


def _parse_workbook(data: bytes, name_by_key: dict[str, str], required: frozenset[str]) -> ExportTable:
    """Return the table on the first sheet that has the required columns."""
    if not data:
        raise TableError("the file is empty")
    headers = (_find_header(iter(sheet), name_by_key, required) for sheet in read_sheets(data))
    header = _choose_header(headers, required)
    rows, _ = _read_rows(header, terminated=True)
    return _build_table(header, rows, name_by_key, terminated=True, open_names=[])


def _parse_text(text: str, name_by_key: dict[str, str], required: frozenset[str]) -> ExportTable:
    """Return the table in separated text. The separator is the one that gives the best header."""
    if not text.strip():
        raise TableError("the file is empty")
    headers = [_find_header(rows, name_by_key, required) for rows in _split_by_each_separator(text)]
    header = _best_header(headers, required)

    terminated = text.rstrip(" ").endswith(("\n", "\r"))
    rows, last_cell_index = _read_rows(header, terminated=terminated)
    if terminated:
        open_names = []
    elif text.rstrip().endswith('"'):  # A closing quote shows that its cell is whole.
        open_names = header.names[last_cell_index + 1 :]
    else:
        open_names = header.names[last_cell_index:]
    return _build_table(header, rows, name_by_key, terminated=terminated, open_names=open_names)


def _split_by_each_separator(text: str) -> list[Iterator[NumberedRow]]:
    """Return the rows of the text under each separator that it may use."""
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + 1:
        raise TableError(f"it has more than {MAX_ROWS:,} rows")
    if declaration := SEPARATOR_LINE.match(text):
        return [_split_rows(text[declaration.end() :], declaration["separator"])]
    return [_split_rows(text, separator) for separator in separators_in(text)]


def _split_rows(text: str, separator: str) -> Iterator[NumberedRow]:
    """Yield the numbered rows of separated text."""
    return _split_lines(io.StringIO(text, newline=""), separator, trim_all)


def _split_lines(
    lines: Iterable[str], separator: str, tidy: Callable[[list[str]], list[Cell]]
) -> Iterator[NumberedRow]:
    """Yield the numbered rows in the lines, with each cell tidied."""
    try:
        for number, (_, cells) in enumerate(read_csv(lines, separator), 1):
            yield number, tidy(cells)
    except CsvError as error:
        problem = f"row {error.row_number} opens a quote that is never closed, so the file may be cut short"
        raise TableError(problem) from None


def _strip_all(texts: list[str]) -> list[Cell]:
    return [text.strip() for text in texts]


def _build_table(
    header: HeaderRow,
    rows: list[ExportRow],
    name_by_key: dict[str, str],
    *,
    terminated: bool,
    open_names: list[str | None],
) -> ExportTable:
    """Return the table, with the headings that Remy ignores and the currencies that headings name."""
    unused = []
    currencies = {}
    for name, heading in zip(header.names, header.cells, strict=True):
        if not name and heading != "":
            unused.append(shorten(text_of(heading), LONGEST_SHOWN))
        elif name and key_of(heading) not in name_by_key:
            _, currencies[name] = split_off_currency(heading)
    return ExportTable(
        columns=tuple(dict.fromkeys(filter(None, header.names))),
        rows=rows,
        terminated=terminated,
        open_columns=tuple(filter(None, open_names)),
        unused=tuple(unused),
        currencies=currencies,
    )


# The header


def _find_header(rows: Iterator[NumberedRow], name_by_key: dict[str, str], required: frozenset[str]) -> HeaderRow:
    """Return the first row with the required columns, or else the row that comes closest."""
    closest = HeaderRow(0, [], [], rows)
    with suppress(TableError):  # Quotes make no sense under the wrong separator.
        for number, cells in islice(rows, HEADER_WITHIN):
            header = _read_header(number, _without_empty_end(cells), name_by_key, rows)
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


def _best_header(headers: list[HeaderRow], required: frozenset[str]) -> HeaderRow:
    """Return the header that names the most columns, of those that the separators give."""
    ranked = sorted(headers, key=lambda header: (len(header.known_names), len(header.names)), reverse=True)
    return _choose_header(ranked, required)


def _choose_header(headers: Iterable[HeaderRow], required: frozenset[str]) -> HeaderRow:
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


# The rows below it


def _read_rows(header: HeaderRow, *, terminated: bool) -> tuple[list[ExportRow], int]:
    """Return the rows, and the index of the file's last cell. If that cell is in no row, it is the header's width."""
    width = len(header.names)
    rows: list[ExportRow] = []
    lengths: list[int] = []
    last_cells: list[Cell] = []
    last_cell_index = width
    for number, cells in _rows_with_content(header):
        if not cells:
            last_cell_index = width
            continue
        rows.append(_make_row(number, cells, header))
        lengths.append(len(cells))
        last_cells = cells
        last_cell_index = len(cells) - 1

    if _is_total(last_cells):
        return rows[:-1], width
    if rows and _is_last_row_cut(lengths, width, terminated=terminated):
        number = rows[-1].number
        raise TableError(f"row {number}, the last, has fewer cells than the header, so the file may be cut short")
    return rows, last_cell_index


def _rows_with_content(header: HeaderRow) -> Iterator[NumberedRow]:
    """Yield the rows below the header, without empty lines. A row that has cells but says nothing comes without any."""
    width = len(header.names)
    header_keys = [key_of(cell) for cell in header.cells]
    for number, cells in header.rows_below:
        if not cells:
            continue
        filled = _without_empty_end(cells)
        if not filled or filled == [CODE_FENCE] or _repeats_header(filled, header_keys):
            yield number, []
        elif len(filled) > width:
            raise TableError(
                f"row {number} has {len(filled)} cells but the header has {width}; is a separator in a cell unquoted?"
            )
        else:
            yield number, cells


def _make_row(number: int, cells: list[Cell], header: HeaderRow) -> ExportRow:
    """Put the cells under Remy's column names. Cells that the row leaves off are empty."""
    padded = cells + [""] * (len(header.names) - len(cells))
    cell_by_name: dict[Any, Cell] = dict(zip(header.names, padded, strict=False))
    cell_by_name.pop(None, None)  # the columns that Remy ignores
    for name, indexes in header.joined.items():
        cell_by_name[name] = join_cells([padded[index] for index in indexes])
    if UNCALCULATED in cell_by_name.values():
        raise TableError(f"row {number} has a formula without a result; open the workbook and save it again")
    return ExportRow(number, cell_by_name)


def _repeats_header(cells: list[Cell], header_keys: list[str]) -> bool:
    """Return whether the row is the header again, as on each page of a report."""
    if len(cells) != len(header_keys) or key_of(cells[0]) != header_keys[0]:
        return False
    return list(map(key_of, cells)) == header_keys


def _is_last_row_cut(lengths: list[int], width: int, *, terminated: bool) -> bool:
    """Return whether the last row is short of cells although no earlier row is short in the same way.

    Some systems leave off empty cells at the end of every row. Only there can a short last row be whole.
    """
    last_length = lengths[-1]
    if last_length >= width:
        return False
    for length in lengths[:-1]:
        if length < width and (terminated or length <= last_length):
            return False
    return True


def _is_total(cells: list[Cell]) -> bool:
    """Return whether the row closes a report: "Total", then nothing but figures and currency codes."""
    filled = [cell for cell in cells if cell != ""]
    if not filled or not TOTAL.fullmatch(key_of(filled[0])):
        return False
    return not any(WORD.search(str(cell)) for cell in filled[1:])


def _without_empty_end(cells: list[Cell]) -> list[Cell]:
    if cells and cells[-1] != "":
        return cells
    end = len(cells)
    while end and cells[end - 1] == "":
        end -= 1
    return cells[:end]
