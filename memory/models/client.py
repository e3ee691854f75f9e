"""This table holds the clients: who they are, who advises them, and how far their folder is published."""

from collections.abc import Mapping

from django.conf import settings
from django.db import models

from memory.models.plain_sql import Table


class Client(models.Model):
    """A client is the owner of one folder. Their facts are in the tables of `memory.models.contents`."""

    id = models.CharField(primary_key=True, max_length=64)
    name = models.CharField(max_length=300)
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Whom the core system last named. A handover by hand holds until that changes.
    core_advisor = models.CharField(max_length=150, blank=True)
    archived = models.BooleanField(default=False)
    core_archived = models.BooleanField(default=False)  # likewise: compliance's choice holds until this changes
    reviewed_on = models.DateField(null=True)  # when it was archived, or last left there
    hold = models.TextField(blank=True)  # the case reference of each legal hold, one on each line
    revision = models.PositiveIntegerField(default=0)
    schema = models.CharField(max_length=32, blank=True)  # the version by which its pages were built
    # Per export: the date of the last sync, and a digest of the rows that it brought. A field that has fallen behind
    # its export has its own date, under `export/field`. The stamp of the file that gave all of an export's values is
    # the fingerprint of `export/file`.
    synced = models.JSONField(default=dict)
    fingerprints = models.JSONField(default=dict)
    # How far the folder has caught up with the database, and in whose home it stands.
    unpublished = models.BooleanField(default=True, db_index=True)
    published_revision = models.PositiveIntegerField(default=0)
    published_in = models.CharField(max_length=150, blank=True)
    rewritten = models.BooleanField(default=False)  # its past has changed, and the folder still has the old words

    def __str__(self) -> str:
        return self.id

    @property
    def holds(self) -> list[str]:
        """The case references of the client's legal holds."""
        return self.hold.splitlines()

    def is_synced_from(self, export: str, stamp: str) -> bool:
        """Return whether the last sync took all the export's values from the file with this stamp."""
        return bool(stamp) and self.fingerprints.get(f"{export}/file") == stamp

    def note_stamps(self, stamps: Mapping[str, str]) -> bool:
        """Keep the stamp of each export's file, unsaved. Return whether any of them is new."""
        fingerprints = {f"{export}/file": stamp for export, stamp in stamps.items()}
        has_changed = not fingerprints.items() <= self.fingerprints.items()
        self.fingerprints.update(fingerprints)
        return has_changed


CLIENTS = Table(Client)
