"""Counts the whole bank's cards by topic and by source. It reads no words, and knows no advisor."""

from collections.abc import Iterator
from datetime import date

from django.db.models import Count

from memory.models import Client, Unfiled
from memory.models.contents import AnswerRow, QuestionRow

RAISED = "raised"


def count_cards(first_day: date, last_day: date) -> Iterator[tuple[str, str, str, int]]:
    """Yield a topic, a kind of source, what happened to their cards on these days, and how often.

    That is `RAISED`, or the verdict of an answer.
    """
    raised = QuestionRow.objects.filter(raised_on__range=(first_day, last_day))
    for topic, source, count in raised.values_list("topic", "source").annotate(Count("raised_on")):
        yield topic, source, RAISED, count
    answers = AnswerRow.objects.filter(day__range=(first_day, last_day))
    yield from answers.values_list("topic", "source", "verdict").annotate(Count("day"))


def count_open_cards() -> list[tuple[date, int]]:
    """Return how many cards wait for an answer, by the day on which they were raised, the oldest first."""
    archived = Client.objects.filter(archived=True).values("pk")
    questions = QuestionRow.objects.filter(state="open", raised_on__isnull=False).exclude(client__in=archived)
    counts = list(questions.values_list("raised_on").annotate(Count("raised_on")))
    counts += Unfiled.objects.filter(answered_at=None).values_list("asked_at__date").annotate(Count("pk"))
    return sorted(counts)
