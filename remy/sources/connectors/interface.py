"""What a live source is given, and what it hands back."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, ClassVar, Literal
from urllib.parse import SplitResult, parse_qsl, urlsplit

from memory.facts.items import Item, Unread
from policies.rulebook import Rulebook
from remy.sources.core.tables import Table
from remy.sources.status import Outage

Cursor = dict[str, Any]  # JSON, with ids and digests alone: no name of a folder, file or person


class Source:
    """Making one calls nobody. It raises Outage for an address that cannot work."""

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
        self.options, self._secret_env = dict(parse_qsl(self.address.query)), secret_env
        if self.options.keys() - set(self.settings):
            raise Outage(f"the address can only have these settings: {', '.join(self.settings) or 'none'}")

    @property
    def secret(self) -> str:
        if not (secret := os.environ.get(self._secret_env)):
            raise Outage(f"the variable {self._secret_env} is not set")
        return secret

    def close(self) -> None:
        pass


@dataclass(frozen=True)
class Page:
    """Some items. Its cursor is saved once they, and all before them, are stored."""

    found: Collection[Item | Unread] = ()
    cursor: Cursor | None = None  # the whole state of the part, or None if it cannot move yet
    covers_from: datetime | None = None  # of a calendar: the page has every event from then on
    problems: Collection[str] = ()  # of what was passed over, as sentences


@dataclass(frozen=True)
class Round:
    address: str  # the advisor's email address
    cursor: Cursor  # empty at first
    since: date  # how far back a first round goes
    now: datetime


@dataclass(frozen=True)
class Wanted:
    """One item whose original is to be read again."""

    address: str  # the advisor's email address
    kind: str
    ref: str  # as a fact's source has it
    day: date
    now: datetime
    place: str = ""  # where it was last seen; without one, it is searched for

    @property
    def message_id(self) -> str:
        """Return the Message-ID of the mail, or of the mail that it is attached to, if it has one."""
        found = re.match(r"<[!-~]+?>", self.ref)
        return found[0] if found else ""

    @property
    def may_be_in_a_mail(self) -> bool:
        """An invitation brings an event, and a mail without an id leaves only a file's name."""
        return self.kind in ("email", "document", "calendar")


@dataclass(frozen=True)
class Part:
    """Each has a cursor of its own, and its outage stops no other."""

    reads: Literal["mail", "calendar", "teams", "documents"]
    fetch: Callable[[Round], Iterator[Page]]  # raises Outage
    find: Callable[[Wanted], Iterator[Item | Unread]]  # what may be the item, the likeliest first; raises Outage


class ItemSource(Source):
    """Mail, meetings and documents."""

    is_personal: ClassVar[bool] = True  # else one connection can serve every advisor

    def parts(self) -> Mapping[str, Part]:
        raise NotImplementedError

    def test(self, address: str) -> str:
        """A sentence on what it reached, without any name of a folder or file. Raises Outage."""
        raise NotImplementedError


@dataclass(frozen=True)
class Query:
    exports: Collection[str]  # the ones that are wanted
    rules: Rulebook
    clients: Collection[str] | None = None  # if not None, a source asks for these alone
    # What a source has to add about single clients:
    passed_over: dict[str, str] = field(default_factory=dict)  # with the cause; their values stay
    unknown: set[str] = field(default_factory=set)  # those of them whom it does not have
    # By export and client, the columns that it leaves to other sources.
    silent_on: dict[str, dict[str, Collection[str]]] = field(default_factory=lambda: defaultdict(dict))
    as_of: dict[str, date] = field(default_factory=dict)  # unless it is today


class CoreSource(Source):
    """Rows of a core system, in the columns of the export that they stand in for."""

    is_per_client: ClassVar[bool] = False  # then it is asked about the clients that the client master names

    def exports(self) -> Mapping[str, Collection[str]]:
        """Each with its columns, if they are known without asking."""
        raise NotImplementedError

    def tables(self, query: Query) -> Mapping[str, Table]:
        """Raises Outage rather than bring a part of a table."""
        raise NotImplementedError

    def test(self, rules: Rulebook) -> str:
        """A sentence with counts alone. Raises Outage."""
        raise NotImplementedError
