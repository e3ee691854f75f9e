"""What the application reads. Only the store writes the first six, and only for the write service."""

import json
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

from memory.check.question import Question
from memory.facts.fact import Fact
from memory.facts.text import REMOVED, new_id


class Client(models.Model):
    id = models.CharField(primary_key=True, max_length=64)
    name = models.CharField(max_length=300)
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="clients")
    # Whom the core system last named. A handover by hand holds until that changes.
    core_advisor = models.CharField(max_length=150, blank=True)
    archived = models.BooleanField(default=False)
    core_archived = models.BooleanField(default=False)  # likewise: compliance's choice holds until this changes
    reviewed_on = models.DateField(null=True)  # when it was archived, or last left there
    hold = models.CharField(max_length=100, blank=True)  # the reference of a legal hold
    revision = models.PositiveIntegerField(default=0)
    schema = models.CharField(max_length=32, blank=True)  # the version by which its pages were built
    # Per export: the date of the last sync, and a digest of the rows that it brought. A field that has fallen behind
    # its export has its own date, under `export/field`.
    synced = models.JSONField(default=dict)
    fingerprints = models.JSONField(default=dict)
    # How far the folder has caught up with the database, and in whose home it stands.
    unpublished = models.BooleanField(default=True, db_index=True)
    published_revision = models.PositiveIntegerField(default=0)
    published_in = models.CharField(max_length=150, blank=True)
    rewritten = models.BooleanField(default=False)  # its past has changed, and the folder still has the old words

    def __str__(self) -> str:
        return self.id


class FactRow(models.Model):
    """One state of a fact, from revision `since` until just before revision `until`."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    fact_id = models.CharField(max_length=16, db_index=True)
    since = models.PositiveIntegerField()
    until = models.PositiveIntegerField(null=True)
    page = models.CharField(max_length=64)
    part = models.PositiveIntegerField()
    field = models.CharField(max_length=64)
    key = models.CharField(max_length=16, blank=True)
    status = models.CharField(max_length=16)
    date = models.DateField()
    heard = models.DateField()  # its latest source
    due = models.DateField(null=True)
    expires = models.DateField(null=True)
    words = models.TextField()  # folded, for search
    data = models.JSONField()

    class Meta:
        indexes = [
            models.Index(fields=["client", "page", "part"], name="live_page", condition=models.Q(until=None)),
            models.Index(fields=["client", "field", "key"], name="live_slot", condition=models.Q(until=None)),
        ]

    def __str__(self) -> str:
        return f"{self.fact_id} since {self.since}"

    @cached_property
    def fact(self) -> Fact:
        return Fact.model_validate(self.data)


class QuestionRow(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    state = models.CharField(max_length=16)
    form = models.CharField(max_length=16)
    new = models.CharField(max_length=16)
    stored = models.CharField(max_length=16, blank=True)
    asked_at = models.DateTimeField()
    review_on = models.DateField(null=True)
    answered_at = models.DateTimeField(null=True)
    data = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["client", "state"], name="question_state")]

    def __str__(self) -> str:
        return self.id

    @cached_property
    def question(self) -> Question:
        return Question.model_validate(self.data)


class AnswerRow(models.Model):
    """How a card was answered. It names no advisor, since the figures are by topic alone."""

    question = models.ForeignKey(QuestionRow, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=64)
    day = models.DateField(db_index=True)
    verdict = models.CharField(max_length=16)
    listable = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.topic}: {self.verdict}"


class PageRow(models.Model):
    """The latest version of one Markdown file."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=96)
    version = models.PositiveIntegerField(default=0)
    body = models.TextField()
    unpublished = models.BooleanField(default=True)
    published_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["client", "name"], name="one_page")]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"


class Entry(models.Model):
    """One write: its line of the journal, its lines of `changes.md`, and the size of each file after it."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    at = models.DateTimeField()
    hash = models.CharField(max_length=64)
    journal = models.TextField()
    journal_end = models.PositiveBigIntegerField()
    log = models.TextField()
    log_end = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["client", "revision"], name="one_revision")]

    def __str__(self) -> str:
        return f"revision {self.revision}"

    @cached_property
    def record(self) -> dict[str, Any]:
        return dict(json.loads(self.journal))


class Mined(models.Model):
    """The mining log: which item was read, for which client or, if for none, for which advisor."""

    ERASED = "erased clients"

    scope = models.CharField(max_length=160)
    mark = models.CharField(max_length=64)
    source = models.CharField(max_length=16)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mark", "scope"], name="mined_once")]

    def __str__(self) -> str:
        return f"{self.source} {self.mark[:8]}"


class Worded(models.Model):
    """A row outside the clients' folders that can hold someone's words. Purge, erasure and access requests find it."""

    class Meta:
        abstract = True

    @property
    def concerns(self) -> str | None:
        """The client's id, if it is one client's."""
        return getattr(self, "client_id", None)

    def strike(self) -> None:
        self.delete()


class Unfiled(Worded):
    """Screened facts that wait for the advisor to say whose they are. They are in no client's folder."""

    id = models.CharField(primary_key=True, max_length=16)
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    choices = models.JSONField()
    heard = models.DateField()
    asked_at = models.DateTimeField(auto_now_add=True)
    data = models.JSONField()  # emptied by the answer
    answer = models.CharField(max_length=64, blank=True)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.id

    @classmethod
    def of(cls, advisor: User, choices: Iterable[str], facts: list[Fact]) -> Self:
        data = [fact.model_dump(mode="json") for fact in facts]
        return cls(id=new_id(), advisor=advisor, choices=sorted(choices), heard=facts[0].last_heard, data=data)

    @cached_property
    def facts(self) -> list[Fact]:
        return [Fact.model_validate(fact) for fact in self.data]

    def facts_outside(self, frozen: Collection[str]) -> list[Fact]:
        return [fact for fact in self.facts if fact.field not in frozen]


class Unsaved(Worded):
    """What an advisor has typed and not yet confirmed. It has a card, and is in no client's folder."""

    id = models.CharField(primary_key=True, max_length=16)  # its question's
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    corrects = models.CharField(max_length=16, blank=True)
    data = models.JSONField()

    def __str__(self) -> str:
        return self.id

    @cached_property
    def fact(self) -> Fact:
        return Fact.model_validate(self.data["fact"])

    @cached_property
    def question(self) -> Question:
        return Question.model_validate(self.data["question"])


class Cover(models.Model):
    """A deputy's access to an advisor's book, from the first day to the last."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    deputy = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    first_day = models.DateField()
    last_day = models.DateField()

    def __str__(self) -> str:
        return f"cover by {self.deputy} from {self.first_day} to {self.last_day}"


class Briefing(Worded):
    """The occasion of a brief: its meeting and its sources. What it says follows from the revision in its name."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=32)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["client", "name"], name="one_briefing")]

    def __str__(self) -> str:
        return self.name


class Appointment(Worded):
    """A calendar event with a client. It enters `meetings` once it is past."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    identity = models.CharField(max_length=64)
    origin = models.CharField(max_length=64)  # a digest of the file's path
    ref = models.TextField()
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
        self.subject = REMOVED
        self.save(update_fields=["subject"])


class Run(Worded):
    """One run of a job for an advisor, and what it could and could not read."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        COMPLETE = "complete"
        PARTIAL = "partial"
        FAILED = "failed"

    ACTIVE = (State.QUEUED, State.RUNNING)

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    job = models.CharField(max_length=32, default="refresh")
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    progress = models.CharField(max_length=200, blank=True)
    items_read = models.PositiveIntegerField(default=0)
    sources = models.JSONField(default=list)
    tally = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.job} {self.pk}"

    def strike(self) -> None:
        self.sources = [
            source | {"detail": REMOVED, "problems": [REMOVED] * len(source["problems"])} for source in self.sources
        ]
        self.save(update_fields=["sources"])


class Read(models.Model):
    """The read log. It names users and clients by id alone, and outlives both."""

    at = models.DateTimeField(auto_now_add=True, db_index=True)
    user = models.CharField(max_length=150)
    what = models.CharField(max_length=100)
    clients = models.TextField()  # ids, each between spaces

    def __str__(self) -> str:
        return f"{self.user} read {self.what}"


class Removal(models.Model):
    """A purge or an erasure. Once done it holds no content, and is the certificate."""

    class Kind(models.TextChoices):
        PURGE = "purge"
        ERASURE = "erasure"

    CERTIFIED = (
        *("id", "kind", "client", "reference", "requested_by", "requested_at", "approved_by", "done_at"),
        *("facts", "revisions", "last_hash", "other_folders"),
    )

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    kind = models.CharField(max_length=16, choices=Kind)
    client = models.CharField(max_length=64, db_index=True)
    reference = models.CharField(max_length=100)
    requested_by = models.CharField(max_length=150)
    requested_at = models.DateTimeField(auto_now_add=True)
    names = models.JSONField(default=list)  # what an erasure will look for in other folders, while it waits
    approved_by = models.CharField(max_length=150, blank=True)
    done_at = models.DateTimeField(null=True)
    facts = models.JSONField(default=list)  # the ids of those purged
    revisions = models.PositiveIntegerField(default=0)
    last_hash = models.CharField(max_length=64, blank=True)  # of the client's journal
    other_folders = models.PositiveIntegerField(default=0)
    swept = models.BooleanField(default=False)  # the files and the database's free space are clean too

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    @classmethod
    def has_erased(cls, client_id: str) -> bool:
        return cls.objects.filter(kind=cls.Kind.ERASURE, client=client_id).exclude(done_at=None).exists()
