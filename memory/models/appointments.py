"""This table holds the events of the advisors' calendars that are with a client."""

from django.conf import settings
from django.db import models

from memory.models.client import Client
from memory.models.worded import Worded
from memory.text.markers import REMOVED


class Appointment(Worded):
    """An appointment is a calendar event with a client. It enters the page `meetings` once it is past."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    identity = models.CharField(max_length=64)
    origin = models.CharField(max_length=64)  # a digest of the file's path
    ref = models.TextField()
    link = models.TextField(blank=True)
    revision = models.IntegerField()
    subject = models.TextField()
    starts = models.DateTimeField()
    ends = models.DateTimeField()
    all_day = models.BooleanField()
    cancelled = models.BooleanField()
    recorded = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["advisor", "identity", "client"], name="one_appointment")]
        indexes = [models.Index(fields=["advisor", "recorded", "starts"], name="appointments_ahead")]

    def __str__(self) -> str:
        return f"{self.client_id} at {self.starts}"

    def strike(self) -> None:
        """Replace the subject, and keep the appointment."""
        self.subject = REMOVED
        self.save(update_fields=["subject"])
