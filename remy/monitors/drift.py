"""Finds the weights that are outside their bands. What to do about one is for the advisor and the client."""

from functools import partial

from memory.facts.fact import Fact
from memory.facts.portfolio_bands import BANDS, Band, bands_in
from memory.models import Client, Job
from memory.queries.facts import live_rows
from memory.service import Report
from policies.markdown import fill
from remy.jobs.core_sync.sync import sync_core
from remy.jobs.job_step import Work
from remy.monitors.base import Monitor, current_facts
from remy.sources.run_report import SourceStatus


def run(work: Work) -> None:
    """Sync the bands, keep an open item for each breach, and say how many weights were compared."""
    sync_core(work, BANDS)
    monitor = Monitor(work, Job.DRIFT, writes_to=work.rules.monitors.drift.item_goes_in)
    status = SourceStatus("bands")
    clients_with_weights = 0
    bands_without_weight = 0
    if monitor.can_write:
        for client, facts in monitor.each_client(BANDS):
            bands = bands_in(facts)
            status.read += len(bands)
            if bands:
                clients_with_weights += 1
            bands_without_weight += len(current_facts(facts, BANDS)) - len(bands)
            monitor.file_report(client, partial(_report_breaches, monitor, client, facts))
    status.supplied = status.read > 0
    if clients_with_weights:
        status.notes.append(f"Compared {status.read} weights of {clients_with_weights} clients.")
    else:
        status.notes.append("No weights are on file.")
    if bands_without_weight:
        status.notes.append(f"{bands_without_weight} bands have no weight, and were not checked.")
    work.sources.append(status)


def _report_breaches(monitor: Monitor, client: Client, facts: list[Fact]) -> Report:
    """Return a task for each breached band, and let the tasks of the breaches that have ended lapse."""
    work = monitor.work
    tasks = []
    for band in bands_in(facts):
        if not band.is_breached:
            continue
        start = _start_of_breach(client, band)
        text = fill(work.rules.monitors.drift.item, asset_class=band.fact.text, side=band.side)
        tasks.append(monitor.make_task(text, about=(start.id,), sources=[start.source]))
        work.tell(client.id, f"{band}: {band.side} its band since {start.date}")
        work.tally["breaches"] += 1

    # Where the weight is missing, nothing shows that a breach has ended.
    classes_without_weight = [fact.text for fact in current_facts(facts, BANDS) if not Band.of(fact)]
    may_lapse = []
    for fact in facts:
        if not any(asset_class in fact.text for asset_class in classes_without_weight):
            may_lapse.append(fact)
    lapsed = monitor.find_lapsed(may_lapse, tasks, "the weight is no longer on that side of its band")
    return Report(tasks, lapsed=lapsed)


def _start_of_breach(client: Client, band: Band) -> Fact:
    """Return the first value in the unbroken run of values on this side of the band.

    So a breach that ends and comes again is a new one, even if the advisor closed the item of the last.
    """
    start = band.fact
    successor = band.fact
    history = live_rows([client]).filter(field=BANDS, key=band.fact.key, status="history")
    for row in history.order_by("-pk"):
        if row.fact.successor != successor.id:
            continue
        earlier = Band.of(row.fact)
        if earlier:  # a value without a weight does not break the run
            if earlier.side != band.side:
                break
            start = earlier.fact
        successor = row.fact
    return start
