"""Lays out a small chart of stacked bars, which `admin/activity/_chart.html` draws."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from remy.admin.activity.counts import CountsOverTime
from remy.admin.activity.periods import Timespan

# In the chart's own units.
WIDTH = 288
HEIGHT = 48
GAP = 4


@dataclass(frozen=True)
class BarPart:
    """Is the part of one period's bar that stands for one count."""

    period: Timespan
    count: int
    style: str
    words: str
    # These are text already, since a template is slow to format a page's thousands of numbers.
    x: str
    y: str
    height: str


@dataclass(frozen=True)
class BarChart:
    """Has a bar for each period, scaled to the highest."""

    periods: list[Timespan]
    parts: list[BarPart]
    bar_width: str
    highest: int


def chart_of(series: CountsOverTime, stacked: Sequence[str], periods: list[Timespan]) -> BarChart:
    """Return the chart of these counts, stacked from the bottom in this order."""
    highest = 0
    for counts in series.by_period.values():
        highest = max(highest, sum(counts[what] for what in stacked))
    slot = WIDTH / len(periods)
    parts = []
    for place, period in enumerate(periods):
        counts = series.by_period.get(period, Counter())
        top = float(HEIGHT)
        for what in stacked:
            count = counts[what]
            if count:
                height = HEIGHT * count / highest
                top -= height
                words = f"{period.name}: {count} {what}"
                style = what.replace(" ", "-")
                parts.append(BarPart(period, count, style, words, f"{place * slot:.1f}", f"{top:.1f}", f"{height:.1f}"))
    return BarChart(periods, parts, f"{slot - GAP:.1f}", highest)
