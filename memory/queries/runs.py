"""Where the runs and the worker stand."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Max, QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from memory.models import Job, Pulse, Run

MOST_ATTEMPTS = 3


def run_lock(advisor: User) -> FileLock:
    """Held for the length of a step, so that an advisor's runs take turns. The system frees it if the process dies."""
    return FileLock(Path(settings.REMY_HOME, "locks", f"run-{advisor.pk}"))


def latest_run(advisor: User, job: str = Job.REFRESH, *, ended: bool = False) -> Run | None:
    runs = Run.objects.filter(advisor=advisor, job=job).order_by("pk")
    run = (runs.exclude(state__in=Run.ACTIVE) if ended else runs).last()
    if run and run.state == Run.State.RUNNING and not is_under_way(run):
        run.refresh_from_db()
    return run


def last_of_each(runs: QuerySet[Run]) -> QuerySet[Run]:
    """For each advisor and job, the last that has ended."""
    ended = runs.exclude(state__in=Run.ACTIVE).values("advisor", "job").annotate(last=Max("pk"))
    return Run.objects.filter(pk__in=ended.values("last"))


def is_under_way(run: Run) -> bool:
    """If nobody holds the lock, the run was killed, and is recovered."""
    try:
        with run_lock(run.advisor).acquire(blocking=False):
            recover(run.advisor)
    except Timeout:
        return True
    return False


def recover(advisor: User) -> None:
    """The caller holds the lock. A worker's run that was killed is queued again, unless that keeps happening."""
    killed = Run.objects.filter(advisor=advisor, state=Run.State.RUNNING)
    killed.filter(attempts__range=(1, MOST_ATTEMPTS - 1)).update(state=Run.State.QUEUED)
    killed.update(state=Run.State.FAILED, finished_at=timezone.now(), progress="")


class Worker(NamedTuple):
    is_alive: bool
    last_seen: datetime | None


def worker() -> Worker:
    """One that is busy with a long step is alive too."""
    seen = Pulse.objects.values_list("at", flat=True).first()
    busy = Run.objects.filter(state=Run.State.RUNNING, attempts__gt=0).select_related("advisor")
    return Worker(bool(seen and timezone.now() - seen < Pulse.PATIENCE) or any(map(is_under_way, busy)), seen)
