"""Weights that are outside their bands. What to do about one is for the advisor and the client."""

from functools import partial

from memory.facts.fact import Fact
from memory.facts.portfolio import BANDS, Band, bands_in
from memory.models import Client, Job
from memory.queries.facts import live_rows
from memory.service import Report
from policies.markdown import fill
from remy.jobs.context import Work
from remy.jobs.core_sync import sync_core
from remy.monitors.monitor import Monitor, current
from remy.sources.status import SourceStatus


def run(work: Work) -> None:
    sync_core(work, BANDS)
    monitor = Monitor(work, Job.DRIFT, writes_to=work.rules.monitors.drift.item_goes_in)
    status, clients, unweighed = SourceStatus("bands"), 0, 0
    for client, facts in monitor.book(BANDS) if monitor.can_write else ():
        bands = bands_in(facts)
        status.read, clients = status.read + len(bands), clients + bool(bands)
        unweighed += len(current(facts, BANDS)) - len(bands)
        monitor.file(client, partial(_look_at, monitor, client, facts))
    status.supplied = bool(status.read)
    status.notes.append(
        f"Compared {status.read} weights of {clients} clients." if clients else "No weights are on file."
    )
    status.notes += [f"{unweighed} bands have no weight, and were not checked."] * bool(unweighed)
    work.sources.append(status)


def _look_at(monitor: Monitor, client: Client, facts: list[Fact]) -> Report:
    work, items = monitor.work, []
    for band in (band for band in bands_in(facts) if band.is_breached):
        first = _first_breach(client, band).fact
        text = fill(work.rules.monitors.drift.item, asset_class=band.fact.text, side=band.side)
        items.append(monitor.task(text, about=(first.id,), sources=[first.source]))
        work.tell(client.id, f"{band}: {band.side} its band since {first.date}")
        work.tally["breaches"] += 1
    unweighed = [row.text for row in current(facts, BANDS) if not Band.of(row)]
    known = [fact for fact in facts if not any(name in fact.text for name in unweighed)]
    return Report(items, lapsed=monitor.lapsed(known, items, "the weight is no longer on that side of its band"))


def _first_breach(client: Client, band: Band) -> Band:
    """A breach that ends and comes again is a new one, even if the advisor closed the item of the last."""
    later = band.fact
    for row in live_rows([client]).filter(field=BANDS, key=band.fact.key, status="history").order_by("-pk"):
        if row.fact.successor == later.id:
            earlier = Band.of(row.fact)
            if earlier and earlier.side != band.side:
                break
            band, later = earlier or band, row.fact
    return band
