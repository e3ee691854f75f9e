from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from memory.facts.items import Item, Unread
from remy.sources.connectors.graph.client import Client, segment
from remy.sources.connectors.interface import Batch, FetchRequest, Wanted
from remy.sources.status import Outage


class Area:
    """A part of Microsoft 365 that has a permission of its own."""

    reads: ClassVar[Literal["mail", "calendar", "teams", "documents"]]
    needs: ClassVar[str]

    def __init__(self, client: Client, options: Mapping[str, str]) -> None:
        self.client, self.options = client, options

    def fetch(self, this: FetchRequest) -> Iterator[Batch]:
        raise NotImplementedError

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield what may be the wanted item, the likeliest first. Raises Outage."""
        raise NotImplementedError

    def probe(self, address: str) -> str:
        """A few words on what it could read. Raises Outage."""
        raise NotImplementedError

    def user(self, address: str) -> str:
        if not (mailbox := self.options.get("mailbox", address)):
            raise Outage("the advisor has no email address of their own")
        return f"/users/{segment(mailbox)}"
