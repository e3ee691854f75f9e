"""These tables record which items have been mined, and on which the language model has failed."""

from django.conf import settings
from django.db import models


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
