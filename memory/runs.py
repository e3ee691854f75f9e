"""Where an advisor's runs stand."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from filelock import FileLock, Timeout

from memory.models import Run


def run_lock(advisor: User) -> FileLock:
    """Held for the length of a run. The system frees it if the process dies."""
    return FileLock(Path(settings.REMY_HOME, "locks", f"run-{advisor.pk}"))


def latest_run(advisor: User, *, ended: bool = False) -> Run | None:
    """A run that is marked as running while nobody holds the lock was killed, and counts as failed."""
    runs = Run.objects.filter(advisor=advisor, job="refresh").order_by("pk")
    run = (runs.exclude(state__in=Run.ACTIVE) if ended else runs).last()
    if run and run.state == Run.State.RUNNING:
        try:
            with run_lock(advisor).acquire(blocking=False):
                Run.objects.filter(pk=run.pk, state=Run.State.RUNNING).update(state=Run.State.FAILED)
                run.refresh_from_db()
        except Timeout:
            pass
    return run
