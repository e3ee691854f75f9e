"""Views in the bank's PostgreSQL warehouse, each of which stands in for an export."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from policies.rulebook import Rulebook
from remy.sources.connectors.interface import CoreSource, TableRequest, TableResult
from remy.sources.connectors.warehouse import parameters_of, read_only
from remy.sources.core.cells import Cell, day_of, key_of, trim
from remy.sources.core.exports import layout_of
from remy.sources.core.tables import Row, Table
from remy.sources.core.workbook import MAX_ROWS
from remy.sources.status import Outage

if TYPE_CHECKING:
    from psycopg import Connection


class SqlView(CoreSource):
    title = "SQL view"
    example = "postgresql://remy@warehouse.bank.example/dwh?view=crm.remy_clients&export=clients"
    settings = ("view", "export", "sslrootcert")

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        self._parameters = parameters_of(self.address, self.options.get("sslrootcert"))
        views = [view.strip() for view in self.options.get("view", "").split(",")]
        if not all(all(view.split(".")) and view.count(".") < 2 and view.isprintable() for view in views):
            raise Outage("the address must name its views, as in ?view=schema.clients,schema.documents")
        named = self.options.get("export")
        exports = named.split(",") if named else [view.rpartition(".")[2] for view in views]
        self._views = {export.strip().lower(): view for export, view in zip(exports, views, strict=False)}
        if not len(self._views) == len(exports) == len(views):
            raise Outage("the address must name one export for each view, and none twice")

    def exports(self) -> Mapping[str, Collection[str]]:
        return dict.fromkeys(self._views, ())

    def read_tables(self, query: TableRequest) -> TableResult:
        with read_only(self._parameters, self.read_secret()) as database:
            return TableResult({export: self._read(database, export, query) for export in query.exports})

    def test(self, rules: Rulebook) -> str:
        if unknown := self._views.keys() - rules.exports.exports.keys():
            raise Outage(f"core-exports.md names no export “{min(unknown)}”; say which is meant with &export=")
        tables = self.read_tables(TableRequest(self._views, rules)).tables
        counts = (f"{len(table.rows)} rows of {name} in {len(table.columns)} columns" for name, table in tables.items())
        return f"Read {', '.join(counts)}."

    def _read(self, database: "Connection[Any]", export: str, query: TableRequest) -> Table:
        from psycopg.sql import SQL, Identifier, Literal

        view = Identifier(*self._views[export].split("."))
        described = database.execute(SQL("SELECT * FROM {} LIMIT 0").format(view)).description
        headers = _headers([column.name for column in described or ()], export, query.rules)
        select = SQL("SELECT {} FROM {}").format(SQL(", ").join(map(Identifier, headers.values())), view)
        if query.clients is not None:
            ids = Literal(list(query.clients))
            select += SQL(" WHERE {}::text = ANY({})").format(Identifier(headers["client_id"]), ids)
        found = database.execute(select + SQL(" LIMIT {}").format(MAX_ROWS + 1)).fetchall()
        if len(found) > MAX_ROWS:
            raise Outage(f"the view of {export} has more than {MAX_ROWS:,} rows")
        # A view has no order, and another one must not look like a change.
        lines = sorted(([_cell(value) for value in line] for line in found), key=str)
        rows = [Row(number, dict(zip(headers, line, strict=True))) for number, line in enumerate(lines, 1)]
        return Table(tuple(headers), rows, terminated=True)


def _headers(found: list[str], export: str, rules: Rulebook) -> dict[str, str]:
    """The view's name for each of Remy's columns."""
    columns, required = layout_of(export, rules)
    names = {key_of(name): name for name in columns}
    names |= {key_of(spelling): name for name, spellings in columns.items() for spelling in spellings}
    headers: dict[str, str] = {}
    for header in found:
        if (name := names.get(key_of(header))) and headers.setdefault(name, header) != header:
            raise Outage(f"the view of {export} has more than one column for “{name}”")
    if missing := {*required, *["name"] * ("advisor" in headers)} - headers.keys():
        raise Outage(f"the view of {export} lacks the column “{min(missing)}”")
    return headers


def _cell(value: object) -> Cell:
    match value:
        case None:
            return ""
        case datetime():
            return day_of(value)
        case date() | Decimal():
            return value
        case int() | float() if not isinstance(value, bool):
            return Decimal(str(value))
        case list():
            return ", ".join(str(_cell(one)) for one in value)
        case _:
            return trim(str(value))
