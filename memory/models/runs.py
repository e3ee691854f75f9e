"""The record of the jobs' runs, and the worker's sign of life."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from memory.models.outside_folders import Worded
from memory.text.strings import REMOVED


class Job(models.TextChoices):
    REFRESH = "refresh", "Refresh"
    SCREENING = "screening", "Screening"
    SOW = "sow", "Source of wealth"
    REFERRALS = "referrals", "Referrals"
    DRIFT = "drift", "Drift"
    DOC_EXPIRY = "doc-expiry", "Document expiry"
    ACTIONS = "actions", "Actions sync"
    IN_FLIGHT = "in-flight", "In flight"


class Run(Worded):
    """One run of a job for an advisor, and what it could and could not read."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        COMPLETE = "complete"
        PARTIAL = "partial"
        UNAVAILABLE = "unavailable"  # it lacked what it works on
        FAILED = "failed"

    ACTIVE = (State.QUEUED, State.RUNNING)

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    job = models.CharField(max_length=32, choices=Job, default=Job.REFRESH)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    started_at = models.DateTimeField(auto_now_add=True)
    queued_at = models.DateTimeField(default=timezone.now)  # a long run goes to the back after each step
    finished_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)  # by a worker, at the present step
    seconds = models.FloatField(default=0)
    progress = models.CharField(max_length=200, blank=True)
    items_read = models.PositiveIntegerField(default=0)
    sources = models.JSONField(default=list)
    tally = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["advisor", "job", "-id"], name="latest_run"),
            models.Index(fields=["state"], name="runs_by_state"),
        ]

    def __str__(self) -> str:
        return f"{self.job} {self.pk}"

    @property
    def duration(self) -> str:
        minutes, seconds = divmod(round(self.seconds), 60)
        return f"{minutes} min {seconds} s" if minutes else f"{self.seconds:.1f} s"

    @property
    def problems(self) -> list[str]:
        return [problem for source in self.sources for problem in source["problems"]]

    def strike(self) -> None:
        self.sources = [
            source | {"detail": REMOVED, "problems": [REMOVED] * len(source["problems"])} for source in self.sources
        ]
        self.save(update_fields=["sources"])


class Screening(models.Model):
    """The last time that one client was checked against the lists."""

    client = models.OneToOneField("Client", models.CASCADE, primary_key=True, related_name="+")
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()  # of the client's memory, from which the names were taken
    oldest_list = models.DateField(null=True)

    def __str__(self) -> str:
        return f"screening of {self.client_id}"


class Pulse(models.Model):
    """One row: when a worker last took up a task. The scheduler gives it one each minute."""

    PATIENCE = timedelta(minutes=3)

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"worker seen at {self.at}"

    @classmethod
    def beat(cls) -> None:
        cls.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
