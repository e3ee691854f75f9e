"""Applies what an admin changes about the schedules. A change counts from the next tick."""

from django.db.models import QuerySet
from django.utils import timezone

from remy.configuration.versions import Author, versioned
from remy.models import DefaultSchedule, Schedule


def set_default(default: DefaultSchedule, *, by: Author) -> None:
    """Save a job's default timing, and give it to every advisor who has none of their own."""
    with versioned(default, by=by):
        default.save()
        _apply_default(default, Schedule.objects.filter(job=default.job, is_own=False))


def set_own(schedule: Schedule, *, by: Author) -> None:
    """Save one advisor's timing. If it equals the default, it follows the default from now on."""
    with versioned(schedule, by=by):
        schedule.is_own = schedule.timing != DefaultSchedule.objects.get(job=schedule.job).timing
        schedule.next_run = schedule.following(timezone.now())
        schedule.save()


def reset(schedule: Schedule, *, by: Author) -> None:
    """Put one advisor's schedule back to the default."""
    with versioned(schedule, by=by):
        _apply_default(DefaultSchedule.objects.get(job=schedule.job), Schedule.objects.filter(pk=schedule.pk))


def pause(schedule: Schedule, *, paused: bool, by: Author) -> None:
    """Pause or resume one advisor's job. What fell due during a pause is not made up."""
    with versioned(schedule, by=by):
        changing = Schedule.objects.filter(pk=schedule.pk).exclude(paused=paused)
        changing.update(paused=paused, next_run=schedule.following(timezone.now()))


def pause_job(default: DefaultSchedule, *, paused: bool, by: Author) -> None:
    """Pause or resume a job for everyone, later advisors too. One advisor's own pause is another matter, and stays."""
    with versioned(default, by=by):
        has_changed = DefaultSchedule.objects.filter(pk=default.pk).exclude(paused=paused).update(paused=paused)
        if not has_changed:
            return
        schedules = list(Schedule.objects.filter(job=default.job))
        for schedule in schedules:
            schedule.next_run = schedule.following(timezone.now())
        Schedule.objects.bulk_update(schedules, ["next_run"])


def _apply_default(default: DefaultSchedule, schedules: QuerySet[Schedule]) -> None:
    schedules.update(**default.timing, is_own=False, next_run=default.following(timezone.now()))
