"""This table records each purge and erasure, from its request to its certificate."""

from django.db import models

from memory.text.digests_and_ids import new_id


class Removal(models.Model):
    """A removal is a purge or an erasure. Once done it holds no content, and is the certificate."""

    class Kind(models.TextChoices):
        PURGE = "purge"
        ERASURE = "erasure"
        CALLED_OFF = "called off"  # an erasure that was asked for, and never carried out

    EXCLUSION = "Never store, card"  # how the reference of an advisor's purge begins
    # The fields that make up the certificate.
    CERTIFIED = (
        "id",
        "kind",
        "client",
        "reference",
        "requested_by",
        "requested_at",
        "approved_by",
        "done_at",
        "facts",
        "revisions",
        "last_hash",
        "other_folders",
        "name_check",
        "touched",
        "spared",
    )

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    kind = models.CharField(max_length=16, choices=Kind)
    client = models.CharField(max_length=64, db_index=True)
    reference = models.CharField(max_length=100)
    requested_by = models.CharField(max_length=150)
    requested_at = models.DateTimeField(auto_now_add=True)
    names = models.JSONField(default=list)  # what an erasure will look for in other folders, while it waits
    ticks = models.JSONField(default=dict)  # and how the person who asked has ticked each line of its list
    called_off_by = models.CharField(max_length=150, blank=True)
    called_off_at = models.DateTimeField(null=True)
    approved_by = models.CharField(max_length=150, blank=True)
    done_at = models.DateTimeField(null=True)
    facts = models.JSONField(default=list)  # the ids of those purged
    # What it changes, by ids and positions: see `carry_out.Touch`. A certificate of release 0.2 does not say.
    touched = models.JSONField(null=True)
    spared = models.JSONField(default=list)  # what was listed too, and is left as it is
    revisions = models.PositiveIntegerField(default=0)
    last_hash = models.CharField(max_length=64, blank=True)  # of the client's journal
    other_folders = models.PositiveIntegerField(default=0)
    # Two digits that one name in 256 shares, by which a new client under an erased id is noticed.
    name_check = models.CharField(max_length=2, blank=True)
    swept = models.BooleanField(default=False)  # the files and the database's free space are clean too

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    @classmethod
    def of_further_words(cls) -> "models.QuerySet[Removal]":
        """Return the finished ones that can have removed words which no tombstone bars, so not the exclusions."""
        return cls.objects.exclude(done_at=None).exclude(kind=cls.Kind.PURGE, reference__startswith=cls.EXCLUSION)

    @classmethod
    def has_erased(cls, client_id: str) -> bool:
        """Return whether an erasure of this client has been carried out."""
        return cls.objects.filter(kind=cls.Kind.ERASURE, client=client_id).exclude(done_at=None).exists()
