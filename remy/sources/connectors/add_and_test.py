"""Adds a live source, and tries one out."""

from contextlib import closing

from django.contrib.auth.models import User

from memory.access import ADVISOR, Refused, advisors, roles_of
from policies.loading import rulebook
from remy.accounts.users import mailbox_of
from remy.configuration.versions import COMMAND_LINE, Author, versioned
from remy.models import Connection, SourceState
from remy.sources.connectors.interface import CoreSource, ItemSource
from remy.sources.connectors.kinds import CORE_KINDS
from remy.sources.connectors.saved_secrets import forget_secret
from remy.sources.run_report import Outage


def connect(kind: str, url: str, advisor: User | None, secret_env: str) -> Connection:
    """Add a live source, or raise ValidationError. Adding the same one again only updates it."""
    if advisor and ADVISOR not in roles_of(advisor):
        raise Refused(f"{advisor} is not an advisor.")
    if kind in CORE_KINDS:
        advisor = None
    connection = Connection(kind=kind, url=url, advisor=advisor, secret_env=secret_env)
    connection.full_clean()
    twin = connection.twin()
    if twin and twin.advisor != connection.advisor:
        raise Refused(f"Remy reads this source already, as {twin}. Remove that one first.")
    if twin:
        connection.pk = twin.pk
        connection.paused = twin.paused
    with versioned(connection, by=COMMAND_LINE):
        connection.save()
    if twin and twin.secret_env != secret_env:
        forget_secret(twin.secret_env)
    return connection


def disconnect(connection: Connection, *, by: Author) -> None:
    """Remove a live source, with any secret that was saved for it. What was read from it stays."""
    with versioned(connection, by=by):
        connection.delete()
    forget_secret(connection.secret_env)


def try_out(connection: Connection) -> tuple[bool, str]:
    """Return whether the source works, and a sentence on what it reached. The words name no client."""
    try:
        reached = _test(connection)
    except Outage as outage:
        connection.note_state(str(outage), part=SourceState.TEST)
        return False, f"It does not work: {outage}."
    connection.note_state(part=SourceState.TEST)
    return True, reached


def _test(connection: Connection) -> str:
    with closing(connection.open()) as source:
        if isinstance(source, CoreSource):
            return source.test(rulebook())
        assert isinstance(source, ItemSource)
        advisor = connection.advisor or advisors().order_by("pk").first()
        if not advisor:
            raise Outage("there is no advisor yet whose mailbox could be tried")
        return source.test(mailbox_of(advisor))
