"""A read-only PostgreSQL session: time-outs, bounded retries, and causes that quote neither password nor data."""

import math
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, unquote

from django.conf import settings

from remy.sources.http import ATTEMPTS, is_loopback
from remy.sources.status import Outage

if TYPE_CHECKING:
    from psycopg import Connection

# The server's own messages may quote a cell, so only their codes are used.
CAUSES = {
    "25006": "a view tries to write, which Remy does not allow",
    "42501": "the user may not read a view",
    "42P01": "a view does not exist",
    "57014": "the database did not answer in time",
}
# A failure to connect has no code.
REFUSALS = {
    "authentication failed": "the database refused the user or the password",
    "pg_hba.conf": "the database does not admit this user from here",
    "certificate": "the database has a certificate that cannot be verified",
    "does not support SSL": "the database offers no TLS, which only loopback may go without",
    "does not exist": "the database or the user does not exist",
    "timeout expired": "the database did not answer in time",
}


def parameters_of(address: SplitResult, authority: str | None) -> dict[str, Any]:
    host, database = unquote(address.hostname or ""), unquote(address.path[1:])
    if address.scheme not in ("postgresql", "postgres") or not (host and database and address.username) or "," in host:
        raise Outage("the address must start like postgresql://user@host/database")
    parameters = {"host": host, "port": address.port or 5432, "dbname": database, "user": unquote(address.username)}
    if authority or not (is_loopback(host) or host.startswith("/")):
        trusted = authority or ssl.get_default_verify_paths().cafile or "system"
        parameters |= {"sslmode": "verify-full", "sslrootcert": trusted, "gssencmode": "disable"}
    return parameters


@contextmanager
def read_only(parameters: dict[str, Any], password: str) -> Iterator["Connection[Any]"]:
    """One snapshot for all that is read in it. It is never committed."""
    try:
        import psycopg
    except ImportError:
        raise Outage("reading a view needs psycopg; install Remy with its extra, as remy[postgres]") from None
    try:
        with closing(_connect(parameters, password)) as database:
            database.read_only, database.isolation_level = True, psycopg.IsolationLevel.REPEATABLE_READ
            milliseconds = math.ceil(settings.REMY_TIMEOUT * 1000)
            database.execute("SELECT set_config('statement_timeout', %s, true)", [str(milliseconds)])
            yield database
    except psycopg.Error as error:
        unknown = f"SQLSTATE {error.sqlstate}" if error.sqlstate else type(error).__name__
        raise Outage(CAUSES.get(error.sqlstate or "", f"the database could not be read ({unknown})")) from None


def _connect(parameters: dict[str, Any], password: str) -> "Connection[Any]":
    import psycopg

    seconds = math.ceil(settings.REMY_TIMEOUT)
    limits = {"connect_timeout": seconds, "keepalives_idle": seconds, "tcp_user_timeout": seconds * 1000}
    parameters = parameters | limits | {"application_name": "remy", "client_encoding": "utf8"}
    for attempt in range(ATTEMPTS):
        time.sleep(attempt and settings.REMY_BACKOFF * 2 ** (attempt - 1))
        try:
            return psycopg.connect(password=password, **parameters)
        except psycopg.OperationalError as error:
            if cause := next((cause for words, cause in REFUSALS.items() if words in str(error)), None):
                raise Outage(cause) from None
    raise Outage("the database cannot be reached")
