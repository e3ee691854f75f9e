"""Asks one of the OpenWealth APIs about each client in turn, and gathers the answers into tables."""

from collections.abc import Collection, Mapping
from contextlib import closing
from typing import Any
from urllib.parse import quote

from policies.rulebook import Rulebook
from remy.sources.connectors.interface import CoreSource, TableRequest, TableResult
from remy.sources.connectors.openwealth import custody, customers
from remy.sources.connectors.openwealth.api import Api, Cells, ClientRows, Unusable
from remy.sources.connectors.openwealth.sign_in import SETTINGS, Access
from remy.sources.core.export_table import ExportRow, ExportTable
from remy.sources.core.feed import Filler
from remy.sources.core.text_cells import trim
from remy.sources.http import Refusal, require_tls
from remy.sources.run_report import Outage

# For each API, the columns that it fills and the function that reads one client.
APIS = {
    "custody": (custody.COLUMNS, custody.read_client),
    "customers": (customers.COLUMNS, customers.read_client),
}
FAILURES_IN_A_ROW = 5  # then it is the server's trouble, and not a client's


class OpenWealth(CoreSource):
    """The custody API or the customer management API, which is asked about each client in turn."""

    title = "OpenWealth"
    example = "https://api.bank.example/custody/v3?api=custody"
    settings = ("api", *SETTINGS)
    is_per_client = True

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        require_tls(url)
        if self.options.get("api") not in APIS:
            raise Outage("the address must have api=custody or api=customers")
        self._columns, self._read_client = APIS[self.options["api"]]
        self._access = Access.from_options(self.options)
        self._base = self.address._replace(query="", fragment="").geturl().rstrip("/")

    def exports(self) -> Mapping[str, Collection[str]]:
        return {export: ("client_id", *columns) for export, columns in self._columns.items()}

    def read_tables(self, request: TableRequest) -> TableResult:
        """Ask about each client. One client's trouble passes them over, and stops no other."""
        rows_by_client = {}
        passed_over = {}
        unknown = set()
        failures = 0
        with closing(Api(self._base, self._access, self.read_secret())) as api:
            for client in request.clients or ():
                path = f"/customers/{quote(client, safe='')}"
                try:
                    rows_by_client[client] = self._read_client(api, path, request.exports)
                    failures = 0
                except Unusable as unusable:
                    passed_over[client] = str(unusable)
                except Refusal as refusal:
                    if refusal.status not in (403, 404):
                        failures += 1
                    if refusal.status == 401 or failures == FAILURES_IN_A_ROW:
                        raise
                    passed_over[client] = str(refusal)
                    if refusal.status == 404:
                        unknown.add(client)

        tables = {}
        silent_on: dict[str, dict[str, Collection[str]]] = {}
        for export in request.exports:
            tables[export] = self._build_table(export, rows_by_client)
            silent_on[export] = {client: rows.silent_on.get(export, ()) for client, rows in rows_by_client.items()}
        as_of = {client: rows.as_of for client, rows in rows_by_client.items() if rows.as_of}
        return TableResult(tables, passed_over, unknown, silent_on, as_of)

    def test(self, rules: Rulebook) -> str:
        with closing(Api(self._base, self._access, self.read_secret())) as api:
            listed, next_cursor = api.get(list[dict[str, Any]], "/customers", limit=100)
        count = str(len(listed))
        if next_cursor:
            count = f"more than {count}"
        return f"The {self.options['api']} API lists {count} customers."

    def _build_table(self, export: str, rows_by_client: dict[str, ClientRows]) -> ExportTable:
        """Put all clients' rows of one export into a table, in an order that does not depend on the server's."""
        columns = tuple(self.exports()[export])
        rows: list[ExportRow] = []
        for client, client_rows in rows_by_client.items():
            for cells in sorted(client_rows.rows.get(export, ()), key=str):
                rows.append(ExportRow(len(rows) + 1, _complete(cells, columns, client)))
            for cells in sorted(client_rows.fillers.get(export, ()), key=str):
                rows.append(Filler(len(rows) + 1, _complete(cells, columns, client)))
        return ExportTable(columns, rows, terminated=True)


def _complete(cells: Cells, columns: Collection[str], client: str) -> Cells:
    """Return the cells trimmed, with the client's id, and with a blank for each column that they lack."""
    complete: Cells = dict.fromkeys(columns, "")
    for column, cell in cells.items():
        if isinstance(cell, str):
            cell = trim(cell)
        complete[column] = cell
    complete["client_id"] = client
    return complete
