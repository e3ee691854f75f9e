"""This table holds the exchange rates that the bank has supplied."""

from django.db import models


class ExchangeRate(models.Model):
    """A row says what one unit of the `source` currency was worth in the `target` currency. It is no client's."""

    source = models.CharField(max_length=8)
    target = models.CharField(max_length=8)
    value = models.CharField(max_length=80)  # a decimal number, as text so that every database keeps all its digits
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "target"], name="one_rate")]

    def __str__(self) -> str:
        return f"{self.source} {self.value} {self.target}"
