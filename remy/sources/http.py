"""Calls to outside services: time-outs, bounded retries, and causes that quote neither a query nor a secret."""

import ipaddress
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from pydantic import TypeAdapter, ValidationError

from remy.sources.status import Outage

if TYPE_CHECKING:
    from httpx2 import Response

T = TypeVar("T")
ATTEMPTS, LONGEST_WAIT = 4, 60  # seconds
TEMPORARY = (408, 429, 500, 502, 503, 504)


class Refusal(Outage):
    """The service answered, and said no."""

    def __init__(self, service: str, response: "Response") -> None:
        super().__init__(f"{service} answered {response.status_code} {response.reason_phrase[:40]}".rstrip())
        self.status, self.response = response.status_code, response


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def require_tls(url: str) -> None:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Outage("the address is not a URL") from None
    if not (parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname)))):
        raise Outage("the address must start with https://, since only loopback may go without TLS")


class Service:
    def __init__(self, name: str, headers: dict[str, str] | None = None) -> None:
        import httpx2

        self.name = name
        self._client = httpx2.Client(
            headers=headers, timeout=settings.REMY_TIMEOUT, verify=ssl.create_default_context()
        )

    def close(self) -> None:
        self._client.close()

    def call(self, method: str, url: str, **options: Any) -> "Response":
        with self.stream(method, url, **options) as response:
            response.read()
        return response

    def read(self, shape: type[T], method: str, url: str, **options: Any) -> T:
        return self.parse(shape, self.call(method, url, **options))

    def parse(self, shape: type[T], response: "Response") -> T:
        try:
            return TypeAdapter(shape).validate_json(response.content)
        except ValidationError:
            raise Outage(f"{self.name} gave an answer that is not the JSON expected") from None

    @contextmanager
    def stream(self, method: str, url: str, **options: Any) -> Iterator["Response"]:
        """Follows no redirect: that is a refusal too."""
        import httpx2

        require_tls(url)
        try:
            for attempt in range(1, ATTEMPTS + 1):
                with self._client.stream(method, url, **options) as response:
                    if response.is_success:
                        yield response
                        return
                    response.read()
                wait = _seconds(response.headers.get("Retry-After", "")) or settings.REMY_BACKOFF * 2 ** (attempt - 1)
                if response.status_code not in TEMPORARY or attempt == ATTEMPTS or wait > LONGEST_WAIT:
                    raise Refusal(self.name, response)
                time.sleep(wait)
        except httpx2.TimeoutException:
            raise Outage(f"{self.name} did not answer within {settings.REMY_TIMEOUT:g} seconds") from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            doubted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            cause = "has a certificate that cannot be verified" if doubted else "cannot be reached"
            raise Outage(f"{self.name} {cause}") from None

    @contextmanager
    def download(self, url: str) -> Iterator["Response"]:
        """Follows a few redirects, each of which must keep to TLS."""
        for hops_left in reversed(range(5)):
            try:
                with self.stream("GET", url) as response:
                    yield response
                    return
            except Refusal as refusal:
                if not (hops_left and refusal.response.next_request):
                    raise
                url = str(refusal.response.next_request.url)


def _seconds(header: str) -> float:
    return float(header) if header.replace(".", "", 1).isdecimal() else 0
