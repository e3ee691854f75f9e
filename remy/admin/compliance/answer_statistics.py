"""Counts how cards were answered, by topic and never by advisor, and finds where that supports asking less."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Count
from django.db.models.functions import TruncMonth

from memory.queries.rows import answers_on, count_saved_without_asking
from policies.markdown import parse
from policies.rulebook import Rulebook
from policies.rules.governance import Thresholds
from policies.rules.schema import Page

VERDICTS = ("accepted", "edited", "declined", "undone")
MONTHS = 12  # that the page shows


@dataclass
class Topic:
    """Holds the counts of one topic."""

    page: Page
    is_listed: bool  # on the allowlist
    months: dict[date, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    evidence: Counter[str] = field(default_factory=Counter)  # of the cards that the allowlist would have spared
    unasked: Counter[str] = field(default_factory=Counter)  # facts that it let through, by their status now
    qualifies: bool = False  # it meets the thresholds for the allowlist, and is not on it

    @property
    def totals(self) -> list[int]:
        """The number of answers with each verdict, over all months."""
        counts = sum(self.months.values(), Counter[str]())
        return [counts[verdict] for verdict in VERDICTS]

    @property
    def saved_unasked(self) -> int:
        return self.unasked.total()

    @property
    def grounds(self) -> str:
        """The evidence in words."""
        return f"{self.evidence['accepted']} of {self.evidence.total()} answers accepted it unchanged"


def months_until(today: date) -> list[date]:
    """Return the first day of each month that is shown, ending with today's."""
    months = [today.replace(day=1)]
    while len(months) < MONTHS:
        day_before = months[0] - timedelta(days=1)
        months.insert(0, day_before.replace(day=1))
    return months


def count_by_topic(rules: Rulebook, today: date) -> list[Topic]:
    """Return the counts of each topic on which a card was answered or a fact was saved without asking."""
    thresholds = rules.governance.asking_less
    start = months_until(today)[0]
    topics = {page.id: Topic(page, page.id in rules.conflict.allowlist) for page in rules.schema.pages.values()}
    answers = answers_on(topics)

    monthly = answers.filter(day__gte=start).values_list("topic", TruncMonth("day"), "verdict")
    for name, month, verdict, count in monthly.annotate(Count("pk")):
        topics[name].months[month][verdict] = count
    recent = answers.filter(listable=True, day__gt=today - timedelta(days=thresholds.within_days))
    for name, verdict, count in recent.values_list("topic", "verdict").annotate(Count("pk")):
        topics[name].evidence[verdict] = count
    for name, status, count in count_saved_without_asking(start):
        if name in topics:
            topics[name].unasked[status] = count

    for topic in topics.values():
        topic.qualifies = not topic.is_listed and _meets(thresholds, topic.evidence)
    return [topic for topic in topics.values() if topic.months or topic.unasked or topic.evidence]


def _meets(thresholds: Thresholds, verdicts: Counter[str]) -> bool:
    """Return whether there are enough answers, and enough of them accepted the fact unchanged."""
    total = verdicts.total()
    if total < thresholds.fewest_answers:
        return False
    return 100 * verdicts["accepted"] >= thresholds.accepted_percent * total


def add_to_allowlist(policy_text: str, topic: Topic, today: date) -> str:
    """Return the conflict policy's text with a row for this topic in its allowlist."""
    lines = policy_text.split("\n")
    section = parse(policy_text)["Auto-write allowlist"]
    row = f"| {topic.page.id} | By {today}, {topic.grounds} |"
    if not section.table:
        lines[section.number : section.number] = ["", "| Topic | Why |", "|---|---|", row]
        return "\n".join(lines)
    has_reason_column = section.table[0].text.count("|") > 2
    if not has_reason_column:
        row = f"| {topic.page.id} |"
    lines.insert(section.table[-1].number, row)
    return "\n".join(lines)
