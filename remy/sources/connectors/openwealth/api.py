"""What the two OpenWealth APIs have in common. Remy only ever sends them GET."""

from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar
from uuid import uuid4

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from remy.sources.core.cells import Cell
from remy.sources.http import Service
from remy.sources.status import Outage

T = TypeVar("T")
Cells = dict[str, Cell]
PAGE, MOST_PAGES = 500, 200


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Unusable(Outage):
    """What was answered about one client."""


@dataclass
class Answer:
    """About one client, by export."""

    rows: dict[str, list[Cells]] = field(default_factory=dict)
    fillers: dict[str, list[Cells]] = field(default_factory=dict)
    silent_on: dict[str, tuple[str, ...]] = field(default_factory=dict)
    as_of: date | None = None


class Api(Service):
    def __init__(self, base: str, token: str) -> None:
        if not (token.isascii() and token.isprintable()):
            raise Outage("the token has characters that a header cannot hold")
        super().__init__("OpenWealth", {"Authorization": f"Bearer {token}", "Accept": "application/json"})
        self._base = base

    def page(self, shape: type[T], path: str, **params: str | int) -> tuple[T, str]:
        response = self.call("GET", self._base + path, params=params, headers={"X-Correlation-ID": str(uuid4())})
        try:
            return self.parse(shape, response), response.headers.get("nextCursor", "")
        except Outage as outage:
            raise Unusable(str(outage)) from None

    def every(self, shape: type[list[T]], path: str, **params: str | int) -> list[T]:
        found: list[T] = []
        seen: set[str] = set()
        while len(seen) < MOST_PAGES:
            items, cursor = self.page(shape, path, limit=PAGE, **params)
            found += items
            if not cursor:
                return found
            if cursor in seen:
                break
            seen.add(cursor)
            params["cursor"] = cursor
        raise Unusable("OpenWealth's pages do not come to an end")
