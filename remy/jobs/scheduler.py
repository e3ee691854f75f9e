"""Starts each advisor's runs when they are due. django-q2 only supplies the minute's tick and the workers."""

from django.db import transaction
from django.utils import timezone
from django_q.models import Schedule as Tick

from memory.access import advisors
from remy.jobs.runs import enqueue
from remy.models import Schedule


def install() -> None:
    every_minute = {"func": "remy.jobs.scheduler.tick", "schedule_type": Tick.MINUTES, "minutes": 1}
    Tick.objects.get_or_create(name="tick", defaults=every_minute)


def tick() -> None:
    now = timezone.now()
    for advisor in advisors().exclude(pk__in=Schedule.objects.values("advisor")):
        Schedule.objects.get_or_create(advisor=advisor, job="refresh")
    active = Schedule.objects.filter(paused=False, advisor__in=advisors())
    for schedule in active.exclude(next_run__gt=now).select_related("advisor"):
        with transaction.atomic():
            # Of two clusters, one wins this update. However many nights were missed, one run makes up for them.
            claim = Schedule.objects.filter(pk=schedule.pk, next_run=schedule.next_run)
            if claim.update(next_run=schedule.following(now)) and schedule.next_run:
                enqueue(schedule.advisor)
