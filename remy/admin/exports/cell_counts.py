"""Counts what a run would make of an export's cells. It uses the run's own reader."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from django.utils import timezone

from policies.rules.exports import ExportsPolicy
from remy.admin.exports.layouts import Layout
from remy.jobs.core_sync.client_master import CLIENT_ID
from remy.sources.core.amount_cells import read_currencies, read_numbers
from remy.sources.core.column_types import chosen_way, values_in
from remy.sources.core.crm_notes import NOTES
from remy.sources.core.csv_and_xlsx import read_table, stream_rows
from remy.sources.core.date_cells import Placeholder, order_of_past_dates, read_past_date
from remy.sources.core.exchange_rates import RATES
from remy.sources.core.expected_columns import CLIENTS, ID_AS_FLOAT
from remy.sources.core.export_table import ExportRow, ExportTable
from remy.sources.core.text_cells import RefusedCell, text_of

ROWS_NAMED = 3  # for each cause
BAD_ID = RefusedCell.of("", "is no client id, which has up to 64 letters and digits with only . _ or - between them")
MISSING = RefusedCell.of("", "is empty, though each row needs it")


@dataclass
class Refused:
    """Counts the cells of a column that were refused for one cause."""

    count: int = 0
    first_rows: list[int] = field(default_factory=list)


@dataclass
class ColumnCounts:
    """Counts the cells of one column."""

    read: int = 0
    empty: int = 0
    refused: dict[str, Refused] = field(default_factory=dict)  # by the cause

    @property
    def refused_count(self) -> int:
        return sum(refused.count for refused in self.refused.values())

    def add(self, row_number: int, value: object) -> None:
        if isinstance(value, RefusedCell):
            refused = self.refused.setdefault(value.problem, Refused())
            refused.count += 1
            if len(refused.first_rows) < ROWS_NAMED:
                refused.first_rows.append(row_number)
        elif value is None or value == "" or isinstance(value, Placeholder):
            self.empty += 1
        else:
            self.read += 1


@dataclass
class Counts:
    """Counts the rows of a file, and the cells of each column that is used."""

    rows: int = 0
    columns: dict[str, ColumnCounts] = field(default_factory=dict)
    rows_by_id: Counter[str] = field(default_factory=Counter, repr=False)

    def rows_not_in(self, master: "Counts", respelt_ids: Mapping[str, str]) -> int:
        """Count the rows whose client id the client master does not have, in any accepted spelling."""
        listed = {respelt_ids.get(client_id, client_id) for client_id in master.rows_by_id}
        count = 0
        for client_id, rows in self.rows_by_id.items():
            if respelt_ids.get(client_id, client_id) not in listed:
                count += rows
        return count

    @property
    def refused_count(self) -> int:
        return sum(column.refused_count for column in self.columns.values())


def count_cells(path: Path, layout: Layout, columns: Sequence[str], policy: ExportsPolicy) -> Counts:
    """Read these columns of the file as a run would. Raise TableError if it is not a whole table."""
    if layout.export == NOTES:
        return _count_notes(path, layout, columns, policy)
    table = read_table(path, columns=layout.spellings, required=columns)
    counts = Counts(len(table.rows))
    if "client_id" in table.columns:
        counts.rows_by_id.update(_id_in(row) for row in table.rows)
    for name in table.columns:
        counts.columns[name] = ColumnCounts()
        for row, value in zip(table.rows, _values_of(name, table, layout, policy), strict=True):
            counts.columns[name].add(row.number, value)
    return counts


def _id_in(row: ExportRow) -> str:
    written = text_of(row.cells["client_id"])
    if ID_AS_FLOAT.fullmatch(written):
        return written[: -len(".0")]
    return written


def _values_of(name: str, table: ExportTable, layout: Layout, policy: ExportsPolicy) -> Iterable[object]:
    """Return each row's value in the column, or its refusal."""
    cells = [row.cells[name] for row in table.rows]
    if layout.export == RATES and name in ("from", "to"):
        return read_currencies(cells)
    if layout.export == RATES and name in ("rate", "units"):
        return read_numbers(cells, decimal=chosen_way(policy.decimal_mark))
    if name == "client_id":
        return [text if CLIENT_ID.fullmatch(text) else BAD_ID for text in map(text_of, cells)]
    values = values_in(table, layout.columns[name], policy)
    if layout.export == CLIENTS and name in layout.required:
        return [value or MISSING for value in values]
    return values


def _count_notes(path: Path, layout: Layout, columns: Sequence[str], policy: ExportsPolicy) -> Counts:
    """Count the cells of the contact notes, which can be too many to hold at once."""
    today = timezone.localdate()
    order = chosen_way(policy.date_order)
    if "date" in columns and not order:
        rows = stream_rows(path, columns=layout.spellings, required=columns)
        order = order_of_past_dates((row.cells["date"] for row in rows), today)
    counts = Counts()
    for row in stream_rows(path, columns=layout.spellings, required=columns):
        counts.rows += 1
        if "client_id" in row.cells:
            counts.rows_by_id[_id_in(row)] += 1
        for name, cell in row.cells.items():
            value: object = cell
            if name == "date":
                value = read_past_date(cell, order, today) or MISSING
                if isinstance(value, date) and value > today:
                    value = RefusedCell.of(cell, "is in the future; the note is read on that day")
            counts.columns.setdefault(name, ColumnCounts()).add(row.number, value)
    return counts
