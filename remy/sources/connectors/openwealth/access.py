"""Reads from a connection's address what a gateway such as SIX bLink asks for besides the token."""

import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass

from remy.sources.http import require_tls
from remy.sources.status import Outage

SETTINGS = ("token_url", "client_id", "certificate", "key", "headers")
HEADER = re.compile(r"\s*([A-Za-z0-9-]+)\s*:\s*([!-~][ -~]*?)\s*")
OWN_HEADERS = {"accept", "authorization", "content-length", "content-type", "host", "x-correlation-id"}


@dataclass(frozen=True)
class Access:
    """How Remy gets through to an API."""

    token_url: str  # if there is one, the secret is a refresh token
    client_id: str
    certificate: str  # the path of the client certificate
    key: str  # and of its key, unless that is in the same file
    headers: dict[str, str]

    @classmethod
    def from_options(cls, options: Mapping[str, str]) -> "Access":
        """Read the settings, or raise Outage."""
        access = cls(
            token_url=options.get("token_url", ""),
            client_id=options.get("client_id", ""),
            certificate=options.get("certificate", ""),
            key=options.get("key", ""),
            headers=_parse_headers(options.get("headers", "")),
        )
        if bool(access.token_url) != bool(access.client_id):
            raise Outage("the address must have both token_url and client_id, or neither")
        if access.token_url:
            require_tls(access.token_url)
        if access.key and not access.certificate:
            raise Outage("the address has a key, but no certificate")
        return access

    def load_tls(self) -> ssl.SSLContext:
        """Return the settings of TLS, with the client certificate if there is one."""
        tls = ssl.create_default_context()
        if self.certificate:
            try:  # Without the empty password, OpenSSL would wait for one to be typed.
                tls.load_cert_chain(self.certificate, self.key or None, password="")
            except (OSError, ValueError):
                raise Outage("the client certificate and its key must be PEM files without a password") from None
        return tls


def _parse_headers(text: str) -> dict[str, str]:
    """Parse a list such as `X-One:1,X-Two:2`."""
    headers = {}
    for entry in filter(None, text.split(",")):
        match = HEADER.fullmatch(entry)
        if not match:
            raise Outage("the address must list its headers like headers=X-One:1,X-Two:2")
        name, value = match.groups()
        if name.lower() in OWN_HEADERS:
            raise Outage(f"the address cannot set {name}, which Remy sends itself")
        headers[name] = value
    return headers
