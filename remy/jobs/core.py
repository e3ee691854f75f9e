"""Syncs one advisor's clients from the core systems, be they files or connections."""

from collections.abc import Callable, Collection

from django.contrib.auth.models import User

from memory import service
from memory.access import clients_of
from memory.briefs.occasion import LiveRead
from memory.models import Client
from memory.reading.reader import Reader
from remy.jobs.client_master import listed_clients
from remy.jobs.supply import Supply
from remy.jobs.work import Work
from remy.sources.exports import CLIENTS
from remy.sources.mirror import mirror_rows
from remy.sources.status import SourceStatus


def sync_core(work: Work, *fields: str) -> None:
    """A monitor names the fields that it relies on, and only their exports are read with the client master."""
    declared = work.rules.schema.fields
    only = {CLIENTS, *(declared[name].export for name in fields if name in declared)} if fields else None
    known = clients_of(work.advisor).filter(advisor=work.advisor).in_bulk()
    status, tally = _sync(work.advisor, known, work.reader, work.report, accept=work.accept_exports, only=only)
    work.sources.append(status)
    work.tally += tally


def read_live(client: Client, exports: Collection[str], reader: Reader) -> LiveRead:
    """Syncs one client now, because something is about to rely on the figures."""
    status, _ = _sync(client.advisor, {client.id: client}, reader, lambda _: None, only=exports, opens=False)
    client.refresh_from_db()
    return LiveRead(status.supplied, tuple(status.problems), reached=status.usable)


def _sync(
    advisor: User,
    known: dict[str, Client],
    reader: Reader,
    report: Callable[[str], None],
    *,
    accept: bool = False,
    only: Collection[str] | None = None,
    opens: bool = True,
) -> tuple[SourceStatus, service.Tally]:
    """`only` limits it to some exports. Unless it `opens` new ones, it keeps to the known clients."""
    rules, status, tally = reader.rules, SourceStatus("core"), service.Tally()
    wanted = [name for name in rules.exports.exports if only is None or name in only]
    supply = Supply(wanted, rules, status, advisor, known, accept=accept, is_spot_check=not opens)
    supply.read_whole_tables()

    covered = {key: service.CoreRecord(key, client.name, None) for key, client in known.items()}
    if (master := supply.master) and master.is_read:
        rows = master.table.rows
        rows = rows if opens else [rows[place] for client in known for place in master.places.get(client, ())]
        # Once the client master drops a client, their absence from the other exports says nothing either.
        covered = listed_clients(rows, master.name, advisor, known, rules, status)
    supply.read_per_client(covered)
    supply.doubt_single_clients()

    read = {name: feeds for name, feeds in supply.feeds.items() if any(feed.is_read for feed in feeds)}
    status.usable = master.is_read if master else bool(read)
    for name, feeds in read.items():
        values, refused = mirror_rows(name, feeds, covered, rules)
        status.problems += refused
        for client_id, brought in values.items():
            covered[client_id].exports[name] = brought

    for n, record in enumerate(covered.values() if read else (), 1):
        report(f"Syncing client {n} of {len(covered)}")
        tally += service.sync(record, judge=reader)
    if tally.pop("waiting", 0):
        status.problems.append("Free text waits for the next run, because the exclusion screen could not run.")
    status.read = len(covered) if read else 0
    return status, tally
