"""Carries out a run, a step at a time, and keeps its record."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone
from django_q.brokers import get_broker
from django_q.conf import Conf
from django_q.tasks import async_task
from filelock import Timeout

from memory import service
from memory.access import book_of
from memory.models import Job, Pulse, Run
from memory.queries.runs import latest_run, run_lock
from memory.queries.unchecked import all_clients
from memory.reading.reader import Reader
from memory.run_recovery import recover_killed_runs, requeue_or_fail_running
from policies.loading import record_rulebook
from remy.jobs.job_step import Work
from remy.jobs.refresh import refresh
from remy.jobs.reread import Reread
from remy.models import DailyCount
from remy.models.daily_counts import count_model_calls
from remy.monitors import doc_expiry, drift, in_flight, kept_promises, referrals, source_of_wealth
from remy.monitors.screening import job as screening
from remy.ops.disk_and_database_errors import outage_in, trouble_with
from remy.sources.run_report import SourceStatus

logger = logging.getLogger(__name__)

# The fixed list of jobs. An admin chooses among them, and can name no other code.
JOBS: dict[str, Callable[[Work], None]] = {
    Job.REFRESH: refresh,
    Job.SCREENING: screening.run,
    Job.SOW: source_of_wealth.run,
    Job.REFERRALS: referrals.run,
    Job.DRIFT: drift.run,
    Job.DOC_EXPIRY: doc_expiry.run,
    Job.ACTIONS: kept_promises.run,
    Job.IN_FLIGHT: in_flight.run,
}
PROGRESS_INTERVAL = 0.5  # seconds between two saves of a progress message that only counts up


def enqueue(advisor: User, job: str = Job.REFRESH) -> Run:
    """Queue a run for the workers, unless one is already waiting or under way."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=advisor.pk)  # so that two callers take turns
        recover_killed_runs(advisor)
        run = latest_run(advisor, job)
        if run is None or run.state not in Run.ACTIVE:
            run = Run.objects.create(advisor=advisor, job=job)
        wake_worker()
    return run


def wake_worker() -> None:
    """Have a worker look at the queued runs.

    A task names no run, so none is lost with a task, or doubled by one.
    """
    if get_broker().queue_size() < Conf.WORKERS:
        async_task("remy.jobs.runner.work_on")


def work_on(run_id: int | None = None) -> None:
    """Do one step of the run that has waited longest, among those whose advisor is free. This is the workers' task."""
    Pulse.beat()
    queued = Run.objects.filter(state=Run.State.QUEUED).select_related("advisor").order_by("queued_at", "pk")
    candidates = queued
    if run_id:
        candidates = queued.filter(pk=run_id)
    for run in candidates:
        if _try_step(run):
            Pulse.beat()
            for _ in queued.all()[: Conf.WORKERS]:
                wake_worker()
            return


def _try_step(run: Run) -> bool:
    """Do one step of a queued run. Return False if its advisor is busy, or another worker has taken it."""
    try:
        with run_lock(run.advisor).acquire(blocking=False):
            requeue_or_fail_running(run.advisor)
            if not Run.objects.filter(pk=run.pk, state=Run.State.QUEUED).exists():
                return False
            run.refresh_from_db()
            run.attempts += 1
            _run_step(run, deadline=time.monotonic() + settings.REMY_STEP_SECONDS)
            return True
    except Timeout:
        return False


def run_now(advisor: User, job: str = Job.REFRESH, **options: Any) -> Run:
    """Run a job to its end in this process, as soon as it is the advisor's turn."""
    with run_lock(advisor):
        requeue_or_fail_running(advisor)
        return _run_step(Run(advisor=advisor, job=job), **options)


def reread_now(advisor: User, since: date, say: Callable[[str], None] = lambda _: None) -> Run:
    """Read the advisor's sources again from that day on. The record is not saved, since it is no refresh."""
    run = Run(advisor=advisor)
    work = Work(advisor, Reader(record_rulebook(), say), say, tell=lambda *_: None)
    with run_lock(advisor):
        requeue_or_fail_running(advisor)
        Reread(work, since).run()
        _do_upkeep(work)
    run.state = _state_after(work)
    _add_step_to_run(run, work)
    return run


def _run_step(
    run: Run,
    say: Callable[[str], None] = lambda _: None,
    tell: Callable[[str, str], None] = lambda *_: None,
    **options: Any,
) -> Run:
    """Do one step of a run, and save how it went. The caller holds the advisor's lock.

    `say` gets the progress messages and `tell` a monitor's findings. The `options` are further fields of `Work`.
    """
    started = time.monotonic()
    last_saved = 0.0
    run.state = Run.State.RUNNING
    run.save()

    def report(message: str) -> None:
        nonlocal last_saved
        say(message)
        is_a_count = message[-1:].isdigit()
        if not is_a_count or time.monotonic() - last_saved > PROGRESS_INTERVAL:
            Run.objects.filter(pk=run.pk).update(progress=message)
            last_saved = time.monotonic()

    work = Work(run.advisor, Reader(record_rulebook(), report), report, tell, **options)
    try:
        JOBS[run.job](work)
        _do_upkeep(work)
        run.state = _state_after(work)
    except Exception as error:
        cause = f"{_log_failure(error, run)} The next run goes on from there."
        work.sources = [SourceStatus("run", supplied=True)]
        work.sources[0].report_openly(cause)
        run.state = Run.State.FAILED
    work.tally += work.reader.usage
    count_model_calls()
    if run.job == Job.REFRESH:  # A monitor only looks ahead at items that the refresh then reads.
        _count_items(work.sources)
    _add_step_to_run(run, work)
    run.seconds += time.monotonic() - started
    if run.state == Run.State.QUEUED:
        run.queued_at = timezone.now()
        run.attempts = 0
        run.progress = f"{run.items_read} items read, and more to come"
    else:
        run.finished_at = timezone.now()
        run.progress = ""
    run.save()
    return run


def _count_items(statuses: list[SourceStatus]) -> None:
    """Add a step's items to the daily counts. The core systems have none: each step syncs every client afresh."""
    for status in statuses:
        if status.name != "core":
            DailyCount.add(DailyCount.Measure.READ, {status.name: status.read})
            DailyCount.add(DailyCount.Measure.UNREAD, {status.name: status.unread})


def _log_failure(error: Exception, run: Run) -> str:
    """Log the error that has stopped a run, and return its cause in words that quote no client."""
    outage = outage_in(error)
    if not outage:
        logger.error("Run %s failed.", run.pk, exc_info=error)
        return f"The run stopped on an error ({type(error).__name__})."
    logger.error("Run %s failed. %s", run.pk, trouble_with(error))
    if connection.connection and not connection.is_usable():
        connection.close()  # so that a new one can record the failure
    return outage


def _do_upkeep(work: Work) -> None:
    """Apply the scope, publish the folders that lag behind, and report what is wrong with policies or folders."""
    for problem in work.rules.problems:
        work.add_problem("policies", problem)
    count = work.tally.pop("unrestored", 0)
    if count:
        work.status_of("pages").report_openly(
            f"{count} clients have a folder but are not in the database. Run: remy restore"
        )
    service.apply_scope(all_clients().filter(advisor=work.advisor))
    behind = service.publish_pending()
    for client in book_of(work.advisor).filter(pk__in=behind).order_by("pk"):
        trouble = f"cannot be written: {behind[client.pk]}. Nothing is lost."
        work.status_of("pages").report(f"The folder of {client} {trouble}", cause=f"A client's folder {trouble}")


def _state_after(work: Work) -> Run.State:
    """Return the state in which a step that did not fail leaves its run."""
    if work.has_more:
        return Run.State.QUEUED
    if work.is_unavailable:
        return Run.State.UNAVAILABLE
    if any(source.problems for source in work.sources):
        return Run.State.PARTIAL
    return Run.State.COMPLETE


def _add_step_to_run(run: Run, work: Work) -> None:
    """Add a step's counts and problems to those of the steps before it."""
    earlier = {source["name"]: source for source in run.sources}
    for status in work.sources:
        before = earlier.get(status.name)
        if before and status.name != "core":  # each step syncs the core systems afresh
            status.read += before["read"]
            status.problems += before["problems"]
            status.explained.update(before["problems"])
            status.causes += before.get("causes", [])
            status.supplied |= before["supplied"]
            status.usable |= bool(before["read"])
    if run.state == Run.State.COMPLETE and any(status.problems for status in work.sources):
        run.state = Run.State.PARTIAL
    run.sources = [status.as_json() for status in work.sources]
    run.items_read += work.items_read
    run.tally = dict(Counter(run.tally) + work.tally)
