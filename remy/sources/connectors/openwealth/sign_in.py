"""Gets Remy through a gateway such as SIX bLink: the client certificate, further headers, and renewed tokens.

A server may replace the refresh token at each use, and refuse the old one from then on. So the latest tokens are kept
in a file, which all of Remy's processes share. It lies outside `kb/`, and is in no backup.
"""

import os
import re
import ssl
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from memory.text.digests_and_ids import digest
from remy.sources.http import Refusal, require_tls
from remy.sources.run_report import Outage

SETTINGS = ("token_url", "client_id", "certificate", "key", "headers")
HEADER = re.compile(r"\s*([A-Za-z0-9-]+)\s*:\s*([!-~][ -~]*?)\s*")
OWN_HEADERS = {"accept", "authorization", "content-length", "content-type", "host", "x-correlation-id"}

RENEWAL_MARGIN = 60  # seconds before its end at which a token is renewed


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


class Grant(BaseModel):
    """The answer of the token endpoint."""

    access_token: str = Field(repr=False)
    refresh_token: str = Field("", repr=False)
    expires_in: float = 3600


class Tokens(BaseModel):
    """The latest tokens, as they are kept."""

    refresh_token: str = Field(repr=False)
    access_token: str = Field("", repr=False)
    renew_at: float = 0


class Renewal:
    """The tokens that descend from the refresh token which the bank has given Remy. A new one starts a new file."""

    def __init__(
        self, url: str, client_id: str, first_token: str, post: Callable[[str, dict[str, str]], Grant]
    ) -> None:
        self._url = url
        self._client_id = client_id
        self._post = post
        self._name = digest(url, client_id, first_token)[:32]
        self._tokens = Tokens(refresh_token=first_token)

    def access_token(self, refused: str = "") -> str:
        """Return a token that has not expired, and is not the refused one."""
        if not self._is_usable(refused):
            with FileLock(settings.REMY_HOME / "locks" / f"tokens-{self._name}"):
                self._load()  # Another process may have renewed it.
                if not self._is_usable(refused):
                    self._renew()
                    self._save()
        return self._tokens.access_token

    @property
    def _path(self) -> Path:
        return Path(settings.REMY_HOME, "tokens", self._name)

    def _is_usable(self, refused: str) -> bool:
        return time.time() < self._tokens.renew_at and self._tokens.access_token != refused

    def _renew(self) -> None:
        form = {
            "grant_type": "refresh_token",
            "refresh_token": self._tokens.refresh_token,
            "client_id": self._client_id,
        }
        try:
            grant = self._post(self._url, form)
        except Refusal as refusal:  # It becomes a plain Outage, so that it does not pass for one client's trouble.
            cause = f"the token was not renewed: {refusal}"
            if refusal.status in (400, 401):
                cause += "; check the client id and the certificate, or give consent again for a new refresh token"
            raise Outage(cause) from None
        self._tokens = Tokens(
            refresh_token=grant.refresh_token or self._tokens.refresh_token,
            access_token=grant.access_token,
            renew_at=time.time() + grant.expires_in - RENEWAL_MARGIN,
        )

    def _load(self) -> None:
        if not self._path.exists():
            return
        try:
            self._tokens = Tokens.model_validate_json(self._path.read_bytes())
        except ValidationError:  # whose words would quote the tokens
            raise Outage("its file in tokens/ is damaged; give consent again for a new refresh token") from None

    def _save(self) -> None:
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        draft = self._path.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(self._tokens.model_dump_json())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._path)
