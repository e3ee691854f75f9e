"""This table holds the facts that an advisor has typed, until they are answered."""

from functools import cached_property

from django.db import models

from memory.check.question import Question
from memory.facts.fact import Fact
from memory.models.client import Client
from memory.models.plain_sql import Table
from memory.models.worded import Worded


class Unsaved(Worded):
    """A row holds what an advisor has typed and not yet confirmed. It has a card, and is in no client's folder."""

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


UNSAVED = Table(Unsaved)
