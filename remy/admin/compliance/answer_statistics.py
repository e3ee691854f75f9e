"""Counts how cards were answered, by topic and never by advisor, and finds where that supports asking less."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Count
from django.http import HttpResponse
from django.utils import timezone

from memory.queries.card_counts import answers_on, count_saved_without_asking
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rulebook import Rulebook
from policies.rules.governance import Thresholds
from policies.rules.schema import Page
from remy.admin.activity.chart import chart_of
from remy.admin.activity.counts import CountsOverTime, cards_over_time
from remy.admin.activity.periods import periods_until
from remy.admin.compliance.responses import render_page

VERDICTS = ("accepted", "edited", "declined", "undone")


@dataclass
class Topic:
    """Holds the counts of one topic."""

    page: Page
    is_listed: bool  # on the allowlist
    cards: CountsOverTime = field(default_factory=CountsOverTime)
    evidence: Counter[str] = field(default_factory=Counter)  # of the cards that the allowlist would have spared
    unasked: Counter[str] = field(default_factory=Counter)  # facts that it let through, by their status now
    qualifies: bool = False  # it meets the thresholds for the allowlist, and is not on it

    @property
    def totals(self) -> list[int]:
        """The number of answers with each verdict, over all months."""
        counts = self.cards.totals
        return [counts[verdict] for verdict in VERDICTS]

    @property
    def saved_unasked(self) -> int:
        return self.unasked.total()

    @property
    def grounds(self) -> str:
        """The evidence in words."""
        return f"{self.evidence['accepted']} of {self.evidence.total()} answers accepted it unchanged"


def count_by_topic(rules: Rulebook, today: date) -> list[Topic]:
    """Return the counts of each topic on which a card was answered or a fact was saved without asking."""
    months = periods_until(today, "month")
    topics = {topic.page.id: topic for topic in evidence_by_topic(rules, today)}
    for name, cards in cards_over_time(months).by_topic.items():
        if name in topics:
            topics[name].cards = cards
    for name, status, count in count_saved_without_asking(months[0].first_day):
        if name in topics:
            topics[name].unasked[status] = count
    return [topic for topic in topics.values() if any(topic.totals) or topic.unasked or topic.evidence]


def evidence_by_topic(rules: Rulebook, today: date) -> list[Topic]:
    """Return every topic with only its evidence for the allowlist, which is quick to count."""
    thresholds = rules.governance.asking_less
    topics = {page.id: Topic(page, page.id in rules.conflict.allowlist) for page in rules.schema.pages.values()}
    recent = answers_on(topics).filter(listable=True, day__gt=today - timedelta(days=thresholds.within_days))
    for name, verdict, count in recent.values_list("topic", "verdict").annotate(Count("day")):
        topics[name].evidence[verdict] = count
    for topic in topics.values():
        topic.qualifies = not topic.is_listed and _meets(thresholds, topic.evidence)
    return list(topics.values())


def _meets(thresholds: Thresholds, verdicts: Counter[str]) -> bool:
    """Return whether there are enough answers, and enough of them accepted the fact unchanged."""
    total = verdicts.total()
    if total < thresholds.fewest_answers:
        return False
    return 100 * verdicts["accepted"] >= thresholds.accepted_percent * total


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
    return render_page(request, "answer_statistics", "Answers by topic", **context)
