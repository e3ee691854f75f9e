"""Holds what the two OpenWealth APIs have in common. Remy only ever sends them GET."""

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

    def __init__(self, base: str, token: str) -> None:
        if not (token.isascii() and token.isprintable()):
            raise Outage("the token has characters that a header cannot hold")
        super().__init__("OpenWealth", {"Authorization": f"Bearer {token}", "Accept": "application/json"})
        self._base = base

    def get(self, shape: type[T], path: str, **params: str | int) -> tuple[T, str]:
        """Return one answer, and the cursor of the next if it is part of a longer list."""
        response = self.call("GET", self._base + path, params=params, headers={"X-Correlation-ID": str(uuid4())})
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
