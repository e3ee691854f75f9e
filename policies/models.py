import gzip
import json
import logging

from django.db import models
from django.forms import model_to_dict
from django.utils import timezone

from policies import files
from policies.fields import PackedText

logger = logging.getLogger(__name__)


class PolicyVersion(models.Model):
    """A text that has been in force, verbatim. The newest stands in for a broken file."""

    name = models.CharField(max_length=64)
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=32, db_index=True)  # by which cards and the change log cite it
    text = PackedText()
    default = PackedText()  # the shipped text that the bank had before it
    at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=150, blank=True)  # empty if it did not come through the admin
    approver = models.CharField(max_length=150, blank=True)
    reason = models.CharField(max_length=500)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "number"], name="one_policy_version")]

    def __str__(self) -> str:
        return f"{self.name}, version {self.number}"

    @property
    def is_default(self) -> bool:
        return self.text == self.default

    @classmethod
    def latest(cls) -> dict[str, "PolicyVersion"]:
        newer = cls.objects.filter(name=models.OuterRef("name"), number__gt=models.OuterRef("number"))
        return {version.name: version for version in cls.objects.exclude(models.Exists(newer))}

    @classmethod
    def of(cls, name: str, text: str, number: int, **signed: str) -> "PolicyVersion":
        label, default = files.label_of(name, text), files.shipped(name)
        return cls(name=name, number=number, label=label, text=text, default=default, **signed)

    @classmethod
    def found(cls, name: str, text: str, after: "PolicyVersion | None") -> None:
        """Records a text that came by an upgrade or on disk. Of two processes that find it, one does."""
        is_shipped = text == files.shipped(name) and (after is None or after.is_default)
        reason = "Shipped with Remy" if is_shipped else "Changed on disk"
        version = cls.of(name, text, after.number + 1 if after else 1, reason=reason)
        if after and not version.is_default and not after.is_default:
            version.default = after.default  # nobody has been shown how it changed
        PolicyVersion.objects.bulk_create([version], ignore_conflicts=True)
        cls.objects.get(name=name, number=version.number).file_away()

    @classmethod
    def restore(cls) -> None:
        """From the copies in the knowledge base."""
        for path in (files.own_folder() / "policies").glob("*.json.gz"):
            values = json.loads(gzip.decompress(path.read_bytes()))
            cls.objects.get_or_create(values, name=values["name"], number=values["number"])

    def file_away(self) -> None:
        """Puts a copy in the knowledge base, so that the bank's backup of it holds the history of the rules."""
        record = json.dumps(model_to_dict(self, exclude=["id"]), default=str, indent=1)
        path = files.own_folder() / "policies" / f"{self.name}-{self.number}.json.gz"
        try:
            files.replace(path, gzip.compress(record.encode(), mtime=0))
        except OSError as error:
            logger.error("%s could not be copied to the knowledge base: %s", self, error.strerror)


class Proposal(models.Model):
    """A change that waits for a second person, or that waited."""

    class State(models.TextChoices):
        WAITING = "waiting"
        PUBLISHED = "published"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    name = models.CharField(max_length=64)
    base = models.PositiveIntegerField()  # the version that its author edited
    text = PackedText()
    at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=150)
    reason = models.CharField(max_length=500)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    decided_by = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return f"change to {self.name} by {self.author}"
