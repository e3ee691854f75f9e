"""Sends requests to Graph, follows its pages and deltas, and backs off when it throttles. It can only send GET."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from memory.text.digests_and_ids import digest
from remy.sources.connectors.graph.sign_in import AccessToken
from remy.sources.files.file import FILE_SIZE, Unreadable
from remy.sources.http import Refusal, Service, read_whole
from remy.sources.retries import LONGEST_WAIT
from remy.sources.run_report import Outage

if TYPE_CHECKING:
    from httpx2 import Response

T = TypeVar("T")
BATCH_SIZE = 50  # entities in one answer
# These count per request, and the services that do not know one ignore it.
PREFER = f'IdType="ImmutableId", odata.maxpagesize={BATCH_SIZE}, outlook.body-content-type="text"'
# The error codes for content that asking again would not bring either.
NEVER_SERVED = {"errormimecontentconversionfailed", "malwaredetected"}


class Shape(BaseModel):
    """An object in Graph's JSON, whose keys are in camel case."""

    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Entity(Shape):
    """An object with an id. A change may bring little else, so the other fields of most entities are optional."""

    id: str
    removed: object = Field(None, alias="@removed")

    @property
    def is_removed(self) -> bool:
        return self.removed is not None

    @property
    def key(self) -> str:
        """Return a digest of the id that is short enough for a cursor to hold thousands."""
        return digest(self.id)[:16]


E = TypeVar("E", bound=Entity)


class Listing(Shape, Generic[E]):
    """One part of a list, with the link to the next part or, at the end of a delta, to later changes."""

    value: list[E]
    next_link: str | None = Field(None, alias="@odata.nextLink")
    delta_link: str | None = Field(None, alias="@odata.deltaLink")


class Throttled(Outage):
    """Graph wants no requests for a while. It is no Refusal, so that it does not pass for the failure of one item."""

    def __init__(self) -> None:
        super().__init__("Microsoft Graph answered 429, and asks Remy to wait")


@dataclass(frozen=True)
class Changes(Generic[E]):
    """One part of a delta: some entities that have changed."""

    entities: list[E]
    link: str  # from which to go on, in this run or the next
    is_last: bool


class GraphClient:
    """Reads entities, lists, deltas and content from Graph. The token goes to Graph's own host alone."""

    def __init__(self, base: str, token: AccessToken) -> None:
        self._base = base
        self._token = token
        self._origin = "/".join(base.lower().split("/")[:3])  # the scheme and the host
        self._throttled_until = 0.0

    @cached_property
    def _service(self) -> Service:
        return Service("Microsoft Graph")

    def close(self) -> None:
        if "_service" in vars(self):  # it is made at its first use
            self._service.close()

    def url(self, path: str, **options: object) -> str:
        """Return the address of a path with OData's options, which are named here without their $."""
        if not options:
            return self._base + path
        odata = {f"${name}": value for name, value in options.items()}
        return f"{self._base}{path}?{urlencode(odata, safe='$,', quote_via=quote)}"

    def get(self, shape: type[T], url: str) -> T:
        """Fetch one JSON object."""
        response = self._receive(read_whole, url)
        return self._service.parse(shape, response)

    def get_or_none(self, shape: type[T], url: str) -> T | None:
        """Fetch one JSON object, or return None if it does not exist."""
        with unless_gone():
            return self.get(shape, url)
        return None

    def listings(self, shape: type[E], url: str) -> Iterator[Listing[E]]:
        """Yield each part of a list, following Graph's links."""
        followed = set()
        link: str | None = url
        while link:
            if link in followed:
                raise Outage("Microsoft Graph gave pages that go round in a circle")
            followed.add(link)
            listing = self.get(Listing[shape], link)  # type: ignore[valid-type]
            yield listing
            link = listing.next_link

    def list_all(self, shape: type[E], url: str) -> Iterator[E]:
        """Yield each entity of a list."""
        for listing in self.listings(shape, url):
            yield from listing.value

    def changes(self, shape: type[E], start: str, link: str | None = None) -> Iterator[Changes[E]]:
        """Yield what has changed since the link was given, or without one, everything from `start`.

        When Graph has forgotten a link, the delta starts again in full, but only once.
        """
        if not link or not self._is_at_graph(link):
            link = start
        try:
            yield from self._follow_delta(shape, link)
        except Refusal as refusal:
            is_forgotten = refusal.status == 410 or "syncstatenotfound" in error_codes(refusal)
            if not is_forgotten:
                raise
            location = refusal.response.headers.get("Location", "")
            if self._is_at_graph(location):
                start = location
            yield from self._follow_delta(shape, start)

    def download(self, url: str, accept: str = "*/*") -> bytes:
        """Fetch a mail, file or transcript. Raise Unreadable for what asking again would not bring either."""
        try:
            return self._receive(_read_within_limit, url, accept)
        except Refusal as refusal:
            if error_codes(refusal) & NEVER_SERVED:
                raise Unreadable("Microsoft does not hand out its content") from None
            redirect = refusal.response.next_request
            if not redirect:
                raise
        with self._service.download(str(redirect.url)) as response:  # another host, which gets no token
            return _read_within_limit(response)

    def _follow_delta(self, shape: type[E], url: str) -> Iterator[Changes[E]]:
        for listing in self.listings(shape, url):
            link = listing.next_link or listing.delta_link
            if not link:
                raise Outage("Microsoft Graph ended a round without a link to the next")
            yield Changes(listing.value, link, is_last=not listing.next_link)

    def _is_at_graph(self, link: str) -> bool:
        return link.lower().startswith((f"{self._origin}/", f"{self._origin}:443/"))

    def _receive(self, read_body: Callable[["Response"], T], url: str, accept: str = "application/json") -> T:
        """Send a GET, and read its body. If the token is refused, try once more with a new one."""
        if not self._is_at_graph(url):
            raise Outage("Microsoft Graph gave a link to another host, which Remy does not follow")
        try:
            return self._send(read_body, url, accept)
        except Refusal as refusal:
            if refusal.status != 401:
                raise
        self._token.discard()
        return self._send(read_body, url, accept)

    def _send(self, read_body: Callable[["Response"], T], url: str, accept: str) -> T:
        """Send a GET, unless Graph has asked for a pause. Even the requests that it refuses count against its limit."""
        if time.monotonic() < self._throttled_until:
            raise Throttled
        headers = {"Accept": accept, "Prefer": PREFER} | self._token.header()
        try:
            return self._service.receive(read_body, "GET", url, headers=headers)
        except Refusal as refusal:
            if refusal.status != 429:
                raise
            self._throttled_until = time.monotonic() + (refusal.wait or LONGEST_WAIT)
            raise Throttled from None


def quote_segment(name: str) -> str:
    """Return an id or an email address as one segment of a path."""
    return quote(name, safe="@")


def quote_literal(text: str) -> str:
    """Return a text as a string in an OData filter."""
    escaped = text.replace("'", "''")
    return f"'{escaped}'"


@contextmanager
def unless_gone() -> Iterator[None]:
    """Leave the block quietly on a 404. Anything can be deleted between being listed and being fetched."""
    try:
        yield
    except Refusal as refusal:
        if refusal.status != 404:
            raise


def error_codes(refusal: Refusal) -> set[str]:
    """Return the error's code and those within it, in lower case."""
    try:
        error = refusal.response.json()["error"]
    except (ValueError, KeyError, TypeError):
        return set()
    codes = set()
    while isinstance(error, dict):
        codes.add(str(error.get("code")).lower())
        error = error.get("innerError") or error.get("innererror")
    return codes


def _read_within_limit(response: "Response") -> bytes:
    """Read a body, and raise Unreadable as soon as it is larger than a file may be."""
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        FILE_SIZE.check(len(data))
    return bytes(data)
