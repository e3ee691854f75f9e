"""These tables record the runs of the jobs, and when each client was last screened."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from memory.models.worded import Worded
from memory.text.markers import REMOVED


class Job(models.TextChoices):
    """A job is the refresh or one of the monitors."""

    REFRESH = "refresh", "Refresh"
    SCREENING = "screening", "Screening"
    SOW = "sow", "Source of wealth"
    REFERRALS = "referrals", "Referrals"
    DRIFT = "drift", "Drift"
    DOC_EXPIRY = "doc-expiry", "Document expiry"
    ACTIONS = "actions", "Actions sync"
    IN_FLIGHT = "in-flight", "In flight"


class Run(Worded):
    """A run is one turn of a job for an advisor. It records what it could and could not read."""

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
        """How long it ran, in words."""
        minutes, seconds = divmod(round(self.seconds), 60)
        if minutes:
            return f"{minutes} min {seconds} s"
        return f"{self.seconds:.1f} s"

    @property
    def problems(self) -> list[str]:
        """The problems of all its sources."""
        problems = []
        for source in self.sources:
            problems += source["problems"]
        return problems

    def strike(self) -> None:
        """Replace the remarks on each source, and keep the run and its figures."""
        struck = []
        for source in self.sources:
            struck.append(source | {"detail": REMOVED, "problems": [REMOVED] * len(source["problems"])})
        self.sources = struck
        self.save(update_fields=["sources"])


class Screening(models.Model):
    """A screening records the last time that one client was checked against the lists."""

    client = models.OneToOneField("Client", models.CASCADE, primary_key=True, related_name="screening")
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()  # of the client's memory, from which the names were taken
    oldest_list = models.DateField(null=True)

    def __str__(self) -> str:
        return f"screening of {self.client_id}"
