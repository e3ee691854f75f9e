"""Queues each advisor's runs when they are due. django-q2 only supplies the minute's tick and the workers."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django_q.models import Schedule as Tick
from django_q.tasks import async_task

from memory.access import advisors
from memory.models import Job, Pulse, Run
from memory.queries.runs import last_of_each
from memory.run_recovery import recover_killed_runs
from remy.jobs.runner import enqueue, wake
from remy.models import DefaultSchedule, Schedule
from remy.ops.tables import file_away_if_possible

RUNS_KEPT = timedelta(days=90)


def install() -> None:
    every_minute = {"func": "remy.jobs.scheduler.tick", "schedule_type": Tick.MINUTES, "minutes": 1}
    Tick.objects.get_or_create(name="tick", defaults=every_minute)
    async_task(every_minute["func"])  # a cluster first looks at its schedules after half a minute


def tick() -> None:
    Pulse.beat()
    now = timezone.now()
    create_missing_schedules()
    due = Schedule.objects.filter(paused=False, advisor__in=advisors()).exclude(next_run__gt=now)
    # After days down everything is due at once, and then too the refresh goes first.
    for schedule in sorted(due.select_related("advisor"), key=lambda one: Job.values.index(one.job)):
        with transaction.atomic():
            # Of two clusters, one wins this update. However many runs were missed, one makes up for them.
            claim = Schedule.objects.filter(pk=schedule.pk, next_run=schedule.next_run)
            if claim.update(next_run=schedule.following(now)) and schedule.next_run:
                enqueue(schedule.advisor, schedule.job)
    for run in Run.objects.filter(state=Run.State.RUNNING).select_related("advisor"):
        recover_killed_runs(run.advisor)
    if Run.objects.filter(state=Run.State.QUEUED).exists():
        wake()
    if (old := Run.objects.filter(finished_at__lt=now - RUNS_KEPT)).exists():
        old.exclude(pk__in=last_of_each(Run.objects.all())).delete()
    file_away_if_possible()


def create_missing_schedules() -> None:
    """Gives each advisor the schedules that they lack. It changes none that exists, so an upgrade keeps the tuning."""
    if DefaultSchedule.objects.count() < len(Job):
        DefaultSchedule.objects.bulk_create(map(DefaultSchedule.shipped, Job), ignore_conflicts=True)
    known, ours = set(Schedule.objects.values_list("advisor", "job")), advisors().values_list("pk", flat=True)
    lacking = (
        Schedule(advisor_id=advisor, job=default.job, next_run=default.following(timezone.now()), **default.timing)
        for default in DefaultSchedule.objects.all()
        for advisor in ours
        if (advisor, default.job) not in known
    )
    Schedule.objects.bulk_create(lacking, ignore_conflicts=True)
