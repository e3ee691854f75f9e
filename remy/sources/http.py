"""Calls outside services over HTTP, with time-outs, bounded retries, and errors that quote no request or secret."""

import ipaddress
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from pydantic import TypeAdapter, ValidationError

from remy.sources.retries import ATTEMPTS, TEMPORARY_STATUSES, TryAgain, retry
from remy.sources.run_report import Outage

if TYPE_CHECKING:
    from httpx2 import Response


T = TypeVar("T")
MOST_REDIRECTS = 4  # of a download


class Refusal(Outage):
    """The service answered with a status other than success."""

    def __init__(self, service: str, response: "Response") -> None:
        super().__init__(f"{service} answered {response.status_code} {response.reason_phrase[:40]}".rstrip())
        self.status = response.status_code
        self.response = response
        self.wait = _seconds_to_wait(response)


def is_loopback(host: str | None) -> bool:
    """Return whether the host is this machine."""
    if host == "localhost":
        return True
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def require_tls(url: str) -> None:
    """Raise Outage unless the address is https, or http on this machine."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Outage("the address is not a URL") from None
    if parts.scheme == "https" and parts.hostname:
        return
    if parts.scheme == "http" and is_loopback(parts.hostname):
        return
    raise Outage("the address must start with https://, since only loopback may go without TLS")


class Service:
    """An HTTP client for one outside service. Every failure is an Outage that names the service."""

    def __init__(
        self,
        name: str,
        headers: dict[str, str] | None = None,
        tls: ssl.SSLContext | None = None,
        attempts: int = ATTEMPTS,
    ) -> None:
        import httpx2

        self.name = name
        self._attempts = attempts
        self._client = httpx2.Client(
            headers=headers, timeout=settings.REMY_TIMEOUT, verify=tls or ssl.create_default_context()
        )

    def close(self) -> None:
        self._client.close()

    def call(self, method: str, url: str, **options: Any) -> "Response":
        """Send a request, and return the response with its whole body."""
        return self.receive(read_whole, method, url, **options)

    def receive(self, read_body: Callable[["Response"], T], method: str, url: str, **options: Any) -> T:
        """Send a request, and return what `read_body` makes of the response. If the body breaks off, ask again."""

        def attempt() -> T:
            response = self._send(method, url, **options)
            with closing(response), self._again_if_dropped():
                return read_body(response)

        require_tls(url)
        with self._as_outage():
            return retry(attempt, self._attempts)

    def read(self, shape: type[T], method: str, url: str, **options: Any) -> T:
        """Send a request, and return its JSON in the given shape."""
        response = self.call(method, url, **options)
        return self.parse(shape, response)

    def parse(self, shape: type[T], response: "Response") -> T:
        """Return a response's JSON in the given shape."""
        try:
            return TypeAdapter(shape).validate_json(response.content)
        except ValidationError:
            raise Outage(f"{self.name} gave an answer that is not the JSON expected") from None

    @contextmanager
    def stream(self, method: str, url: str, **options: Any) -> Iterator["Response"]:
        """Send a request, and yield the response before its body is read. A redirect is a Refusal too."""
        require_tls(url)
        with self._as_outage():
            response = retry(lambda: self._send(method, url, **options), self._attempts)
            with closing(response):
                yield response

    @contextmanager
    def download(self, url: str) -> Iterator["Response"]:
        """Yield the response to a GET, after a few redirects, each of which must keep to TLS."""
        for redirects in range(MOST_REDIRECTS + 1):
            try:
                with self.stream("GET", url) as response:
                    yield response
                    return
            except Refusal as refusal:
                redirect = refusal.response.next_request
                if not redirect or redirects == MOST_REDIRECTS:
                    raise
                url = str(redirect.url)

    def _send(self, method: str, url: str, auth: Any = None, **options: Any) -> "Response":
        """Make one attempt, and return the open response if it is a success."""
        request = self._client.build_request(method, url, **options)
        with self._again_if_dropped():
            response = self._client.send(request, auth=auth, stream=True, follow_redirects=False)
            if response.is_success:
                return response
            with closing(response):
                response.read()
        refusal = Refusal(self.name, response)
        if refusal.status in TEMPORARY_STATUSES:
            raise TryAgain(refusal, wait=refusal.wait)
        raise refusal

    @contextmanager
    def _again_if_dropped(self) -> Iterator[None]:
        """Ask for another attempt if the connection breaks after it was made."""
        import httpx2

        try:
            yield
        except (httpx2.ReadError, httpx2.WriteError, httpx2.RemoteProtocolError):
            raise TryAgain(Outage(f"{self.name} dropped the connection")) from None

    @contextmanager
    def _as_outage(self) -> Iterator[None]:
        """Turn a failure of the connection into an Outage that quotes nothing."""
        import httpx2

        try:
            yield
        except httpx2.TimeoutException:
            raise Outage(f"{self.name} did not answer within {settings.REMY_TIMEOUT:g} seconds") from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise Outage(f"{self.name} has a certificate that cannot be verified") from None
            raise Outage(f"{self.name} cannot be reached") from None


def read_whole(response: "Response") -> "Response":
    """Read a response's body, and return the response."""
    response.read()
    return response


def _seconds_to_wait(response: "Response") -> float:
    """Return the seconds that Retry-After asks for, or 0 if it gives no number."""
    header = response.headers.get("Retry-After", "")
    if header.replace(".", "", 1).isdecimal():
        return float(header)
    return 0
