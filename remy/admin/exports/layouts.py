"""Describes each table that the bank can supply in one way: the exports, the contact notes and the exchange rates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from policies.rulebook import Rulebook
from policies.rules.schema import Column
from remy.sources.core import crm_notes, exchange_rates
from remy.sources.core.column_headings import NOT_USED
from remy.sources.core.column_types import columns_of, fields_of
from remy.sources.core.crm_notes import NOTES
from remy.sources.core.exchange_rates import RATES
from remy.sources.core.expected_columns import CLIENTS, MASTER_COLUMNS, layout_of, with_banks_headings

# What a column is called where its name or its field's label would not say enough.
LABELS = {
    "client_id": "Client id",
    "currency": "Currency of the amounts",
    "mandate_id": "Mandate id",
    "portfolio": "Portfolio's return",
    "benchmark": "Benchmark's return",
    "from": "From currency",
    "to": "To currency",
}
TITLES = {NOTES: "Contact notes", "bands": "Allocation bands"}


@dataclass(frozen=True)
class Layout:
    """Holds the columns of one table, and the headings by which Remy knows them."""

    export: str
    columns: Mapping[str, Column]
    labels: Mapping[str, str]
    required: Sequence[str]
    spellings: Mapping[str, Sequence[str]]

    @property
    def title(self) -> str:
        return TITLES.get(self.export, self.export.capitalize())


def layouts_of(rules: Rulebook) -> dict[str, Layout]:
    """Return the layout of each table by its export's name, the clients first."""
    layouts = {}
    for export in (CLIENTS, *rules.exports.exports):
        if fields_of(export, rules):
            layouts[export] = _mirrored_layout(export, rules)
    layouts[NOTES] = _plain_layout(NOTES, crm_notes.COLUMNS, crm_notes.REQUIRED, rules)
    layouts[RATES] = _plain_layout(RATES, exchange_rates.COLUMNS, exchange_rates.REQUIRED, rules)
    return layouts


def _mirrored_layout(export: str, rules: Rulebook) -> Layout:
    """Return the layout of an export whose columns the schema declares."""
    spellings, required = layout_of(export, rules)
    if export == CLIENTS:
        required = [*required, *MASTER_COLUMNS]
    columns = {name: Column(name=name, type="text") for name in (*required, *spellings) if name != NOT_USED}
    labels = {name: column.label for name, column in columns.items()}
    for field in fields_of(export, rules):
        for column in columns_of(field, rules):
            columns[column.name] = column
            if not field.columns:
                labels[column.name] = field.label
    return Layout(export, columns, _with_own_labels(labels), required, spellings)


def _plain_layout(
    export: str, shipped: Mapping[str, Sequence[str]], required: Sequence[str], rules: Rulebook
) -> Layout:
    """Return the layout of a table that fills no Mirror field."""
    columns = {name: Column(name=name, type="date" if name == "date" else "text") for name in shipped}
    labels = {name: column.label for name, column in columns.items()}
    spellings = with_banks_headings(shipped, export, rules.exports)
    return Layout(export, columns, _with_own_labels(labels), required, spellings)


def _with_own_labels(labels: dict[str, str]) -> dict[str, str]:
    return {name: LABELS.get(name, label) for name, label in labels.items()}
