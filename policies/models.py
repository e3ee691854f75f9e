"""Stores the history of each policy, and the changes that wait for approval."""

import gzip
import json
import logging
from pathlib import Path

from django.db import models
from django.forms import model_to_dict
from django.utils import timezone

from policies import files
from policies.packed_text import PackedText

logger = logging.getLogger(__name__)


class PolicyVersion(models.Model):
    """Holds a text that has been in force, verbatim. The newest stands in for a broken file."""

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

    @property
    def has_newer_default(self) -> bool:
        """Whether an upgrade has changed the shipped text since this version was made."""
        return self.default != files.shipped(self.name)

    @classmethod
    def latest(cls) -> dict[str, "PolicyVersion"]:
        """Return the newest version of each policy, by the policy's name."""
        newer = cls.objects.filter(name=models.OuterRef("name"), number__gt=models.OuterRef("number"))
        return {version.name: version for version in cls.objects.exclude(models.Exists(newer))}

    @classmethod
    def build(
        cls, name: str, text: str, number: int, *, reason: str, author: str = "", approver: str = ""
    ) -> "PolicyVersion":
        """Return an unsaved version of this text."""
        return cls(
            name=name,
            number=number,
            label=files.label_of(name, text),
            text=text,
            default=files.shipped(name),
            author=author,
            approver=approver,
            reason=reason,
        )

    @classmethod
    def discovered(cls, name: str, text: str, previous: "PolicyVersion | None") -> "PolicyVersion":
        """Return an unsaved version of a text that came by an upgrade or on disk."""
        number = previous.number + 1 if previous else 1
        version = cls.build(name, text, number, reason="Changed on disk")
        if previous is None or previous.is_default:
            if version.is_default:
                version.reason = "Shipped with Remy"
        elif not version.is_default:
            version.default = previous.default  # nobody has been shown how the default has changed
        return version

    def record(self) -> None:
        """Add a discovered version to the history. Of two processes that discover it, only one adds it."""
        self.at = timezone.now()
        PolicyVersion.objects.bulk_create([self], ignore_conflicts=True)
        PolicyVersion.objects.get(name=self.name, number=self.number).copy_to_knowledge_base()

    def copy_to_knowledge_base(self) -> None:
        """Put a copy in the knowledge base, so that the bank's backup of it holds the history of the rules."""
        record = json.dumps(model_to_dict(self, exclude=["id"]), default=str, indent=1)
        path = _history_folder() / f"{self.name}-{self.number}.json.gz"
        try:
            files.replace(path, gzip.compress(record.encode(), mtime=0))
        except OSError as error:
            logger.error("%s could not be copied to the knowledge base: %s", self, error.strerror)

    @classmethod
    def restore(cls) -> None:
        """Add the versions of which the knowledge base has a copy and the database has no row."""
        for path in _history_folder().glob("*.json.gz"):
            values = json.loads(gzip.decompress(path.read_bytes()))
            cls.objects.get_or_create(defaults=values, name=values["name"], number=values["number"])


class Proposal(models.Model):
    """Holds a change that waits for a second person, or that waited."""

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


def _history_folder() -> Path:
    return files.own_folder() / "policies"
