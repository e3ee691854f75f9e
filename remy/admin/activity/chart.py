"""Lays out a small chart of stacked bars, which `admin/_chart.html` draws."""

from collections.abc import Sequence
from dataclasses import dataclass

from remy.admin.activity.series import CountsOverTime, Timespan

# In the chart's own units.
WIDTH = 288
HEIGHT = 48
GAP = 4


@dataclass(frozen=True)
class BarPart:
    """Is the part of one period's bar that stands for one count."""

    period: Timespan
    what: str
    count: int
    x: float
    y: float
    height: float


@dataclass(frozen=True)
class BarChart:
    """Has a bar for each period, scaled to the highest."""

    periods: list[Timespan]
    parts: list[BarPart]
    bar_width: float
    highest: int


def chart_of(series: CountsOverTime, stacked: Sequence[str], periods: list[Timespan]) -> BarChart:
    """Return the chart of these counts, stacked from the bottom in this order."""
    highest = 0
    for counts in series.by_period.values():
        highest = max(highest, sum(counts[what] for what in stacked))
    slot = WIDTH / len(periods)
    parts = []
    for place, period in enumerate(periods):
        top = float(HEIGHT)
        for what in stacked:
            count = series.by_period.get(period, {}).get(what, 0)
            if count:
                height = HEIGHT * count / highest
                top -= height
                parts.append(BarPart(period, what, count, round(place * slot, 1), round(top, 1), round(height, 1)))
    return BarChart(periods, parts, round(slot - GAP, 1), highest)
