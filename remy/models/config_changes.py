"""Stores the versions of the bank's people, schedules and sources, and who has seen each."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from memory.text.digests_and_ids import new_id


class ConfigChange(models.Model):
    """Records one change to the configuration. It is never altered, and holds no secret and nothing of a client."""

    class Kind(models.TextChoices):
        PERSON = "person", "People"
        BOOK = "book", "Books and cover"
        SCHEDULE = "schedule", "Schedules"
        SOURCE = "source", "Sources"

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    by = models.CharField(max_length=150)  # a username, or words such as "the command line"
    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.CharField(max_length=200)
    summary = models.TextField()
    note = models.TextField(blank=True)  # what a reviewer should know besides
    # The subject's settings in words, by their labels. They are empty while it does not exist.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    # Usernames, each between spaces: whom it is about, and which of them are told of it.
    concerns = models.TextField(blank=True)
    tells = models.TextField(blank=True)
    is_for_compliance = models.BooleanField(default=False)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return self.summary

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        """The label of each setting that has changed, with its value before and after."""
        differences = []
        for label in sorted(self.before | self.after):
            before = self.before.get(label, "")
            after = self.after.get(label, "")
            if before != after:
                differences.append((label, before, after))
        return differences


class SeenChange(models.Model):
    """Marks a change as seen by one user. Nobody can take it out of another's queue."""

    change = models.ForeignKey(ConfigChange, models.CASCADE, related_name="seen")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "change"], name="seen_once")]

    def __str__(self) -> str:
        return f"{self.change_id} seen by {self.user}"
