"""Parts time into periods, and counts cards and items in each."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from django.utils.dateformat import format as format_date

from memory.queries.card_counts import count_cards
from remy.models import DailyCount

Step = Literal["day", "week", "month"]
PERIODS_SHOWN: dict[Step, int] = {"day": 14, "week": 12, "month": 12}


@dataclass(frozen=True)
class Timespan:
    """Is the day, week or month that one bar of a chart stands for."""

    step: Step
    first_day: date
    last_day: date

    @cached_property
    def name(self) -> str:
        if self.step == "month":
            return format_date(self.first_day, "F Y")
        if self.step == "week":
            return f"Week of {format_date(self.first_day, 'j F')}"
        return format_date(self.first_day, "j F")

    @cached_property
    def short_name(self) -> str:
        return format_date(self.first_day, "M" if self.step == "month" else "j M")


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


def periods_until(today: date, step: Step) -> list[Timespan]:
    """Return the periods that a chart shows, ending with today's."""
    periods: list[Timespan] = []
    last_day = today
    while len(periods) < PERIODS_SHOWN[step]:
        first_day = last_day
        if step == "week":
            first_day -= timedelta(days=last_day.weekday())
        elif step == "month":
            first_day = last_day.replace(day=1)
        periods.insert(0, Timespan(step, first_day, last_day))
        last_day = first_day - timedelta(days=1)
    return periods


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
