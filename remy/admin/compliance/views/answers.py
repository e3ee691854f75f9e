from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.http import HttpResponse
from django.utils import timezone

from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.compliance.answer_statistics import VERDICTS, Topic, months_until, topics_of
from remy.admin.compliance.views.responses import page

BAR, HEIGHT = 24, 60  # in the chart's own units


@dataclass(frozen=True)
class Block:
    month: date
    verdict: str
    count: int
    x: int
    y: float
    height: float


def by_topic(request: SignedIn) -> HttpResponse:
    rules, today = rulebook(), timezone.localdate()
    months = months_until(today)
    rows = [(topic, list(_blocks(topic, months))) for topic in topics_of(rules, today)]
    context = {"rows": rows, "verdicts": VERDICTS, "needed": rules.governance.asking_less}
    return page(
        request, "answers", "Answers by topic", months=[(n * BAR, month) for n, month in enumerate(months)], **context
    )


def _blocks(topic: Topic, months: list[date]) -> Iterator[Block]:
    """A stacked bar for each month, scaled to the topic's busiest."""
    most = max((month.total() for month in topic.months.values()), default=1)
    for place, month in enumerate(months):
        top, counts = float(HEIGHT), topic.months.get(month, Counter())
        for verdict in filter(counts.get, VERDICTS):
            top -= (height := HEIGHT * counts[verdict] / most)
            yield Block(month, verdict, counts[verdict], place * BAR, round(top, 1), round(height, 1))
