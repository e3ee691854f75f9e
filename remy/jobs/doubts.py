"""What a connection says of one client may be an outage too, though its table as a whole is good."""

from collections.abc import Collection, Iterator

from django.utils import timezone

from memory.models import Client
from memory.queries.client_ids import core_id_of
from memory.queries.facts import facts_of, live_rows
from remy.sources.core.feeds import Feed


def pass_over_older(feed: Feed, clients: dict[str, Client], fields: Collection[str]) -> Iterator[str]:
    """Pass over each client for whom the feed has older figures than it had before, and say so."""
    for key, client in clients.items():
        if (day := feed.day_of(key)) < timezone.localdate():
            facts = facts_of(client, field__in=fields, status="current")
            if any(source.ref == feed.name and source.date > day for fact in facts for source in fact.sources):
                feed.passed_over.add(key)
                yield f"{feed.name} has older figures than before for {key}. The last synced values stay."


def never_had(feeds: Collection[Feed], unknown: set[str], clients: dict[str, Client]) -> set[str]:
    """That a custody system does not know a prospect is no outage."""
    names = {feed.name for feed in feeds}
    rows = live_rows([clients[key] for key in unknown & clients.keys()]).filter(data__origin="core-sync")
    brought = (row for row in rows if any(source.ref in names for source in row.fact.sources))
    return unknown - {core_id_of(row.client_id) for row in brought}
