"""Queues each advisor's runs when they are due. django-q2 only supplies the minute's tick and the workers."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django_q.models import Schedule as Tick
from django_q.tasks import async_task

from memory.access import advisors
from memory.models import Job, Pulse, Run
from memory.queries.runs import last_of_each
from memory.run_recovery import recover_killed_runs
from remy.accounts.move_book_and_cover import wake_worker_for_jobs
from remy.admin.activity.backlog_and_unscreened import keep_stock_if_due
from remy.jobs.default_schedules import create_missing_schedules
from remy.jobs.old_runs import delete_old_runs
from remy.jobs.runner import enqueue, wake_worker
from remy.models import Schedule
from remy.ops.settings_copy import file_away_if_possible
from remy.sources.inbox import files_in

RETRY_AFTER = timedelta(minutes=10)  # the least time between a refresh and one that a late export brings on


def install() -> None:
    """Have django-q2 call `tick` every minute, and once now."""
    every_minute = {"func": "remy.jobs.scheduler.tick", "schedule_type": Tick.MINUTES, "minutes": 1}
    Tick.objects.get_or_create(name="tick", defaults=every_minute)
    async_task(every_minute["func"])  # a cluster first looks at its schedules after half a minute


def tick() -> None:
    """Queue the runs that are due, recover killed ones and tidy up. django-q2 calls this by name, every minute."""
    Pulse.beat()
    now = timezone.now()
    create_missing_schedules()
    _enqueue_due_runs(now)
    _refresh_where_exports_are_back(now)
    for run in Run.objects.filter(state=Run.State.RUNNING).select_related("advisor"):
        recover_killed_runs(run.advisor)
    if Run.objects.filter(state=Run.State.QUEUED).exists():
        wake_worker()
    wake_worker_for_jobs()
    delete_old_runs()
    file_away_if_possible()
    keep_stock_if_due()


def _enqueue_due_runs(now: datetime) -> None:
    """Queue one run for each schedule that is due, however many were missed, and set its next time."""
    due = Schedule.unpaused().filter(advisor__in=advisors()).exclude(next_run__gt=now)
    # After days down everything is due at once, and then too the refresh goes first.
    for schedule in sorted(due.select_related("advisor"), key=lambda schedule: Job.values.index(schedule.job)):
        with transaction.atomic():
            # Of two clusters, one wins this update.
            unclaimed = Schedule.objects.filter(pk=schedule.pk, next_run=schedule.next_run)
            is_claimed = unclaimed.update(next_run=schedule.following(now))
            if is_claimed and schedule.next_run:
                enqueue(schedule.advisor, schedule.job)


def _refresh_where_exports_are_back(now: datetime) -> None:
    """Queue a refresh for each advisor whose last one had trouble with the exports, if a file has arrived since."""
    unpaused = Schedule.unpaused().filter(job=Job.REFRESH, advisor__in=advisors())
    refreshes = last_of_each(Run.objects.filter(job=Job.REFRESH, advisor__in=unpaused.values("advisor")))
    incomplete = refreshes.exclude(state=Run.State.COMPLETE).filter(started_at__lt=now - RETRY_AFTER)
    for run in incomplete.select_related("advisor"):
        had_trouble = any(source["name"] == "core" and source["problems"] for source in run.sources)
        if had_trouble and _has_an_export_arrived(run.started_at, now):
            enqueue(run.advisor)


def _has_an_export_arrived(since: datetime, until: datetime) -> bool:
    """Return whether a file came into the exports' folder in this time. One that was moved there counts too."""
    for path in files_in(Path(settings.REMY_HOME, "inbox", "core"), []):
        with suppress(OSError):
            if since.timestamp() < path.stat().st_ctime <= until.timestamp():
                return True
    return False
