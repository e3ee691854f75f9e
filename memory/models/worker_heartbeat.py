"""This table holds the worker's last sign of life, and says when the worker counts as down."""

from datetime import timedelta

from django.db import models
from django.utils import timezone


class Pulse(models.Model):
    """The one row says when a worker last took up a task. The scheduler gives it one each minute."""

    PATIENCE = timedelta(minutes=3)  # after so long without a beat, an idle worker counts as dead

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"worker seen at {self.at}"

    @classmethod
    def beat(cls) -> None:
        """Record that a worker is alive now."""
        cls.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
