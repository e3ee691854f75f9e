"""These tables hold the contents of the clients' folders, as the application reads them.

Only the store writes them, and only for the write service. An import contract keeps all other code to
`memory.queries`.
"""

import json
from functools import cached_property
from typing import Any

from django.db import models

from memory.check.question import Question
from memory.facts.fact import Fact
from memory.models.client import Client
from memory.models.plain_sql import Table


class FactRow(models.Model):
    """A row holds one state of a fact, from revision `since` until just before revision `until`.

    `data` is the whole fact. The other columns repeat parts of it for filtering, and `until` is null for the latest.
    """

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
    flagged = models.BooleanField(default=False)  # for the dashboard: it has a hint, or is a weight outside its band
    words = models.TextField()  # folded, for search
    data = models.JSONField()
    vector = models.BinaryField(null=True)  # of its wording, for a search by meaning; a refresh adds it later

    class Meta:
        indexes = [
            models.Index(fields=["client", "since"], name="all_states"),
            models.Index(fields=["client", "page", "part", "status"], name="live_page", condition=models.Q(until=None)),
            models.Index(fields=["client", "field", "key"], name="live_slot", condition=models.Q(until=None)),
            models.Index(fields=["client", "due"], name="live_due", condition=models.Q(until=None, due__isnull=False)),
            models.Index(
                fields=["client", "status", "field", "date"], name="live_date", condition=models.Q(until=None)
            ),
            # Without `until` among its columns, SQLite passes this index over for one that has every live row.
            models.Index(
                fields=["client", "status", "until"], name="live_flags", condition=models.Q(until=None, flagged=True)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.fact_id} since {self.since}"

    @cached_property
    def fact(self) -> Fact:
        return Fact.model_validate(self.data)


class DigestRow(models.Model):
    """A row holds what the encoder has made of a fact's wording, word by word, so that no question need encode it.

    At about 10 kB, it would slow every read of `FactRow`. A refresh adds it, together with `FactRow.vector`.
    """

    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)  # the hash of the wording
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "client"], name="one_digest")]

    def __str__(self) -> str:
        return self.key


class QuestionRow(models.Model):
    """A row holds one question that the check left open. `new` and `stored` are the ids of its two facts."""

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
    # By these the cards are counted. One that the advisor has typed was never raised.
    raised_on = models.DateField(null=True)
    topic = models.CharField(max_length=64, default="")
    source = models.CharField(max_length=32, default="")

    class Meta:
        indexes = [
            # With the last two, an answer finds its related questions without reading all the open ones.
            models.Index(fields=["client", "state", "form", "new"], name="question_state"),
            models.Index(fields=["client", "answered_at"], name="question_answered"),
            models.Index(fields=["raised_on", "topic", "source"], name="cards_raised"),
            models.Index(fields=["state", "raised_on", "client"], name="cards_open", condition=models.Q(state="open")),
        ]

    def __str__(self) -> str:
        return self.id

    @cached_property
    def question(self) -> Question:
        return Question.model_validate(self.data)


class AnswerRow(models.Model):
    """A row says how a card was answered. It names no advisor, since the figures are by topic and source."""

    question = models.ForeignKey(QuestionRow, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=64)
    source = models.CharField(max_length=32, default="")
    day = models.DateField()
    verdict = models.CharField(max_length=16)
    listable = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["day", "topic", "source", "verdict", "listable"], name="cards_answered")]

    def __str__(self) -> str:
        return f"{self.topic}: {self.verdict}"


class PageRow(models.Model):
    """A row holds the latest version of one Markdown file."""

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
    """An entry is one write: its line of the journal, its lines of `changes.md`, and each file's size after it."""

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


FACTS = Table(FactRow)
DIGESTS = Table(DigestRow)
QUESTIONS = Table(QuestionRow)
ANSWERS = Table(AnswerRow)
PAGES = Table(PageRow)
ENTRIES = Table(Entry)
