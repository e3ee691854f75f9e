"""Signs in to Microsoft as an application, and renews the access token."""

import time
from collections.abc import Callable
from functools import cached_property
from urllib.parse import quote

from pydantic import BaseModel, SecretStr

from remy.sources.http import Refusal, Service
from remy.sources.run_report import Outage

LOGIN = "https://login.microsoftonline.com"  # unless the address names another, as for a national cloud

RENEWAL_MARGIN = 120  # seconds before its end at which a token is renewed


class Grant(BaseModel):
    """The answer of Microsoft's token endpoint."""

    access_token: SecretStr
    expires_in: float = 3599


class AccessToken:
    """The application's access token. It lives in memory alone."""

    def __init__(self, login: str, tenant: str, client_id: str, resource: str, read_secret: Callable[[], str]) -> None:
        self._url = f"{login}/{quote(tenant, safe='')}/oauth2/v2.0/token"
        self._read_secret = read_secret
        self._form = {"grant_type": "client_credentials", "client_id": client_id, "scope": f"{resource}/.default"}
        self._grant: Grant | None = None
        self._renew_at = 0.0

    @cached_property
    def _service(self) -> Service:
        return Service("Microsoft's sign-in")

    def header(self) -> dict[str, str]:
        """Return the Authorization header, after signing in if the token is missing or about to expire."""
        now = time.monotonic()
        if not self._grant or now > self._renew_at:
            self._grant = self._sign_in()
            self._renew_at = now + self._grant.expires_in - RENEWAL_MARGIN
        return {"Authorization": f"Bearer {self._grant.access_token.get_secret_value()}"}

    def discard(self) -> None:
        """Forget the token, so that the next request signs in again."""
        self._grant = None

    def close(self) -> None:
        if "_service" in vars(self):  # it is made at its first use
            self._service.close()

    def _sign_in(self) -> Grant:
        form = self._form | {"client_secret": self._read_secret()}
        try:
            return self._service.read(Grant, "POST", self._url, data=form)
        except Refusal as refusal:  # It becomes a plain Outage, so that it does not pass for the refusal of one item.
            if refusal.status in (400, 401):
                raise Outage(f"{refusal}; check the tenant, the client id and the secret") from None
            raise Outage(str(refusal)) from None
