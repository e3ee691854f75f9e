"""Counts the whole bank's cards by topic and by source. It reads no words, and knows no advisor."""

from collections.abc import Iterable, Iterator
from datetime import date

from django.db.models import Count, QuerySet

from memory.models import Client, Unfiled
from memory.models.contents import AnswerRow, FactRow, QuestionRow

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


def answers_on(topics: Iterable[str]) -> QuerySet[AnswerRow]:
    """Return how the whole bank's cards on these topics were answered. The rows hold no words of a fact."""
    return AnswerRow.objects.filter(topic__in=topics)


def count_saved_without_asking(since: date) -> list[tuple[str, str, int]]:
    """Return the topic, the present status and the number of the facts that were saved without a card."""
    rows = FactRow.objects.filter(until=None, data__confidence="probable", data__learned__gte=str(since))
    return list(rows.values_list("data__topic", "status").annotate(Count("pk")))
