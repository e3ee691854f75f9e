"""Adds what the runs read, and what the language model was asked, to the daily counts."""

from memory.reading.language_model.usage_counts import take_unrecorded_usage
from remy.models import DailyCount
from remy.sources.status import SourceStatus


def count_items(statuses: list[SourceStatus]) -> None:
    """Count the items of one step of a refresh. The core systems have none: each step syncs every client afresh."""
    for status in statuses:
        if status.name != "core":
            DailyCount.add(DailyCount.Measure.READ, {status.name: status.read})
            DailyCount.add(DailyCount.Measure.UNREAD, {status.name: status.unread})


def count_model_calls() -> None:
    """Count the calls that this process has made since it last did so. Without any, this makes no query."""
    DailyCount.add(DailyCount.Measure.MODEL, take_unrecorded_usage())
