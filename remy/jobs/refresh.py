"""The refresh run: sync the core systems, mine the sources, expire one-off mentions."""

from memory import service
from memory.access import book_of
from memory.recall import live_rows
from remy.jobs.core import sync_core
from remy.jobs.inbox import InboxRun
from remy.jobs.live import read_connections
from remy.jobs.mining import Miner
from remy.jobs.work import Work


def refresh(work: Work) -> None:
    sync_core(work)
    mine_sources(work)

    rules = work.rules
    expiring = [field.id for field in rules.schema.fields.values() if field.expires]
    mentions = live_rows(book_of(work.advisor)).filter(field__in=expiring)
    days = ((row, rules.retention.expiry_of(row.fact.happens)) for row in mentions)
    for client in {row.client_id for row, day in days if day < work.today or day != row.expires}:
        work.tally["expired"] += service.expire(client, work.today)


def mine_sources(work: Work, *only: str) -> None:
    """Whatever is new in the inbox and at the live sources. A monitor fetches `only` the kinds that it needs."""
    miner = Miner(work)
    InboxRun(miner).run()
    read_connections(miner, only)
    miner.finish()
