"""Starts runs and keeps their record. An advisor's runs take turns."""

import logging
import time
from collections.abc import Callable

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django_q.tasks import async_task

from memory.models import Run
from memory.runs import latest_run, run_lock
from remy.jobs.refresh import refresh
from remy.sources.status import SourceStatus

logger = logging.getLogger(__name__)


def enqueue(advisor: User) -> Run:
    """Hands a run to the worker, unless one is already waiting or under way."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=advisor.pk)
        if (run := latest_run(advisor)) is None or run.state not in Run.ACTIVE:
            run = Run.objects.create(advisor=advisor)
            async_task("remy.jobs.runs.work_on", run.pk)
    return run


def work_on(run_id: int) -> None:
    """The worker's task."""
    execute(Run.objects.get(pk=run_id))


def execute(run: Run, say: Callable[[str], None] = lambda _: None, *, accept_exports: bool = False) -> Run:
    with run_lock(run.advisor):
        this = Run.objects.filter(pk=run.pk)
        # A task can be delivered twice, but only one delivery wins this update.
        if not this.filter(state=Run.State.QUEUED).update(state=Run.State.RUNNING):
            return this.get()
        others = Run.objects.filter(advisor=run.advisor, job=run.job, state=Run.State.RUNNING).exclude(pk=run.pk)
        others.update(state=Run.State.FAILED)
        reported = 0.0

        def report(message: str) -> None:
            nonlocal reported
            say(message)
            if time.monotonic() - reported > 0.5 or not any(map(str.isdigit, message[-1:])):
                this.update(progress=message)
                reported = time.monotonic()

        try:
            sources = refresh(run, report, accept_exports=accept_exports)
            run.state = Run.State.PARTIAL if any(source.problems for source in sources) else Run.State.COMPLETE
        except Exception as error:
            logger.exception("Run %s failed.", run.pk)
            cause = f"The run stopped on an error ({type(error).__name__}). The next one goes on from there."
            sources, run.state = [SourceStatus("run", supplied=True, problems=[cause])], Run.State.FAILED
        run.sources, run.finished_at, run.progress = [source.as_json() for source in sources], timezone.now(), ""
        run.save()
    return run
