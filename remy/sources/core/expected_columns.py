"""Works out which columns an export must and may have, by the schema and the bank's headings, and reads them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from policies.rulebook import Rulebook
from policies.rules.exports import ExportsPolicy
from remy.sources.core.column_types import fields_of
from remy.sources.core.csv_and_xlsx import read_table
from remy.sources.core.export_table import ExportFile, ExportRow, ExportTable

CLIENTS = "clients"  # the name of the export that lists the clients
MASTER_COLUMNS = ("name", "advisor")  # the columns that make a table of clients the client master
ID_AS_FLOAT = re.compile(r"\d+[.,]0")  # how a script writes a whole column of numeric ids


def layout_of(name: str, rules: Rulebook) -> tuple[dict[str, Sequence[str]], list[str]]:
    """Return an export's columns with their other spellings, and the columns without which a row means nothing."""
    required = ["client_id"]
    columns = ["currency"]
    if name == CLIENTS:
        columns += MASTER_COLUMNS
    for field in fields_of(name, rules):
        if not field.columns:
            columns.append(field.column)
        for column in field.columns:
            columns.append(column.name)
            if column.role in ("text", "date"):
                required.append(column.name)

    return with_banks_headings(dict.fromkeys(required + columns, ()), name, rules.exports), required


def with_banks_headings(
    columns: Mapping[str, Sequence[str]], export: str, policy: ExportsPolicy
) -> dict[str, Sequence[str]]:
    """Return the columns with the further headings that the bank lists for them.

    Headings that the bank wants ignored come back too, since the policy lists them under a column "not used".
    """
    spellings = dict(columns)
    for heading in policy.headings:
        if heading.export == export:
            # The column moves to the end, so that the bank's heading counts before a shipped one.
            spellings[heading.column] = (*spellings.pop(heading.column, ()), *heading.also_headed)
    return spellings


def read_export(name: str, file: ExportFile, rules: Rulebook, *, is_master: bool) -> ExportTable:
    """Read an export's file. Raise TableError if it is not a whole table."""
    spellings, required = layout_of(name, rules)
    if is_master:
        required += MASTER_COLUMNS
    table = read_table(file.path, columns=spellings, required=required)
    if all(ID_AS_FLOAT.fullmatch(str(row.cells["client_id"])) for row in table.rows):
        return replace(table, rows=[_without_decimal_in_id(row) for row in table.rows])
    return table


def _without_decimal_in_id(row: ExportRow) -> ExportRow:
    client_id = str(row.cells["client_id"])[: -len(".0")]
    return ExportRow(row.number, row.cells | {"client_id": client_id})
