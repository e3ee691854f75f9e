"""Recovers the runs whose process was killed. Such a run is still recorded as running, but nobody holds its lock."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.utils import timezone
from filelock import Timeout

from memory.models import Run
from memory.queries.runs import run_lock

MOST_ATTEMPTS = 3  # at one step, after which the run counts as failed


def recover_killed_runs(advisor: User) -> None:
    """Recover the advisor's killed runs. A run that is really under way is left alone."""
    if not Run.objects.filter(advisor=advisor, state=Run.State.RUNNING).exists():
        return
    with suppress(Timeout), run_lock(advisor).acquire(blocking=False):
        requeue_or_fail_running(advisor)


def requeue_or_fail_running(advisor: User) -> None:
    """Queue again or fail every run that is recorded as running. The caller must hold the advisor's run lock.

    A worker's run is queued again, unless it keeps being killed. A command's run has no attempts, and fails.
    """
    killed = Run.objects.filter(advisor=advisor, state=Run.State.RUNNING)
    killed.filter(attempts__range=(1, MOST_ATTEMPTS - 1)).update(state=Run.State.QUEUED)
    killed.update(state=Run.State.FAILED, finished_at=timezone.now(), progress="")
