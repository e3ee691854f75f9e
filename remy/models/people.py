"""Stores what is under way for a person: their sign-in link, and the work on their book."""

from django.conf import settings
from django.db import models


class Invitation(models.Model):
    """Lets one person choose how they sign in, once. Only a digest of the link's secret is kept."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link for {self.user}"


class BookJob(models.Model):
    """Holds a write that each client of one book needs. It is deleted once the last has had it."""

    class Kind(models.TextChoices):
        MOVE = "move"
        COVER_GRANTED = "cover granted"
        COVER_ENDED = "cover ended"

    kind = models.CharField(max_length=16, choices=Kind)
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    colleague = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    cover = models.TextField(blank=True)  # in the words of the clients' change logs
    by = models.CharField(max_length=150)
    last_client = models.CharField(max_length=64, blank=True)  # up to whose id it has got
    has_tried_all = models.BooleanField(default=False)
    put_off = models.JSONField(default=list)  # the ids of the clients whose write is to be tried again

    def __str__(self) -> str:
        return f"{self.kind} in the book of {self.advisor}"
