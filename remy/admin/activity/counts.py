"""Counts the cards and the daily figures in each period."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from memory.queries.card_counts import count_cards
from remy.admin.activity.periods import Timespan
from remy.models import DailyCount


@dataclass
class CountsOverTime:
    """Holds what was counted of one topic or source in each period, by what happened."""

    by_period: dict[Timespan, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def totals(self) -> Counter[str]:
        return sum(self.by_period.values(), Counter[str]())

    def add(self, other: "CountsOverTime") -> None:
        for period, counts in other.by_period.items():
            self.by_period[period].update(counts)


@dataclass(frozen=True)
class CardCounts:
    """Holds the same cards' counts twice: for each topic, and for each kind of source."""

    by_topic: dict[str, CountsOverTime]
    by_source: dict[str, CountsOverTime]


def cards_over_time(periods: list[Timespan]) -> CardCounts:
    """Return how many cards were raised and how they were answered."""
    cards = CardCounts(defaultdict(CountsOverTime), defaultdict(CountsOverTime))
    for period in periods:
        for topic, source, what, count in count_cards(period.first_day, period.last_day):
            cards.by_topic[topic].by_period[period][what] += count
            cards.by_source[source].by_period[period][what] += count
    return cards


def daily_counts(measure: DailyCount.Measure, periods: list[Timespan]) -> list[tuple[Timespan, str, int]]:
    """Return the period, the subject and the count of each day's figures, the earliest first."""
    days = (periods[0].first_day, periods[-1].last_day)
    rows = DailyCount.objects.filter(measure=measure, day__range=days).order_by("day")
    counts = []
    for day, subject, count in rows.values_list("day", "subject", "count"):
        period = next(period for period in periods if day <= period.last_day)
        counts.append((period, subject, count))
    return counts
