"""What an admin changes about the schedules. It counts from the next tick."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from remy.models import DefaultSchedule, Schedule


@transaction.atomic
def set_default(default: DefaultSchedule) -> None:
    default.save()
    _follow(default, Schedule.objects.filter(job=default.job, is_own=False))


def set_own(schedule: Schedule) -> None:
    schedule.is_own = schedule.timing != DefaultSchedule.objects.get(job=schedule.job).timing
    schedule.next_run = schedule.following(timezone.now())
    schedule.save()


def reset(schedule: Schedule) -> None:
    _follow(DefaultSchedule.objects.get(job=schedule.job), Schedule.objects.filter(pk=schedule.pk))


def pause(schedules: QuerySet[Schedule], *, paused: bool) -> None:
    """What fell due during a pause is not made up."""
    for schedule in schedules.exclude(paused=paused):
        schedules.filter(pk=schedule.pk).update(paused=paused, next_run=schedule.following(timezone.now()))


def _follow(default: DefaultSchedule, schedules: QuerySet[Schedule]) -> None:
    schedules.update(**default.timing, is_own=False, next_run=default.following(timezone.now()))
