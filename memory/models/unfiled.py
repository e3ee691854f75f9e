"""This table holds the "Whose is this?" cards."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

from memory.facts.fact import Fact
from memory.models.worded import Worded
from memory.text.digests_and_ids import digest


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
