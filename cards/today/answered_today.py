"""Counts the cards that an advisor has answered today, for the progress shown above the list."""

from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet

from cards.today.run_status import Night
from memory.access import unfiled_of
from memory.queries.appointments import last_midnight
from memory.queries.prepared import prepared
from memory.queries.table_access import question_rows_of


def count_answered_today(user: User, night: Night) -> int:
    """Return how many cards the advisor has answered today, since the last run brought new ones."""
    since = last_midnight()
    if night.last:
        since = max(since, night.last.started_at)
    questions = sum(count for _, count in _count_answered(night.clients, since))
    return questions + unfiled_of(user).filter(answered_at__gte=since).count()


@prepared
def _count_answered(clients: list[str], since: datetime) -> "QuerySet[Any, tuple[str, int]]":
    return question_rows_of(clients).filter(answered_at__gte=since).values_list("client").annotate(Count("client"))
