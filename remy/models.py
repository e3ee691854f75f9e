"""What the jobs remember between runs. None of it is a client's memory."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models

from memory.facts.text import REMOVED
from memory.models import Worded


def default_zone() -> str:
    return settings.TIME_ZONE


def validate_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError("Name a time zone such as Europe/Zurich.")


class Schedule(models.Model):
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    job = models.CharField(max_length=32, default="refresh", choices=[("refresh", "Refresh run")])
    at = models.TimeField("daily at", default=time(2, 0))
    zone = models.CharField("time zone", max_length=64, default=default_zone, validators=[validate_zone])
    paused = models.BooleanField(default=False)
    next_run = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["advisor", "job"], name="one_schedule")]

    def __str__(self) -> str:
        return f"{self.get_job_display()} of {self.advisor}"

    def following(self, moment: datetime) -> datetime:
        """Counted by the calendar in the schedule's zone, so that a change of clocks neither shifts nor doubles it."""
        zone = ZoneInfo(self.zone)
        today = moment.astimezone(zone).date()
        times = (datetime.combine(today + timedelta(days), self.at, zone).astimezone(UTC) for days in (0, 1, 2))
        return next(when for when in times if when > moment)


class SyncedExport(models.Model):
    """The last good copy of a core export, by which a worse one is recognised."""

    name = models.CharField(primary_key=True, max_length=64)
    day = models.DateField()
    modified = models.FloatField()
    rows = models.PositiveIntegerField()
    size = models.PositiveBigIntegerField()
    terminated = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.name} of {self.day}"


class SeenFile(Worded):
    """A file in the inbox that need not be opened again. Its path could say too much, so only a digest is kept."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    origin = models.CharField(max_length=64)
    source = models.CharField(max_length=16)
    stamp = models.CharField(max_length=64)
    book = models.CharField(max_length=64, blank=True)  # set if some of it concerned nobody in that book
    problem = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["advisor", "origin"], name="one_seen_file")]

    def __str__(self) -> str:
        return self.origin[:8]

    def strike(self) -> None:
        self.problem = f"{REMOVED} is unread."
        self.save(update_fields=["problem"])
