"""Deletes the records of runs once they have been kept for long enough."""

from datetime import timedelta

from django.utils import timezone

from memory.models import Run
from memory.queries.runs import last_of_each

RUNS_KEPT = timedelta(days=90)  # the last run of each job is kept for longer


def delete_old_runs() -> None:
    """Delete the records of the runs that ended long ago, except the last of each advisor's job."""
    old_runs = Run.objects.filter(finished_at__lt=timezone.now() - RUNS_KEPT)
    if old_runs.exists():
        old_runs.exclude(pk__in=last_of_each(Run.objects.all())).delete()
