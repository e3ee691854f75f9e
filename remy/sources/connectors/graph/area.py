"""Defines what mail, calendar, chats, transcripts and files have in common."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from memory.facts.items import Item, Unread
from remy.sources.connectors.graph.client import GraphClient
from remy.sources.connectors.graph.user_lookup import Directory
from remy.sources.connectors.interface import FetchedBatch, FetchRequest, Wanted


class Area:
    """A part of Microsoft 365 that has a permission of its own."""

    reads: ClassVar[Literal["mail", "calendar", "teams", "documents"]]
    permissions: ClassVar[str]  # that the admin is told to grant when it fails

    def __init__(self, client: GraphClient, directory: Directory, options: Mapping[str, str]) -> None:
        self.client = client
        self.directory = directory
        self.options = options

    def fetch(self, request: FetchRequest) -> Iterator[FetchedBatch]:
        """Yield what is new since the cursor. Raises Outage."""
        raise NotImplementedError

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield what may be the wanted item, the likeliest first. Raises Outage."""
        raise NotImplementedError

    def probe(self, address: str) -> str:
        """Try the area, and say in a few words what it could read. Raises Outage."""
        raise NotImplementedError
