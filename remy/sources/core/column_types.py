"""Reads the columns of an export as the types that the schema and the bank's policies declare."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from memory.text.values import Amount
from policies.rulebook import Rulebook
from policies.rules.exports import ExportsPolicy
from policies.rules.schema import Column, Field
from remy.sources.core.amount_cells import is_ambiguous_amount, read_amounts, read_currencies, read_percents
from remy.sources.core.date_cells import Placeholder, check_date, read_dates
from remy.sources.core.export_table import ExportRow, ExportTable
from remy.sources.core.text_cells import RefusedCell, read_texts, text_of

REFERENCE_CURRENCY = "reference_currency"


TypedValue = str | date | Amount | RefusedCell | Placeholder | None


def fields_of(export: str, rules: Rulebook) -> list[Field]:
    """Return the Mirror fields that an export fills."""
    return [field for field in rules.schema.fields.values() if field.export == export]


def columns_of(field: Field, rules: Rulebook) -> tuple[Column, ...]:
    """Return a Mirror field's columns. A field that is not a table has one."""
    if field.type != "table":
        return (Column(name=field.column, type=field.type, choices=field.choices, role="text"),)
    columns = []
    for column in field.columns:
        is_document_state = field.id == rules.doc_expiry.field and column.name == "state"
        if is_document_state and column.choices:
            choices = tuple(dict.fromkeys(column.choices + rules.doc_expiry.ended_states))
            column = column.model_copy(update={"choices": choices})
        columns.append(column)
    return tuple(columns)


def values_in(table: ExportTable, column: Column, policy: ExportsPolicy) -> Sequence[TypedValue]:
    """Return the column's value in each row. The table keeps them for the next reader."""
    key = (column, policy.date_order, policy.decimal_mark)
    return table.cached_column(key, lambda: _read_column(column, table, table.rows, policy))


def value_at(table: ExportTable, place: int, column: Column, policy: ExportsPolicy) -> TypedValue:
    """Return the column's value in one row. The other rows are read only if they could settle how it is meant."""
    row = table.rows[place]
    [value] = _read_column(column, table, [row], policy)
    is_in_doubt = isinstance(value, RefusedCell)
    if isinstance(value, Amount):
        is_in_doubt = is_ambiguous_amount(row.cells[column.name])
    if is_in_doubt:
        return values_in(table, column, policy)[place]
    return value


def _read_column(
    column: Column, table: ExportTable, rows: list[ExportRow], policy: ExportsPolicy
) -> Sequence[TypedValue]:
    """Read the column's cells in these rows as the column's type."""
    cells = [row.cells[column.name] for row in rows]
    match column.type:
        case "date":
            days = read_dates(cells, order=chosen_way(policy.date_order))
            return [check_date(day, cell, column) for day, cell in zip(days, cells, strict=True)]
        case "amount":
            currencies = _currencies(table, rows, column)
            return read_amounts(cells, currencies=currencies, decimal=chosen_way(policy.decimal_mark))
        case "percent":
            percents = read_percents(cells, decimal=chosen_way(policy.decimal_mark))
            return [_write_percent(percent) for percent in percents]
        case _ if column.name == REFERENCE_CURRENCY:
            return read_currencies(cells)
        case _:
            return read_texts(cells, choices=column.choices)


def chosen_way(setting: str) -> Any:
    """Return the date order or decimal mark that the bank has set, or "" if it has set none."""
    if setting == "not set":
        return ""
    return setting


def _currencies(table: ExportTable, rows: list[ExportRow], column: Column) -> list[str]:
    """Return each row's currency: the one in the column's heading, or else the one in the currency column."""
    if currency := table.currencies.get(column.name):
        return [currency] * len(rows)
    return [text_of(row.cells.get("currency", "")) for row in rows]


def _write_percent(percent: Decimal | RefusedCell | None) -> TypedValue:
    if isinstance(percent, Decimal):
        return f"{text_of(percent)}%"
    return percent
