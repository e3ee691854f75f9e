"""The application's access token. It lives in memory alone."""

import time
from collections.abc import Callable
from functools import cached_property
from urllib.parse import quote

from pydantic import BaseModel, SecretStr

from remy.sources.http import Refusal, Service
from remy.sources.status import Outage

MARGIN = 120  # seconds before its end at which a token is renewed


class Grant(BaseModel):
    access_token: SecretStr
    expires_in: float = 3599


class Token:
    def __init__(self, login: str, tenant: str, client_id: str, resource: str, secret: Callable[[], str]) -> None:
        self._url, self._secret = f"{login}/{quote(tenant, safe='')}/oauth2/v2.0/token", secret
        self._form = {"grant_type": "client_credentials", "client_id": client_id, "scope": f"{resource}/.default"}
        self._grant: Grant | None = None
        self._asked_at = 0.0

    @cached_property
    def _service(self) -> Service:
        return Service("Microsoft's sign-in")

    def header(self) -> dict[str, str]:
        if not self._grant or time.monotonic() > self._asked_at + self._grant.expires_in - MARGIN:
            self._asked_at, self._grant = time.monotonic(), self._ask()
        return {"Authorization": f"Bearer {self._grant.access_token.get_secret_value()}"}

    def discard(self) -> None:
        self._grant = None

    def close(self) -> None:
        if "_service" in vars(self):
            self._service.close()

    def _ask(self) -> Grant:
        try:
            return self._service.read(Grant, "POST", self._url, data=self._form | {"client_secret": self._secret()})
        except Refusal as refusal:  # which must not pass for the refusal of one item
            advice = "; check the tenant, the client id and the secret" if refusal.status in (400, 401) else ""
            raise Outage(f"{refusal}{advice}") from None
