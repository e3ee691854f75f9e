"""This table holds what a saved brief needs to read the same later."""

from django.db import models

from memory.models.client import Client
from memory.models.worded import Worded


class Briefing(Worded):
    """A row holds a brief's `BriefContext`. What the brief says follows from the revision in its name."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=32)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["client", "name"], name="one_briefing")]

    def __str__(self) -> str:
        return self.name
