"""One of the OpenWealth APIs. A client's id in Remy is the customer's id there."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from typing import Any
from urllib.parse import quote

from policies.rulebook import Rulebook
from remy.sources.connectors.interface import CoreSource, TableRequest, TableResult
from remy.sources.connectors.openwealth import custody, customers
from remy.sources.connectors.openwealth.api import Answer, Api, Unusable
from remy.sources.core.cells import trim
from remy.sources.core.feeds import Filler
from remy.sources.core.tables import Row, Table
from remy.sources.http import Refusal, require_tls
from remy.sources.status import Outage

APIS = {"custody": (custody.COLUMNS, custody.read), "customers": (customers.COLUMNS, customers.read)}
FAILURES_IN_A_ROW = 5  # then it is the server's trouble, and not a client's


class OpenWealth(CoreSource):
    title = "OpenWealth"
    example = "https://api.bank.example/custody/v3?api=custody"
    settings = ("api",)
    is_per_client = True

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        require_tls(url)
        if self.options.get("api") not in APIS:
            raise Outage("the address must end in ?api=custody or ?api=customers")
        self._columns, self._read = APIS[self.options["api"]]
        self._base = self.address._replace(query="", fragment="").geturl().rstrip("/")

    def exports(self) -> Mapping[str, Collection[str]]:
        return {name: ("client_id", *columns) for name, columns in self._columns.items()}

    def read_tables(self, query: TableRequest) -> TableResult:
        tables = {name: Table(tuple(self.exports()[name]), [], terminated=True) for name in query.exports}
        result = TableResult(tables, silent_on={name: {} for name in tables})
        for client, answer in self._answers(query, result):
            if answer.as_of:
                result.as_of[client] = answer.as_of
            for name, table in tables.items():
                result.silent_on[name][client] = answer.silent_on.get(name, ())
                for kind, found in ((Row, answer.rows), (Filler, answer.fillers)):
                    for cells in sorted(found.get(name, ()), key=str):
                        clean = {key: trim(cell) if isinstance(cell, str) else cell for key, cell in cells.items()}
                        blank = dict.fromkeys(table.columns, "")
                        table.rows.append(kind(len(table.rows) + 1, {**blank, **clean, "client_id": client}))
        return result

    def test(self, rules: Rulebook) -> str:
        with closing(Api(self._base, self.read_secret())) as api:
            found, more = api.page(list[dict[str, Any]], "/customers", limit=100)
        return f"The {self.options['api']} API lists {'more than ' * bool(more)}{len(found)} customers."

    def _answers(self, query: TableRequest, result: TableResult) -> Iterator[tuple[str, Answer]]:
        failures = 0
        with closing(Api(self._base, self.read_secret())) as api:
            for client in query.clients or ():
                try:
                    yield client, self._read(api, f"/customers/{quote(client, safe='')}", query.exports)
                    failures = 0
                except Unusable as unusable:
                    result.passed_over[client] = str(unusable)
                except Refusal as refusal:
                    failures += refusal.status not in (403, 404)
                    if refusal.status == 401 or failures == FAILURES_IN_A_ROW:
                        raise
                    result.passed_over[client] = str(refusal)
                    result.unknown.update([client] if refusal.status == 404 else [])
