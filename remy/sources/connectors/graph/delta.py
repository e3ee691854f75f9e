"""A delta round: what has changed since a link was given, page by page."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic

from remy.sources.connectors.graph.client import Client, codes_of
from remy.sources.connectors.graph.shapes import E
from remy.sources.http import Refusal
from remy.sources.status import Outage


@dataclass(frozen=True)
class Changes(Generic[E]):
    entities: list[E]
    link: str  # from which to go on, in this round or the next
    is_last: bool


def changes(client: Client, shape: type[E], start: str, link: str | None = None) -> Iterator[Changes[E]]:
    """When Graph has forgotten a link, the round starts again in full, but only once."""
    try:
        yield from _round(client, shape, link if link and client.owns(link) else start)
    except Refusal as refusal:
        if refusal.status != 410 and "syncstatenotfound" not in codes_of(refusal):
            raise
        location = refusal.response.headers.get("Location", "")
        yield from _round(client, shape, location if client.owns(location) else start)


def _round(client: Client, shape: type[E], url: str) -> Iterator[Changes[E]]:
    for page in client.pages(shape, url):
        if not (link := page.next_link or page.delta_link):
            raise Outage("Microsoft Graph ended a round without a link to the next")
        yield Changes(page.value, link, is_last=not page.next_link)
