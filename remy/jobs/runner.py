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
from memory.models import Client, Job, Pulse, Run
from memory.queries.runs import latest_run, run_lock
from memory.reading.reader import Reader
from memory.run_recovery import recover_killed_runs, requeue_or_fail_running
from policies.loading import record_rulebook
from remy.jobs.catalogue import JOBS
from remy.jobs.context import Work
from remy.jobs.reread import Reread
from remy.ops.errors import outage_in, trouble_with
from remy.sources.status import SourceStatus

logger = logging.getLogger(__name__)


def enqueue(advisor: User, job: str = Job.REFRESH) -> Run:
    """Queues a run for the workers, unless one is already waiting or under way."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=advisor.pk)
        recover_killed_runs(advisor)
        if (run := latest_run(advisor, job)) is None or run.state not in Run.ACTIVE:
            run = Run.objects.create(advisor=advisor, job=job)
        wake()
    return run


def wake() -> None:
    """A task is only a nudge to look at the queued runs. So none is lost with a task, or doubled by one."""
    if get_broker().queue_size() < Conf.WORKERS:
        async_task("remy.jobs.runner.work_on")


def work_on(run_id: int | None = None) -> None:
    """The worker's task: one step of the run that has waited longest, among those whose advisor is free."""
    Pulse.beat()
    queued = Run.objects.filter(state=Run.State.QUEUED).select_related("advisor").order_by("queued_at", "pk")
    for run in queued.filter(pk=run_id) if run_id else queued:
        try:
            with run_lock(run.advisor).acquire(blocking=False):
                requeue_or_fail_running(run.advisor)
                if Run.objects.filter(pk=run.pk, state=Run.State.QUEUED).exists():
                    run.refresh_from_db()
                    run.attempts += 1
                    _step(run, deadline=time.monotonic() + settings.REMY_STEP_SECONDS)
                    break
        except Timeout:
            continue
    else:
        return
    Pulse.beat()
    for _ in queued.all()[: Conf.WORKERS]:
        wake()


def run_now(advisor: User, job: str = Job.REFRESH, **options: Any) -> Run:
    """To its end and in this process, as soon as it is the advisor's turn."""
    with run_lock(advisor):
        requeue_or_fail_running(advisor)
        return _step(Run(advisor=advisor, job=job), **options)


def reread_now(advisor: User, since: date, say: Callable[[str], None] = lambda _: None) -> Run:
    """Read the advisor's sources again from that day on. The record is not saved, since it is no refresh."""
    run = Run(advisor=advisor)
    work = Work(advisor, Reader(record_rulebook(), say), say, tell=lambda *_: None)
    with run_lock(advisor):
        requeue_or_fail_running(advisor)
        Reread(work, since).run()
        _check_itself(work)
    run.state = _state_after(work)
    _add_up(run, work)
    return run


def _step(
    run: Run,
    say: Callable[[str], None] = lambda _: None,
    tell: Callable[[str, str], None] = lambda *_: None,
    **options: Any,
) -> Run:
    """The caller holds the advisor's lock."""
    run.state, started, reported = Run.State.RUNNING, time.monotonic(), 0.0
    run.save()

    def report(message: str) -> None:
        nonlocal reported
        say(message)
        if time.monotonic() - reported > 0.5 or not any(map(str.isdigit, message[-1:])):
            Run.objects.filter(pk=run.pk).update(progress=message)
            reported = time.monotonic()

    work = Work(run.advisor, Reader(record_rulebook(), report), report, tell, **options)
    try:
        JOBS[run.job](work)
        _check_itself(work)
        run.state = _state_after(work)
    except Exception as error:
        cause = f"{_cause_of(error, run)} The next run goes on from there."
        work.sources, run.state = [SourceStatus("run", supplied=True, problems=[cause])], Run.State.FAILED
    work.tally += work.reader.usage
    _add_up(run, work)
    run.seconds += time.monotonic() - started
    if run.state == Run.State.QUEUED:
        run.queued_at, run.attempts, run.progress = timezone.now(), 0, f"{run.items_read} items read, and more to come"
    else:
        run.finished_at, run.progress = timezone.now(), ""
    run.save()
    return run


def _cause_of(error: Exception, run: Run) -> str:
    if not (outage := outage_in(error)):
        logger.error("Run %s failed.", run.pk, exc_info=error)
        return f"The run stopped on an error ({type(error).__name__})."
    logger.error("Run %s failed. %s", run.pk, trouble_with(error))
    if connection.connection and not connection.is_usable():
        connection.close()  # so that a new one can record the failure
    return outage


def _check_itself(work: Work) -> None:
    for problem in work.rules.problems:
        work.add_problem("policies", problem)
    if count := work.tally.pop("unrestored", 0):
        work.add_problem("pages", f"{count} clients have a folder but are not in the database. Run: remy restore")
    service.apply_scope(Client.objects.filter(advisor=work.advisor))
    behind = service.publish_pending()
    for client in book_of(work.advisor).filter(pk__in=behind).order_by("pk"):
        work.add_problem("pages", f"The folder of {client} cannot be written: {behind[client.pk]}. Nothing is lost.")


def _state_after(work: Work) -> Run.State:
    if work.has_more:
        return Run.State.QUEUED
    if work.is_unavailable:
        return Run.State.UNAVAILABLE
    return Run.State.PARTIAL if any(source.problems for source in work.sources) else Run.State.COMPLETE


def _add_up(run: Run, work: Work) -> None:
    """A step's counts and problems join those of the steps before it."""
    earlier = {source["name"]: source for source in run.sources}
    for status in work.sources:
        if (before := earlier.get(status.name)) and status.name != "core":
            status.read += before["read"]
            status.problems += before["problems"]
            status.supplied |= before["supplied"]
            status.usable |= bool(before["read"])
    if run.state == Run.State.COMPLETE and any(status.problems for status in work.sources):
        run.state = Run.State.PARTIAL
    run.sources = [status.as_json() for status in work.sources]
    run.items_read, run.tally = run.items_read + work.items_read, dict(Counter(run.tally) + work.tally)
