"""Adds a live source, and tries one out."""

from contextlib import closing

from django.contrib.auth.models import User

from memory.access import ADVISOR, Refused, advisors, roles_of
from policies.loading import rulebook
from remy.accounts.roles import mailbox_of
from remy.configuration.versions import COMMAND_LINE, versioned
from remy.models import Connection
from remy.sources.connectors.interface import CoreSource, ItemSource
from remy.sources.connectors.kinds import CORE_KINDS
from remy.sources.status import Outage


def connect(kind: str, url: str, advisor: User | None, secret_env: str) -> Connection:
    """Add a live source, or raise ValidationError. Adding the same one again only changes its variable."""
    if advisor and ADVISOR not in roles_of(advisor):
        raise Refused(f"{advisor} is not an advisor.")
    if kind in CORE_KINDS:
        advisor = None
    connection = Connection.objects.filter(kind=kind, url=url, advisor=advisor).first()
    if not connection:
        connection = Connection(kind=kind, url=url, advisor=advisor)
    connection.secret_env = secret_env
    connection.full_clean()
    with versioned(connection, by=COMMAND_LINE):
        connection.save()
    return connection


def try_out(connection: Connection) -> tuple[bool, str]:
    """Return whether the source works, and a sentence on what it reached. The words name no client."""
    try:
        with closing(connection.open()) as source:
            if isinstance(source, CoreSource):
                return True, source.test(rulebook())
            assert isinstance(source, ItemSource)
            advisor = connection.advisor or advisors().order_by("pk").first()
            if not advisor:
                raise Outage("there is no advisor yet whose mailbox could be tried")
            return True, source.test(mailbox_of(advisor))
    except Outage as outage:
        return False, f"It does not work: {outage}."
