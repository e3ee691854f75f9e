"""What a connection says of one client may be an outage too, though its table as a whole is good."""

from collections.abc import Collection, Iterator, Sequence

from django.utils import timezone

from memory.models import Client
from memory.recall import facts_of, live_rows
from remy.sources.feeds import Feed


def pass_over_older(feed: Feed, clients: Collection[Client], fields: Collection[str]) -> Iterator[str]:
    for client in clients:
        if (day := feed.day_of(client.id)) < timezone.localdate():
            facts = facts_of(client, field__in=fields, status="current")
            if any(source.ref == feed.name and source.date > day for fact in facts for source in fact.sources):
                yield _pass_over(feed, client, "older figures than before")


def pass_over_vanished(
    feed: Feed, feeds: Sequence[Feed], clients: Collection[Client], fields: Collection[str]
) -> Iterator[str]:
    """A view that is being reloaded has no rows either, and only a read of all of it can tell."""
    brings_all = all(set(other.claims) <= set(feed.claims) for other in feeds)
    for client in clients:
        if client.id not in feed.places and client.id not in feed.passed_over:
            facts = facts_of(client, field__in=fields, status="current")
            if any(brings_all or source.ref == feed.name for fact in facts for source in fact.sources):
                yield _pass_over(feed, client, "no rows")


def never_had(feeds: Collection[Feed], unknown: set[str], clients: dict[str, Client]) -> set[str]:
    """That a custody system does not know a prospect is no outage."""
    names = {feed.name for feed in feeds}
    rows = live_rows([clients[key] for key in unknown & clients.keys()]).filter(data__origin="core-sync")
    return unknown - {row.client_id for row in rows if any(source.ref in names for source in row.fact.sources)}


def _pass_over(feed: Feed, client: Client, found: str) -> str:
    feed.passed_over.add(client.id)
    return f"{feed.name} has {found} for {client.id}. The last synced values stay."
