"""Lays out a small chart of stacked bars, which `admin/activity/_chart.html` draws."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString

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

    @property
    def description(self) -> str:
        """The chart in words, for a reader who cannot see it."""
        return "".join(f"{part.words}. " for part in self.parts) or "Nothing in this time"

    @property
    def rectangles(self) -> SafeString:
        """The bars as SVG. A template takes five times as long over a page's thousand of them."""
        shapes = []
        for part in self.parts:
            place = f'x="{part.x:.1f}" y="{part.y:.1f}" width="{self.bar_width:.1f}" height="{part.height:.1f}"'
            shapes.append(f'<rect class="{escape(part.style)}" {place}><title>{escape(part.words)}</title></rect>')
        return SafeString("".join(shapes))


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
                parts.append(BarPart(period, count, style, words, place * slot, top, height))
    return BarChart(periods, parts, slot - GAP, highest)
