"""Reads an export file as rows under Remy's column names, however the file was saved."""

import io
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from memory.text.shortening import shorten
from remy.sources.core.column_headings import (
    HEADER_WITHIN,
    HeaderRow,
    best_header,
    choose_header,
    find_header,
    names_by_key,
    split_off_currency,
)
from remy.sources.core.data_rows import make_row, read_rows, rows_with_content
from remy.sources.core.export_table import PARSING_LOCK, ExportRow, ExportTable, TableError
from remy.sources.core.text_cells import LONGEST_SHOWN, Cell, key_of, text_of, trim_all
from remy.sources.core.workbook import NumberedRow, WorkbookError, read_sheets
from remy.sources.csv_reader import SEPARATOR_LINE, CsvError, read_csv, separators_in
from remy.sources.decoding import decode, open_text
from remy.sources.files.file import MB

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx")
MAX_BYTES = 200 * MB  # of a file
MAX_ROWS = 1_000_000
LONGEST_TITLE = 1000  # characters of a row above the header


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
            headers.append(find_header(_split_lines(file, separator, _strip_all), name_by_key, frozenset(required)))
        header = best_header(headers, frozenset(required))
        for number, cells in rows_with_content(header):
            if cells:
                yield make_row(number, cells, header)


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
    headers = (find_header(iter(sheet), name_by_key, required) for sheet in read_sheets(data))
    header = choose_header(headers, required)
    rows, _ = read_rows(header, terminated=True)
    return _build_table(header, rows, name_by_key, terminated=True, open_names=[])


def _parse_text(text: str, name_by_key: dict[str, str], required: frozenset[str]) -> ExportTable:
    """Return the table in separated text. The separator is the one that gives the best header."""
    if not text.strip():
        raise TableError("the file is empty")
    headers = [find_header(rows, name_by_key, required) for rows in _split_by_each_separator(text)]
    header = best_header(headers, required)

    terminated = text.rstrip(" ").endswith(("\n", "\r"))
    rows, last_cell_index = read_rows(header, terminated=terminated)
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
