"""Stores when the jobs run: a default for each job, and a schedule for each advisor and job."""

from django.conf import settings
from django.db import models

from memory.models import Job
from remy.jobs.cadences import Timing


class DefaultSchedule(Timing):
    """Holds a job's timing for every advisor who has none of their own."""

    job = models.CharField(primary_key=True, max_length=32, choices=Job)
    paused = models.BooleanField(default=False)  # for every advisor, whatever their own schedule says

    def __str__(self) -> str:
        return f"{self.get_job_display()}, by default"


class Schedule(Timing):
    """Holds the timing of one job for one advisor."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    job = models.CharField(max_length=32, default=Job.REFRESH, choices=Job)
    is_own = models.BooleanField(default=False)  # else it changes with the job's default
    paused = models.BooleanField(default=False)
    next_run = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["advisor", "job"], name="one_schedule")]

    def __str__(self) -> str:
        return f"{self.get_job_display()} of {self.advisor}"

    @classmethod
    def unpaused(cls) -> "models.QuerySet[Schedule]":
        """Return the schedules that are paused neither for their advisor nor for everyone."""
        paused_jobs = DefaultSchedule.objects.filter(paused=True).values("job")
        return cls.objects.filter(paused=False).exclude(job__in=paused_jobs)
