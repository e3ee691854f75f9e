"""The typed columns of an export, as the schema and the bank's policies declare them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, cast

from memory.text.values import Amount
from policies.rulebook import Rulebook
from policies.rules.exports import ExportsPolicy
from policies.rules.schema import Column, Field
from remy.sources.core.cell_dates import is_placeholder, is_plausible
from remy.sources.core.cells import Cell, Refusal, read_amounts, read_dates, read_percents, read_texts, text_of
from remy.sources.core.tables import Table


@dataclass(frozen=True)
class Placeholder:
    """A date such as 1900-01-01, which a system writes where it has none."""


Typed = str | date | Amount | Refusal | Placeholder | None


def fields_of(export: str, rules: Rulebook) -> list[Field]:
    """Return the Mirror fields that an export fills."""
    return [field for field in rules.schema.fields.values() if field.export == export]


def columns_of(field: Field, rules: Rulebook) -> tuple[Column, ...]:
    """Return a Mirror field's columns. A field that is no table has one."""
    if field.type != "table":
        return (Column(name=field.column, type=field.type, choices=field.choices, role="text"),)
    columns = []
    for column in field.columns:
        if field.id == rules.doc_expiry.field and column.name == "state" and column.choices:
            choices = tuple(dict.fromkeys(column.choices + rules.doc_expiry.ended_states))
            column = column.model_copy(update={"choices": choices})
        columns.append(column)
    return tuple(columns)


def values_in(table: Table, column: Column, policy: ExportsPolicy) -> Sequence[Typed]:
    """Return the column's value in each row. The table keeps them for the next reader."""
    key = column, policy.date_order, policy.decimal_mark
    return table.typed(key, lambda: _read_column(column, table, policy))


def _read_column(column: Column, table: Table, policy: ExportsPolicy) -> Sequence[Typed]:
    cells = [row.cells[column.name] for row in table.rows]
    order, mark = (cast(Any, "" if way == "not set" else way) for way in (policy.date_order, policy.decimal_mark))
    match column.type:
        case "date":
            days = read_dates(cells, order=order)
            return [_checked(day, cell, column) for day, cell in zip(days, cells, strict=True)]
        case "amount":
            in_header = table.currencies.get(column.name)
            currencies = [in_header or text_of(row.cells.get("currency", "")) for row in table.rows]
            return read_amounts(cells, currencies=currencies, decimal=mark)
        case "percent":
            percents = read_percents(cells, decimal=mark)
            return [f"{text_of(value)}%" if isinstance(value, Decimal) else value for value in percents]
        case _:
            return read_texts(cells, choices=column.choices)


def _checked(day: date | Refusal | None, cell: Cell, column: Column) -> Typed:
    if not isinstance(day, date):
        return day
    if is_placeholder(day, column):
        return Placeholder()
    if not is_plausible(day, column):
        return Refusal.of(cell, "is not a plausible date for this column; correct it in the export")
    return day
