"""Applies what an admin changes about the schedules. A change counts from the next tick."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from remy.models import DefaultSchedule, Schedule


@transaction.atomic
def set_default(default: DefaultSchedule) -> None:
    """Save a job's default timing, and give it to every advisor who has none of their own."""
    default.save()
    _apply_default(default, Schedule.objects.filter(job=default.job, is_own=False))


def set_own(schedule: Schedule) -> None:
    """Save one advisor's timing. If it equals the default, it follows the default from now on."""
    schedule.is_own = schedule.timing != DefaultSchedule.objects.get(job=schedule.job).timing
    schedule.next_run = schedule.following(timezone.now())
    schedule.save()


def reset(schedule: Schedule) -> None:
    """Put one advisor's schedule back to the default."""
    _apply_default(DefaultSchedule.objects.get(job=schedule.job), Schedule.objects.filter(pk=schedule.pk))


def pause(schedules: QuerySet[Schedule], *, paused: bool) -> None:
    """Pause or resume the schedules. What fell due during a pause is not made up."""
    for schedule in schedules.exclude(paused=paused):
        schedules.filter(pk=schedule.pk).update(paused=paused, next_run=schedule.following(timezone.now()))


def _apply_default(default: DefaultSchedule, schedules: QuerySet[Schedule]) -> None:
    schedules.update(**default.timing, is_own=False, next_run=default.following(timezone.now()))
