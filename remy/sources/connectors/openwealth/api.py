"""Holds what the two OpenWealth APIs have in common. Remy only ever sends them GET."""

from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, TypeVar
from uuid import uuid4

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from remy.sources.connectors.openwealth.sign_in import Access, Grant, Renewal
from remy.sources.core.text_cells import Cell
from remy.sources.http import Refusal, Service
from remy.sources.run_report import Outage

if TYPE_CHECKING:
    from httpx2 import Response

T = TypeVar("T")
Cells = dict[str, Cell]  # one row, by column
BATCH_SIZE = 500  # entries in one answer
MOST_BATCHES = 200  # of one list


class Shape(BaseModel):
    """An object in OpenWealth's JSON, whose keys are in camel case."""

    model_config = ConfigDict(alias_generator=to_camel)


class Unusable(Outage):
    """What was answered about one client cannot be used."""


@dataclass
class ClientRows:
    """What an API says about one client. Each mapping is by export."""

    rows: dict[str, list[Cells]] = field(default_factory=dict)
    fillers: dict[str, list[Cells]] = field(default_factory=dict)  # rows that only complete another source's
    silent_on: dict[str, tuple[str, ...]] = field(default_factory=dict)  # columns that are left to other sources
    as_of: date | None = None


class Api(Service):
    """The HTTP client for one API."""

    def __init__(self, base: str, access: Access, secret: str) -> None:
        super().__init__("OpenWealth", access.headers | {"Accept": "application/json"}, access.load_tls())
        self._base = base
        self._secret = secret
        self._renewal = None
        if access.token_url:
            self._renewal = Renewal(access.token_url, access.client_id, secret, self._ask_for_tokens)

    def get(self, shape: type[T], path: str, **params: str | int) -> tuple[T, str]:
        """Return one answer, and the cursor of the next if it is part of a longer list."""
        response = self._get_renewing(path, params)
        try:
            answer = self.parse(shape, response)
        except Outage as outage:
            raise Unusable(str(outage)) from None
        return answer, response.headers.get("nextCursor", "")

    def list_all(self, shape: type[list[T]], path: str, **params: str | int) -> list[T]:
        """Return a whole list, following its cursors."""
        entries: list[T] = []
        followed: set[str] = set()
        for _ in range(MOST_BATCHES):
            batch, cursor = self.get(shape, path, limit=BATCH_SIZE, **params)
            entries += batch
            if not cursor:
                return entries
            if cursor in followed:
                break
            followed.add(cursor)
            params["cursor"] = cursor
        raise Unusable("OpenWealth's pages do not come to an end")

    def _get_renewing(self, path: str, params: dict[str, str | int]) -> "Response":
        """Send a GET. If a token that can be renewed is refused, try once more with a new one."""
        if not self._renewal:
            return self._get_with(self._secret, path, params)
        token = self._renewal.access_token()
        try:
            return self._get_with(token, path, params)
        except Refusal as refusal:
            if refusal.status != 401:
                raise
        return self._get_with(self._renewal.access_token(refused=token), path, params)

    def _get_with(self, token: str, path: str, params: dict[str, str | int]) -> "Response":
        if not (token.isascii() and token.isprintable()):
            raise Outage("the token has characters that a header cannot hold")
        headers = {"Authorization": f"Bearer {token}", "X-Correlation-ID": str(uuid4())}
        return self.call("GET", self._base + path, params=params, headers=headers)

    def _ask_for_tokens(self, url: str, form: dict[str, str]) -> Grant:
        return self.read(Grant, "POST", url, data=form, headers={"X-Correlation-ID": str(uuid4())})
