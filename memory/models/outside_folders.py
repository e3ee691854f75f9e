"""These tables hold what mining, chat and briefs keep outside the clients' folders."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

from memory.facts.fact import Fact, Source
from memory.models.client import Client
from memory.text.strings import REMOVED, digest


class Mined(models.Model):
    """A row of the mining log says which item was read, for which client or, if for none, for which advisor."""

    ERASED = "erased clients"  # the scope of the marks that outlive their client

    scope = models.CharField(max_length=160)
    mark = models.CharField(max_length=64)
    source = models.CharField(max_length=16)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mark", "scope"], name="mined_once")]

    def __str__(self) -> str:
        return f"{self.source} {self.mark[:8]}"


class Setback(models.Model):
    """A setback counts the language model's failures on one item, and dates the next try. It has none of its words."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    mark = models.CharField(max_length=64)
    setup = models.CharField(max_length=16)  # a digest of the settings and policies
    request = models.CharField(max_length=16)  # and one of what was sent
    cause = models.TextField()
    failures = models.PositiveIntegerField(default=0)
    next_try = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["advisor", "mark"], name="one_setback")]

    def __str__(self) -> str:
        return f"{self.mark[:8]}, {self.failures} failures"


class Worded(models.Model):
    """This is the base of each table outside the clients' folders that can hold someone's words.

    Purge, erasure and requests for access search all of its subclasses.
    """

    class Meta:
        abstract = True

    @property
    def concerns(self) -> str | None:
        """The client's id, if it is one client's."""
        return getattr(self, "client_id", None)

    def strike(self) -> None:
        """Remove the row's words. A table whose rows must outlive their words overrides this."""
        self.delete()


class Unfiled(Worded):
    """A row holds screened facts that wait for the advisor to say whose they are. They are in no client's folder."""

    id = models.CharField(primary_key=True, max_length=16)
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    choices = models.JSONField()
    heard = models.DateField()
    asked_at = models.DateTimeField(auto_now_add=True)
    data = models.JSONField()  # kept for a while after the answer, for Undo
    answer = models.CharField(max_length=64, blank=True)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.id

    @classmethod
    def of(cls, advisor: User, choices: Iterable[str], facts: list[Fact], mark: str) -> Self:
        """Build the card that asks which of these clients the facts are about.

        Its id follows from the item, so one that is read again after a restore asks nothing twice.
        """
        data = [fact.model_dump(mode="json") for fact in facts]
        return cls(
            id=cls.id_of(advisor, choices, mark),
            advisor=advisor,
            choices=sorted(choices),
            heard=facts[0].last_heard,
            data=data,
        )

    @staticmethod
    def id_of(advisor: User, choices: Iterable[str], mark: str) -> str:
        """Return the id of the card that asks which of these clients an item is about."""
        return digest(advisor, mark, sorted(choices))[:16]

    @cached_property
    def facts(self) -> list[Fact]:
        return [Fact.model_validate(fact) for fact in self.data]

    def strike(self) -> None:
        """Delete the card. An answered one is only emptied, so that its item is not asked about again."""
        if self.answer:
            Unfiled.objects.filter(pk=self.pk).update(data=[])
        else:
            self.delete()

    def facts_outside(self, frozen: Collection[str]) -> list[Fact]:
        """Return the card's facts, without those in the fields that are out of scope."""
        return [fact for fact in self.facts if fact.field not in frozen]


class Briefing(Worded):
    """A row holds a brief's `BriefContext`. What the brief says follows from the revision in its name."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=32)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["client", "name"], name="one_briefing")]

    def __str__(self) -> str:
        return self.name


class Appointment(Worded):
    """An appointment is a calendar event with a client. It enters the page `meetings` once it is past."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    identity = models.CharField(max_length=64)
    origin = models.CharField(max_length=64)  # a digest of the file's path
    ref = models.TextField()
    link = models.TextField(blank=True)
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
        """Replace the subject, and keep the appointment."""
        self.subject = REMOVED
        self.save(update_fields=["subject"])


class Clue(Worded):
    """A clue is a few screened words of an item that a monitor may come to need. They are on no page until it does."""

    class Kind(models.TextChoices):
        DEED = "deed"  # the advisor wrote that something is done
        COPY = "copy"  # a mail brought an attachment
        PAPER = "paper"  # a document of a kind that is evidence of wealth
        WISH = "wish"  # the client asked that somebody is not approached

    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    item = models.TextField()
    date = models.DateField()
    about = models.TextField()  # the subject or title, then each file's name
    quotes = models.JSONField()
    data = models.JSONField()

    def __str__(self) -> str:
        return f"{self.kind} of {self.date}"

    @cached_property
    def source(self) -> Source:
        return Source.model_validate(self.data)
