"""Stores what the core sync remembers between runs: each export's last good copy, its doubts, and odd client ids."""

from django.conf import settings
from django.db import models


class SyncedExport(models.Model):
    """Describes the last good copy of a core export, by which a worse one is recognised."""

    name = models.CharField(primary_key=True, max_length=64)
    day = models.DateField()
    modified = models.FloatField()
    rows = models.PositiveIntegerField()
    size = models.PositiveBigIntegerField()
    terminated = models.BooleanField()
    # For which no other source stands in during an outage. Of a sanctions list, the ids with which its files end.
    columns = models.JSONField(default=list)
    strays = models.JSONField(default=list)  # digests of the ids that are no client's, once someone has accepted them

    def __str__(self) -> str:
        return f"{self.name} of {self.day}"


class ExportDoubt(models.Model):
    """Describes, by counts alone, a change in an export that an advisor's last run has held back."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest of the change, which no other change has
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    export = models.CharField(max_length=64)
    counts = models.TextField()
    is_accepted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.export}: {self.counts}"


class RespeltId(models.Model):
    """Records that the core systems have come to write a client's id otherwise, and that this was accepted."""

    spelling = models.CharField(primary_key=True, max_length=64)
    core_id = models.CharField(max_length=64)  # as they wrote it when the memory was opened

    def __str__(self) -> str:
        return f"{self.spelling} for {self.core_id}"

    @classmethod
    def by_spelling(cls) -> dict[str, str]:
        """Return the id on file for each accepted spelling."""
        return dict(cls.objects.values_list("spelling", "core_id"))


class StoppedId(models.Model):
    """Marks a client whose id the client master seems to have given to another person. Nothing is synced for them."""

    client = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.client


class UnopenedClient(models.Model):
    """Marks a client of the client master who has no memory in Remy, so that no run looks after them."""

    id = models.CharField(primary_key=True, max_length=64)
    advisor = models.CharField(max_length=150, blank=True)  # as the client master names them

    def __str__(self) -> str:
        return self.id
