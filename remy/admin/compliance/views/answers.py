"""Shows how the cards on each topic were answered, with a chart by month."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.http import HttpResponse
from django.utils import timezone

from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.compliance.answer_statistics import VERDICTS, Topic, count_by_topic, months_until
from remy.admin.compliance.views.responses import page

# In the chart's own units.
BAR_WIDTH = 24
CHART_HEIGHT = 60


@dataclass(frozen=True)
class Block:
    """Describes one verdict's part of a month's bar."""

    month: date
    verdict: str
    count: int
    x: int
    y: float
    height: float


def by_topic(request: SignedIn) -> HttpResponse:
    """Show each topic's counts and chart."""
    rules = rulebook()
    today = timezone.localdate()
    months = months_until(today)
    context = {
        "rows": [(topic, list(_chart_blocks(topic, months))) for topic in count_by_topic(rules, today)],
        "months": [(place * BAR_WIDTH, month) for place, month in enumerate(months)],
        "verdicts": VERDICTS,
        "needed": rules.governance.asking_less,
    }
    return page(request, "answers", "Answers by topic", **context)


def _chart_blocks(topic: Topic, months: list[date]) -> Iterator[Block]:
    """Yield the blocks of a stacked bar for each month, scaled to the topic's busiest month."""
    busiest = max((counts.total() for counts in topic.months.values()), default=1)
    for place, month in enumerate(months):
        counts = topic.months.get(month, Counter())
        top = float(CHART_HEIGHT)
        for verdict in VERDICTS:
            if not counts[verdict]:
                continue
            height = CHART_HEIGHT * counts[verdict] / busiest
            top -= height
            yield Block(month, verdict, counts[verdict], place * BAR_WIDTH, round(top, 1), round(height, 1))
