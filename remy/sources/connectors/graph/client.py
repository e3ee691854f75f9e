"""Requests to Graph. There is no way to send anything but GET."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote, urlencode

from remy.sources.connectors.graph.shapes import E, Listing
from remy.sources.connectors.graph.token import Token
from remy.sources.files import limits
from remy.sources.http import Refusal, Service
from remy.sources.status import Outage

if TYPE_CHECKING:
    from httpx2 import Response

T = TypeVar("T")
PAGE = 50
# These count per request, and the services that do not know one ignore it.
PREFER = f'IdType="ImmutableId", odata.maxpagesize={PAGE}, outlook.body-content-type="text"'
NEVER_SERVED = {"errormimecontentconversionfailed", "malwaredetected"}


class Client:
    def __init__(self, base: str, token: Token) -> None:
        self._base, self._token = base, token
        self._origin = "/".join(base.lower().split("/")[:3])

    @cached_property
    def _service(self) -> Service:
        return Service("Microsoft Graph")

    def close(self) -> None:
        if "_service" in vars(self):
            self._service.close()

    def url(self, path: str, **options: object) -> str:
        """With OData's options, named without their $."""
        query = urlencode({f"${name}": value for name, value in options.items()}, safe="$,", quote_via=quote)
        return f"{self._base}{path}?{query}".removesuffix("?")

    def owns(self, link: str) -> bool:
        return link.lower().startswith((f"{self._origin}/", f"{self._origin}:443/"))

    def get(self, shape: type[T], url: str) -> T:
        with self._open(url) as response:
            response.read()
        return self._service.parse(shape, response)

    def find(self, shape: type[T], url: str) -> T | None:
        with unless_gone():
            return self.get(shape, url)
        return None

    def pages(self, shape: type[E], url: str) -> Iterator[Listing[E]]:
        followed = set()
        link: str | None = url
        while link:
            if link in followed:
                raise Outage("Microsoft Graph gave pages that go round in a circle")
            followed.add(link)
            yield (page := self.get(Listing[shape], link))  # type: ignore[valid-type]
            link = page.next_link

    def every(self, shape: type[E], url: str) -> Iterator[E]:
        return (entity for page in self.pages(shape, url) for entity in page.value)

    def content(self, url: str, accept: str = "*/*") -> bytes:
        """Raises Unreadable for what asking again would not bring either."""
        try:
            with self._open(url, accept) as response:
                return _bounded(response)
        except Refusal as refusal:
            if codes_of(refusal) & NEVER_SERVED:
                raise limits.Unreadable("Microsoft does not hand out its content") from None
            if not (redirect := refusal.response.next_request):
                raise
        with self._service.download(str(redirect.url)) as response:  # another host, which gets no token
            return _bounded(response)

    @contextmanager
    def _open(self, url: str, accept: str = "application/json") -> Iterator["Response"]:
        if not self.owns(url):
            raise Outage("Microsoft Graph gave a link to another host, which Remy does not follow")
        with ExitStack() as stack:

            def send() -> "Response":
                headers = {"Accept": accept, "Prefer": PREFER} | self._token.header()
                return stack.enter_context(self._service.stream("GET", url, headers=headers))

            try:
                response = send()
            except Refusal as refusal:
                if refusal.status != 401:
                    raise
                self._token.discard()
                response = send()
            yield response


def segment(name: str) -> str:
    return quote(name, safe="@")


@contextmanager
def unless_gone() -> Iterator[None]:
    """Anything can be deleted between being listed and being fetched."""
    try:
        yield
    except Refusal as refusal:
        if refusal.status != 404:
            raise


def codes_of(refusal: Refusal) -> set[str]:
    """The error's code and those within it, in lower case."""
    try:
        error = refusal.response.json()["error"]
    except (ValueError, KeyError, TypeError):
        return set()
    codes = set()
    while isinstance(error, dict):
        codes.add(str(error.get("code")).lower())
        error = error.get("innerError") or error.get("innererror")
    return codes


def _bounded(response: "Response") -> bytes:
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        limits.FILE_SIZE.check(len(data))
    return bytes(data)
