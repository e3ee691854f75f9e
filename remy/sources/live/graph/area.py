from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from remy.sources.live.graph.client import Client, segment
from remy.sources.live.interface import Page, Round
from remy.sources.status import Outage


class Area:
    """A part of Microsoft 365 that has a permission of its own."""

    reads: ClassVar[Literal["mail", "calendar", "teams", "documents"]]
    needs: ClassVar[str]

    def __init__(self, client: Client, options: Mapping[str, str]) -> None:
        self.client, self.options = client, options

    def fetch(self, this: Round) -> Iterator[Page]:
        raise NotImplementedError

    def probe(self, address: str) -> str:
        """A few words on what it could read. Raises Outage."""
        raise NotImplementedError

    def user(self, address: str) -> str:
        if not (mailbox := self.options.get("mailbox", address)):
            raise Outage("the advisor has no email address")
        return f"/users/{segment(mailbox)}"
