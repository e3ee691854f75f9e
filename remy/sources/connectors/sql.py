"""Reads views in the bank's PostgreSQL warehouse, each of which stands in for an export.

The session is read-only and has time-outs. No error quotes a password or a cell.
"""

import math
import ssl
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, unquote

from django.conf import settings

from policies.rulebook import Rulebook
from remy.sources.connectors.interface import CoreSource, TableRequest, TableResult
from remy.sources.core.column_headings import names_by_key
from remy.sources.core.date_cells import day_of
from remy.sources.core.expected_columns import layout_of
from remy.sources.core.export_table import ExportRow, ExportTable
from remy.sources.core.text_cells import Cell, key_of, trim
from remy.sources.http import is_loopback
from remy.sources.retries import TryAgain, retry
from remy.sources.run_report import Outage

if TYPE_CHECKING:
    from psycopg import Connection

MAX_ROWS = 1_000_000  # of one view

# The server's own messages may quote a cell, so only their codes are used.
CAUSES_BY_SQLSTATE = {
    "25006": "a view tries to write, which Remy does not allow",
    "42501": "the user may not read a view",
    "42P01": "a view does not exist",
    "57014": "the database did not answer in time",
}
# A failure to connect has no code, so it is known by some of its words. None of these is tried again.
CAUSES_BY_WORDS = {
    "authentication failed": "the database refused the user or the password",
    "pg_hba.conf": "the database does not admit this user from here",
    "certificate": "the database has a certificate that cannot be verified",
    "does not support SSL": "the database offers no TLS, which only loopback may go without",
    "does not exist": "the database or the user does not exist",
    "timeout expired": "the database did not answer in time",
}


class SqlView(CoreSource):
    """One or more views in one database."""

    title = "SQL view"
    example = "postgresql://remy@warehouse.bank.example/dwh?view=crm.remy_clients&export=clients"
    settings = ("view", "export", "sslrootcert")

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        self._parameters = connection_parameters(self.address, self.options.get("sslrootcert"))
        self._views = _views_by_export(self.options)

    def exports(self) -> Mapping[str, Collection[str]]:
        return dict.fromkeys(self._views, ())

    def read_tables(self, request: TableRequest) -> TableResult:
        tables = {}
        with _read_only_session(self._parameters, self.read_secret()) as database:
            for export in request.exports:
                tables[export] = self._read_view(database, export, request)
        return TableResult(tables)

    def test(self, rules: Rulebook) -> str:
        unknown = self._views.keys() - rules.exports.exports.keys()
        if unknown:
            raise Outage(f"core-exports.md names no export “{min(unknown)}”; say which is meant with &export=")
        result = self.read_tables(TableRequest(self._views, rules))
        counts = []
        for export, table in result.tables.items():
            counts.append(f"{len(table.rows)} rows of {export} in {len(table.columns)} columns")
        return f"Read {', '.join(counts)}."

    def _read_view(self, database: "Connection[Any]", export: str, request: TableRequest) -> ExportTable:
        """Select the columns that Remy knows from the view of an export."""
        from psycopg.sql import SQL, Identifier, Literal

        view = Identifier(*self._views[export].split("."))
        description = database.execute(SQL("SELECT * FROM {} LIMIT 0").format(view)).description
        view_columns = [column.name for column in description or ()]
        headers = _match_columns(view_columns, export, request.rules)

        selected = SQL(", ").join(map(Identifier, headers.values()))
        statement = SQL("SELECT {} FROM {}").format(selected, view)
        if request.clients is not None:
            ids = Literal(list(request.clients))
            statement += SQL(" WHERE {}::text = ANY({})").format(Identifier(headers["client_id"]), ids)
        statement += SQL(" LIMIT {}").format(MAX_ROWS + 1)
        records = database.execute(statement).fetchall()
        if len(records) > MAX_ROWS:
            raise Outage(f"the view of {export} has more than {MAX_ROWS:,} rows")

        lines = [list(map(_to_cell, record)) for record in records]
        lines.sort(key=str)  # A view has no order, and another one must not look like a change.
        rows = []
        for number, line in enumerate(lines, 1):
            rows.append(ExportRow(number, dict(zip(headers, line, strict=True))))
        return ExportTable(tuple(headers), rows, terminated=True)


def _views_by_export(options: Mapping[str, str]) -> dict[str, str]:
    """Return the views that the address names. Without `export=`, each stands in for the export of its own name."""
    views = [view.strip() for view in options.get("view", "").split(",")]
    if not all(map(_is_view_name, views)):
        raise Outage("the address must name its views, as in ?view=schema.clients,schema.documents")
    if options.get("export"):
        exports = options["export"].split(",")
    else:
        exports = [view.rpartition(".")[2] for view in views]
    exports = [export.strip().lower() for export in exports]
    if len(exports) != len(views) or len(set(exports)) != len(exports):
        raise Outage("the address must name one export for each view, and none twice")
    return dict(zip(exports, views, strict=True))


def _is_view_name(text: str) -> bool:
    """Return whether the text is a name, or a schema and a name."""
    names = text.split(".")
    return len(names) <= 2 and all(names) and text.isprintable()


def _match_columns(view_columns: list[str], export: str, rules: Rulebook) -> dict[str, str]:
    """Return the view's name for each of Remy's columns that it has. Raise Outage if it lacks a required one."""
    columns, required = layout_of(export, rules)
    name_by_key = names_by_key(columns)
    headers: dict[str, str] = {}
    for header in view_columns:
        column = name_by_key.get(key_of(header))
        if not column:
            continue
        if column in headers:
            raise Outage(f"the view of {export} has more than one column for “{column}”")
        headers[column] = header

    needed = set(required)
    if "advisor" in headers:  # then it is the client master
        needed.add("name")
    missing = needed - headers.keys()
    if missing:
        raise Outage(f"the view of {export} lacks the column “{min(missing)}”")
    return headers


def _to_cell(value: object) -> Cell:
    """Turn a database value into the cell that an export would have."""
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
            return ", ".join(str(_to_cell(element)) for element in value)
        case _:
            return trim(str(value))


def connection_parameters(address: SplitResult, root_certificate: str | None) -> dict[str, Any]:
    """Return psycopg's parameters for an address. Any host but this machine must show a valid certificate."""
    host = unquote(address.hostname or "")
    database = unquote(address.path[1:])
    user = unquote(address.username or "")
    is_one_host = bool(host) and "," not in host
    if address.scheme not in ("postgresql", "postgres") or not (is_one_host and database and user):
        raise Outage("the address must start like postgresql://user@host/database")
    parameters = {"host": host, "port": address.port or 5432, "dbname": database, "user": user}
    is_local = is_loopback(host) or host.startswith("/")  # a path is the folder of a socket
    if root_certificate or not is_local:
        trusted = root_certificate or ssl.get_default_verify_paths().cafile or "system"
        parameters |= {"sslmode": "verify-full", "sslrootcert": trusted, "gssencmode": "disable"}
    return parameters


@contextmanager
def _read_only_session(parameters: dict[str, Any], password: str) -> Iterator["Connection[Any]"]:
    """Yield a connection that sees one snapshot for all that is read in it. It is never committed."""
    try:
        import psycopg
    except ImportError:
        raise Outage("reading a view needs psycopg; install Remy with its extra, as remy[postgres]") from None
    try:
        database = retry(lambda: _connect(parameters, password))
        with closing(database):
            database.read_only = True
            database.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            milliseconds = math.ceil(settings.REMY_TIMEOUT * 1000)
            database.execute("SELECT set_config('statement_timeout', %s, true)", [str(milliseconds)])
            yield database
    except psycopg.Error as error:
        if error.sqlstate in CAUSES_BY_SQLSTATE:
            raise Outage(CAUSES_BY_SQLSTATE[error.sqlstate]) from None
        detail = f"SQLSTATE {error.sqlstate}" if error.sqlstate else type(error).__name__
        raise Outage(f"the database could not be read ({detail})") from None


def _connect(parameters: dict[str, Any], password: str) -> "Connection[Any]":
    """Make one attempt to connect."""
    import psycopg

    seconds = math.ceil(settings.REMY_TIMEOUT)
    try:
        return psycopg.connect(
            password=password,
            application_name="remy",
            client_encoding="utf8",
            connect_timeout=seconds,
            keepalives_idle=seconds,
            tcp_user_timeout=seconds * 1000,
            **parameters,
        )
    except psycopg.OperationalError as error:
        for words, cause in CAUSES_BY_WORDS.items():
            if words in str(error):
                raise Outage(cause) from None
        raise TryAgain(Outage("the database cannot be reached")) from None
