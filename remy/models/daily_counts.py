"""Stores the daily counts of the page "Is it working?". A row names neither an advisor nor a client."""

from collections.abc import Mapping

from django.db import models
from django.utils import timezone

from memory.reading.language_model.usage_counts import take_unrecorded_usage


class DailyCount(models.Model):
    """Holds one figure of one day, for the whole bank."""

    class Measure(models.TextChoices):
        READ = "read"  # items, by source
        UNREAD = "unread"  # likewise
        MODEL = "model"  # the language model's calls and tokens, by heading
        STANDING = "standing"  # how things stood when the day's last look was taken

    day = models.DateField()
    measure = models.CharField(max_length=16, choices=Measure)
    subject = models.CharField(max_length=64)
    count = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["measure", "day", "subject"], name="one_count")]

    def __str__(self) -> str:
        return f"{self.measure} {self.subject} on {self.day}"

    @classmethod
    def add(cls, measure: Measure, counts: Mapping[str, int]) -> None:
        """Add to today's counts, by subject. Several processes may do so at once."""
        for subject, count in counts.items():
            if count:
                row, _ = cls.objects.get_or_create(day=timezone.localdate(), measure=measure, subject=subject)
                cls.objects.filter(pk=row.pk).update(count=models.F("count") + count)


def count_model_calls() -> None:
    """Add the language model's calls in this process that are not counted yet. Without any, this makes no query."""
    DailyCount.add(DailyCount.Measure.MODEL, take_unrecorded_usage())
