"""Reads the rows below an export's header. Totals and repeated headers are left out, and a cut file is refused."""

import re
from collections.abc import Iterator
from typing import Any

from remy.sources.core.column_headings import HeaderRow, without_empty_end
from remy.sources.core.export_table import ExportRow, TableError
from remy.sources.core.text_cells import UNCALCULATED, Cell, join_cells, key_of
from remy.sources.core.workbook import NumberedRow

TOTAL = re.compile(r"(?:grand|gesamt)?(?:totale?|sum(?:me)?|somme)(?:generale?)?")  # the key of a closing row's label
WORD = re.compile(r"[^\W\d]{4}")  # more letters than a currency code has
CODE_FENCE = "```"  # It comes along when a table is copied from a chat.


def read_rows(header: HeaderRow, *, terminated: bool) -> tuple[list[ExportRow], int]:
    """Return the rows, and the index of the file's last cell. If that cell is in no row, it is the header's width."""
    width = len(header.names)
    rows: list[ExportRow] = []
    lengths: list[int] = []
    last_cells: list[Cell] = []
    last_cell_index = width
    for number, cells in rows_with_content(header):
        if not cells:
            last_cell_index = width
            continue
        rows.append(make_row(number, cells, header))
        lengths.append(len(cells))
        last_cells = cells
        last_cell_index = len(cells) - 1

    if _is_total(last_cells):
        return rows[:-1], width
    if rows and _is_last_row_cut(lengths, width, terminated=terminated):
        number = rows[-1].number
        raise TableError(f"row {number}, the last, has fewer cells than the header, so the file may be cut short")
    return rows, last_cell_index


def rows_with_content(header: HeaderRow) -> Iterator[NumberedRow]:
    """Yield the rows below the header, without empty lines. A row that has cells but says nothing comes without any."""
    width = len(header.names)
    header_keys = [key_of(cell) for cell in header.cells]
    for number, cells in header.rows_below:
        if not cells:
            continue
        filled = without_empty_end(cells)
        if not filled or filled == [CODE_FENCE] or _repeats_header(filled, header_keys):
            yield number, []
        elif len(filled) > width:
            raise TableError(
                f"row {number} has {len(filled)} cells but the header has {width}; is a separator in a cell unquoted?"
            )
        else:
            yield number, cells


def make_row(number: int, cells: list[Cell], header: HeaderRow) -> ExportRow:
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
