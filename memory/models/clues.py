"""This table holds the words that mining keeps for the monitors."""

from functools import cached_property

from django.db import models

from memory.facts.fact import Source
from memory.models.client import Client
from memory.models.worded import Worded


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
