"""Finds the tables in a document, a mail or a CSV file, and writes each row as a line with bars between its cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, groupby, islice

from memory.text.plain_spelling import FULL_WIDTH
from remy.sources.csv_reader import SEPARATOR_LINE, CsvError, read_csv, separators_in
from remy.sources.decoding import text_in
from remy.sources.files.file import CHARACTERS, LINES, Contents, File, Limit, Unreadable, make_document
from remy.sources.files.unwrapping_lines import BULLET, one_line

TABLE_ROWS = Limit(2000, "a table of more than {:,} rows")
TABLE_COLUMNS = Limit(200, "a table of more than {} columns")

Row = list[str]
LONGEST_ROW = 320  # characters of a row that is laid out with tabs or spaces
SAMPLE_ROWS = 50  # which show the separator
THREE_DECIMALS = re.compile(r"(?<![^\s(€$£-])\d{1,3}\.\d{3}(?=\)?$)")  # "2.125", which could be read as 2125
POINTED_THOUSANDS = re.compile(r"\d\.\d{3}(?:\.\d{3}|,\d)")  # "1.250.000" or "1.250,50"
TABLE_BREAK = "—"  # a line without words, so that the rows below it do not come under the header above it
# What stands between two columns. Two spaces after a full stop only end a sentence.
COLUMN_GAP = re.compile(r"(?<=[^\s>|])(?: *\t[ \t]*| {3,}|(?<![.!?:,;])  )(?=[^\s|])")
FIGURE = re.compile(r"(?:[A-Z]{3} |[€$£] ?)?\d[\d'’., ]{2,}(?:E\+)?[\w.-]{0,6}")  # "CHF 1'200", "2.5m", "1.2E+06"


def read(file: File) -> Contents:
    """Yield a CSV file as one document."""
    data = file.read()
    text = text_in(data)
    CHARACTERS.check(len(text))
    if declaration := SEPARATOR_LINE.match(text):
        separator = declaration["separator"]
        text = text[declaration.end() :]
    else:
        separator = max(separators_in(text), key=lambda separator: _count_even_rows(text, separator))
    try:
        rows = list(_split_rows(text, separator))
    except CsvError as error:
        raise Unreadable(f"row {error.row_number} opens a quote that is never closed") from None
    yield make_document(file, data, lines_of_grid(rows, has_decimal_point=separator == ","))


def lines_of_grid(grid: Iterable[Row], *, has_decimal_point: bool = False) -> list[str]:
    """Return a line for each row, with bars between its cells. A title or a note outside a table is a plain line.

    `has_decimal_point` says that the format writes its own numbers with a full stop before the decimals.
    """
    rows = []
    for row in grid:
        rows.append([one_line(cell.translate(FULL_WIDTH)).replace("|", "/") for cell in row])
    TABLE_ROWS.check(sum(map(any, rows)))
    if has_decimal_point:
        rows = _with_clear_decimals(rows)

    lines: list[str] = []
    table: list[Row] = []
    widest = 0  # the most cells that a row of the table fills
    loose_rows: list[Row] = []  # empty or with one cell, since the last row of the table
    for row in rows:
        filled = _count_filled(row)
        if filled < 2:
            loose_rows.append(row)
            continue
        is_set_apart = bool(loose_rows) or filled > widest
        has_figures = any(FIGURE.fullmatch(cell) or cell.isdigit() for cell in row)
        if not table or (is_set_apart and not has_figures):
            lines += lines_of_table(table)
            header = []
            if has_figures and loose_rows and _heads_a_later_column(loose_rows[-1], row):
                header = [loose_rows.pop()]
            titles = _plain_lines(loose_rows)
            if table and not titles:
                titles = [TABLE_BREAK]
            lines += titles
            table = header
            widest = 0
        else:  # They head a section of the same table.
            table += filter(any, loose_rows)
        table.append(row)
        widest = max(widest, filled)
        loose_rows = []
    lines += lines_of_table(table)
    return lines + _plain_lines(loose_rows)


def _split_rows(text: str, separator: str) -> Iterator[Row]:
    for _, cells in read_csv(StringIO(text, newline=""), separator):
        yield cells


def _count_even_rows(text: str, separator: str) -> int:
    """Return how many of the first rows this separator cuts into the same number of cells."""
    try:
        rows = list(islice(_split_rows(text, separator), SAMPLE_ROWS))
    except CsvError:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0)


def _with_clear_decimals(rows: list[Row]) -> list[Row]:
    """Write 2.125 as 2.1250, unless the figures were typed as text with full stops between their thousands."""
    cells = list(chain.from_iterable(rows))
    has_decimals = any(THREE_DECIMALS.search(cell) and ".000" not in cell for cell in cells)
    if not has_decimals or any(map(POINTED_THOUSANDS.search, cells)):
        return rows
    clear_rows = []
    for row in rows:
        clear_rows.append([THREE_DECIMALS.sub(r"\g<0>0", cell) for cell in row])
    return clear_rows


def _heads_a_later_column(above: Row, row: Row) -> bool:
    """Return whether the one cell above a row is a header, and no title: it stands to the right of the row's start."""
    first_column = next(column for column, cell in enumerate(row) if cell)
    return any(above[first_column + 1 :])


def _count_filled(row: Row) -> int:
    return len(row) - row.count("")


def _plain_lines(rows: list[Row]) -> list[str]:
    return ["".join(row) for row in rows if any(row)]


def split_lines(text: str) -> list[str]:
    """Return the cleaned lines of a text, with bars between the cells of any table. Enforce the limits on its size."""
    CHARACTERS.check(len(text))
    lines = text.splitlines()
    LINES.check(len(lines))
    return [one_line(line) for line in _mark_table_cells(_mark_pasted_cells(lines))]


def lines_of_table(rows: list[list[str]]) -> Iterator[str]:
    """Yield the rows with the same number of cells each, without the columns that are empty throughout."""
    used: set[int] = set()
    for row in rows:
        used.update(column for column, cell in enumerate(row) if cell)
    TABLE_COLUMNS.check(len(used))
    columns = sorted(used)
    for row in rows:
        cells = [row[column] if column < len(row) else "" for column in columns]
        line = " | ".join(cells)
        if not cells[0]:  # Without a frame, the first bar would be taken for one.
            line = f"| {line} |"
        yield " ".join(line.split())


def _mark_pasted_cells(lines: list[str]) -> list[str]:
    """Put bars between the cells that were pasted from a spreadsheet, which writes a tab even for an empty one."""
    marked: list[str] = []
    for tab_count, group in groupby(lines, key=lambda line: line.count("\t")):
        run = list(group)
        rows = [[cell.strip() for cell in line.split("\t")] for line in run]
        is_a_grid = tab_count > 1 and len(rows) > 1 and all(sum(map(bool, row)) > 1 for row in rows)
        if is_a_grid and not any(BULLET.match(f"{one_line(line)} ") for line in run):
            marked += lines_of_table(rows)
        else:
            marked += run
    return marked


def _mark_table_cells(lines: list[str]) -> Iterator[str]:
    """Put bars between the cells of a table that was laid out with tabs or spaces."""
    rows = [_split_cells(line) for line in lines]
    is_row = [_is_table_row(cells) for cells in rows]
    for index, cells in enumerate(rows):
        is_below_a_row = index > 0 and is_row[index - 1]
        is_above_a_row = index + 1 < len(rows) and is_row[index + 1]
        is_in_a_table = len(cells) > 1 and (is_below_a_row or is_above_a_row)
        if is_in_a_table and not BULLET.fullmatch(f"{cells[0].strip()} "):
            yield " | ".join(cells)
        else:
            yield lines[index]


def _split_cells(line: str) -> list[str]:
    """Split a line at its wide gaps. A very long line is no row of a table."""
    if len(line) > LONGEST_ROW:
        return [line]
    return COLUMN_GAP.split(line)


def _is_table_row(cells: list[str]) -> bool:
    """Return whether there are three cells or more, or a label and a figure."""
    if len(cells) == 2:
        return bool(FIGURE.fullmatch(cells[1].strip()))
    return len(cells) > 2
