"""Says how often and when each job runs as Remy is shipped, and gives every advisor these schedules."""

import calendar
from datetime import time

from django.utils import timezone

from memory.access import advisors
from memory.models import Job
from remy.jobs.cadences import Cadence
from remy.models import DefaultSchedule, Schedule

# When each job runs until an admin changes that. The monitors follow the refresh, and the register follows them all.
SHIPPED_TIMINGS: dict[str, dict[str, object]] = {
    Job.REFRESH: {"cadence": Cadence.DAILY, "at": time(2, 0)},
    Job.SCREENING: {"cadence": Cadence.DAILY, "at": time(4, 0)},
    Job.SOW: {"cadence": Cadence.MONTHLY, "day": 1, "at": time(4, 15)},
    Job.REFERRALS: {"cadence": Cadence.WEEKLY, "weekday": calendar.MONDAY, "at": time(4, 30)},
    Job.DRIFT: {"cadence": Cadence.DAILY, "at": time(5, 0)},
    Job.DOC_EXPIRY: {"cadence": Cadence.DAILY, "at": time(5, 15)},
    Job.ACTIONS: {"cadence": Cadence.DAILY, "at": time(5, 30)},
    Job.IN_FLIGHT: {"cadence": Cadence.DAILY, "at": time(5, 45)},
}


def create_missing_schedules() -> None:
    """Give each advisor the schedules that they lack. None that exists is changed, so an upgrade keeps the tuning."""
    if DefaultSchedule.objects.count() < len(Job):
        DefaultSchedule.objects.bulk_create(map(shipped_schedule, Job), ignore_conflicts=True)
    existing = set(Schedule.objects.values_list("advisor", "job"))
    advisor_ids = list(advisors().values_list("pk", flat=True))
    missing = []
    for default in DefaultSchedule.objects.all():
        for advisor_id in advisor_ids:
            if (advisor_id, default.job) not in existing:
                next_run = default.following(timezone.now())
                missing.append(Schedule(advisor_id=advisor_id, job=default.job, next_run=next_run, **default.timing))
    Schedule.objects.bulk_create(missing, ignore_conflicts=True)


def shipped_schedule(job: Job) -> DefaultSchedule:
    """Return the job's default as Remy ships it, unsaved."""
    return DefaultSchedule(job=job, **SHIPPED_TIMINGS[job])
