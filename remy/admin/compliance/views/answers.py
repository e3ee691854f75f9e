"""Shows how the cards on each topic were answered, with a chart by month."""

from django.http import HttpResponse
from django.utils import timezone

from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.activity.chart import chart_of
from remy.admin.activity.periods_and_counts import periods_until
from remy.admin.compliance.answer_statistics import VERDICTS, count_by_topic
from remy.admin.compliance.views.responses import page


def by_topic(request: SignedIn) -> HttpResponse:
    """Show each topic's counts and chart."""
    rules = rulebook()
    today = timezone.localdate()
    months = periods_until(today, "month")
    context = {
        "rows": [(topic, chart_of(topic.cards, VERDICTS, months)) for topic in count_by_topic(rules, today)],
        "verdicts": VERDICTS,
        "needed": rules.governance.asking_less,
    }
    return page(request, "answers", "Answers by topic", **context)
