"""Defines what a live source is asked, and what it returns.

An `ItemSource` brings mail, meetings and documents. A `CoreSource` brings the rows of a core system.
"""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, ClassVar, Literal
from urllib.parse import SplitResult, parse_qsl, urlsplit

from memory.facts.items import Item, Unread
from policies.rulebook import Rulebook
from remy.sources.connectors.saved_secrets import is_saved, saved_secret
from remy.sources.core.export_table import ExportTable
from remy.sources.run_report import Outage

# How far a part has been read. It is stored as JSON, and holds only ids and digests: no name of a folder, file or
# person.
Cursor = dict[str, Any]

# Printable ASCII between angle brackets, such as <1234@mail.example>.
MESSAGE_ID = re.compile(r"<[!-~]+?>")


class LiveSource:
    """A live source at an address.

    Making one opens no connection. It raises Outage for an address that cannot work.
    """

    title: ClassVar[str]
    example: ClassVar[str]  # an address
    settings: ClassVar[Collection[str]] = ()  # that the address may have after its question mark

    def __init__(self, url: str, secret_env: str) -> None:
        try:
            self.address: SplitResult = urlsplit(url)
            self.address.port  # noqa: B018  (which raises for a bad one)
        except ValueError:
            raise Outage("the address is not a URL") from None
        if self.address.password:
            raise Outage("the address must not hold a password; name the variable that does")
        self._secret_env = secret_env
        self.options = dict(parse_qsl(self.address.query))
        if self.options.keys() - set(self.settings):
            allowed = ", ".join(self.settings) or "none"
            raise Outage(f"the address can only have these settings: {allowed}")

    def read_secret(self) -> str:
        """Return the password or token that was saved, or else that of its variable. Raise Outage without one."""
        if is_saved(self._secret_env):
            secret = saved_secret(self._secret_env)
            if not secret:
                raise Outage("its secret is not on this machine, as after a restore; an admin can enter it again")
            return secret
        secret = os.environ.get(self._secret_env, "")
        if not secret:
            raise Outage(f"the variable {self._secret_env} is not set")
        return secret

    def close(self) -> None:
        """Close any connection that the source has opened."""


@dataclass(frozen=True)
class FetchedBatch:
    """Some fetched items. Its cursor is saved once they, and all before them, are stored."""

    found: Collection[Item | Unread] = ()
    cursor: Cursor | None = None  # the whole state of the part, or None if it cannot move yet
    covers_from: datetime | None = None  # of a calendar: the batch has every event from then on
    problems: Collection[str] = ()  # sentences on what was passed over
    notes: Collection[str] = ()  # and on what can never be read, which leaves the run complete


@dataclass(frozen=True)
class FetchRequest:
    """Asks a part for an advisor's items that are newer than the cursor."""

    address: str  # the advisor's email address
    cursor: Cursor  # empty at first; a source does not change it
    since: date  # how far back the first fetch goes
    now: datetime


@dataclass(frozen=True)
class Wanted:
    """Describes one item whose original is to be read again."""

    address: str  # the advisor's email address
    kind: str
    ref: str  # as a fact's source has it
    day: date
    now: datetime
    place: str = ""  # where it was last seen; without one, it is searched for

    @property
    def message_id(self) -> str:
        """Return the Message-ID of the mail, or of the mail that it is attached to, if it has one."""
        match = MESSAGE_ID.match(self.ref)
        if not match:
            return ""
        return match[0]

    @property
    def may_be_in_a_mail(self) -> bool:
        """Return whether a mailbox could hold the item.

        An invitation brings an event, and a mail without an id leaves only a file's name.
        """
        return self.kind in ("email", "document", "calendar")


@dataclass(frozen=True)
class SourcePart:
    """One stream of a source's items, such as its mail. It has its own cursor, and its outage stops no other."""

    reads: Literal["mail", "calendar", "teams", "documents"]
    fetch: Callable[[FetchRequest], Iterator[FetchedBatch]]  # raises Outage
    find: Callable[[Wanted], Iterator[Item | Unread]]  # what may be the item, the likeliest first; raises Outage


class ItemSource(LiveSource):
    """A source of mail, meetings and documents."""

    is_personal: ClassVar[bool] = True  # else one connection can serve every advisor

    def parts(self) -> Mapping[str, SourcePart]:
        """Return the parts that are to be read, by name."""
        raise NotImplementedError

    def test(self, address: str) -> str:
        """Try the source and say what it reached, naming no folder or file. Raise Outage if it does not work."""
        raise NotImplementedError


@dataclass(frozen=True)
class TableRequest:
    """Asks a core source for the tables that stand in for some exports."""

    exports: Collection[str]
    rules: Rulebook
    clients: Collection[str] | None = None  # if not None, a source asks for these alone


@dataclass(frozen=True)
class TableResult:
    """Holds a core source's tables, and what it has to add about single clients."""

    tables: Mapping[str, ExportTable]  # by export
    passed_over: dict[str, str] = field(default_factory=dict)  # the cause, by client; their values stay
    unknown: set[str] = field(default_factory=set)  # those of them whom the source does not have
    # By export and client, the columns that the source leaves to other sources.
    silent_on: dict[str, dict[str, Collection[str]]] = field(default_factory=dict)
    as_of: dict[str, date] = field(default_factory=dict)  # the day of a client's values, unless it is today


class CoreSource(LiveSource):
    """A source of a core system's rows, in the columns of the export that they stand in for."""

    is_per_client: ClassVar[bool] = False  # then it is asked about the clients that the client master names

    def exports(self) -> Mapping[str, Collection[str]]:
        """Return the exports that it stands in for, each with its columns if they are known without asking."""
        raise NotImplementedError

    def read_tables(self, request: TableRequest) -> TableResult:
        """Read the tables that are asked for. Raise Outage rather than bring a part of a table."""
        raise NotImplementedError

    def test(self, rules: Rulebook) -> str:
        """Try the source and say what it reached, in counts alone. Raise Outage if it does not work."""
        raise NotImplementedError
