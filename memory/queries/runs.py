"""Reads where the runs and the worker stand."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Max, QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from memory.models import Job, Pulse, Run
from memory.queries.prepared import prepared


def run_lock(advisor: User) -> FileLock:
    """Return the lock that is held for the length of a step, so that an advisor's runs take turns.

    The system frees it if the process dies.
    """
    return FileLock(Path(settings.REMY_HOME, "locks", f"run-{advisor.pk}"))


def latest_run(advisor: User, job: str = Job.REFRESH, *, ended: bool = False) -> Run | None:
    """Return the advisor's latest run of a job, or with `ended` the latest that is over."""
    runs = Run.objects.filter(advisor=advisor, job=job).order_by("pk")
    if ended:
        runs = runs.exclude(state__in=Run.ACTIVE)
    return runs.last()


def last_of_each(runs: QuerySet[Run]) -> QuerySet[Run]:
    """Return, for each advisor and job, the last of these runs that has ended."""
    active = Run.objects.filter(state__in=Run.ACTIVE)  # These are few, so indexes answer without a look at each run.
    ended = runs.exclude(pk__in=active).values("advisor", "job").annotate(last=Max("pk"))
    return Run.objects.filter(pk__in=ended.values("last"))


@prepared
def newest_runs_of(usernames: list[str]) -> QuerySet[Run]:
    """Return these advisors' active runs, and for each job their last that has ended. The latest comes first."""
    runs = Run.objects.filter(advisor__username__in=usernames)
    keys = last_of_each(runs).values("pk").union(runs.filter(state__in=Run.ACTIVE).values("pk"), all=True)
    return Run.objects.filter(pk__in=keys).order_by("-pk")


def is_under_way(run: Run) -> bool:
    """Return whether a run that is recorded as running really is. If nobody holds its lock, it was killed."""
    try:
        with run_lock(run.advisor).acquire(blocking=False):
            return False
    except Timeout:
        return True


class Worker(NamedTuple):
    """This says whether a background worker is running, and when one last took up a task."""

    is_alive: bool
    last_seen: datetime | None


def worker() -> Worker:
    """Return the state of the worker. One that is busy with a long step is alive too."""
    last_seen = Pulse.objects.values_list("at", flat=True).first()
    if last_seen and timezone.now() - last_seen < Pulse.PATIENCE:
        return Worker(True, last_seen)
    running = Run.objects.filter(state=Run.State.RUNNING, attempts__gt=0).select_related("advisor")
    return Worker(any(is_under_way(run) for run in running), last_seen)
