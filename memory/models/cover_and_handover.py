"""These tables record who stands in for an advisor, and which clients have left an advisor's book."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Cover(models.Model):
    """A cover gives a deputy access to an advisor's book, from the first day to the last."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    deputy = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    first_day = models.DateField()
    last_day = models.DateField()

    def __str__(self) -> str:
        return f"cover by {self.deputy} from {self.first_day} to {self.last_day}"


class Handover(models.Model):
    """A client has left an advisor's book. That advisor's sources may still hold mail and meetings of theirs."""

    client = models.ForeignKey("Client", models.CASCADE, related_name="+")
    former = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)  # when those sources were last read to their end

    def __str__(self) -> str:
        return f"handover of {self.client_id}"
