"""How cards were answered, by topic and never by advisor, and where that supports asking less."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Count
from django.db.models.functions import TruncMonth

from memory.queries.rows import answers_on, count_saved_without_asking
from policies.markdown import parse
from policies.rulebook import Rulebook
from policies.rules.schema import Page

VERDICTS = ("accepted", "edited", "declined", "undone")
MONTHS = 12


@dataclass
class Topic:
    page: Page
    is_listed: bool
    months: dict[date, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    evidence: Counter[str] = field(default_factory=Counter)  # of the cards that the allowlist would have spared
    unasked: Counter[str] = field(default_factory=Counter)  # facts that it let through, by their status now
    qualifies: bool = False

    @property
    def totals(self) -> list[int]:
        return [sum(month[verdict] for month in self.months.values()) for verdict in VERDICTS]

    @property
    def saved_unasked(self) -> int:
        return self.unasked.total()

    @property
    def grounds(self) -> str:
        return f"{self.evidence['accepted']} of {self.evidence.total()} answers accepted it unchanged"


def months_until(today: date) -> list[date]:
    first = today.year * 12 + today.month - MONTHS
    return [date(n // 12, n % 12 + 1, 1) for n in range(first, first + MONTHS)]


def topics_of(rules: Rulebook, today: date) -> list[Topic]:
    needed, start = rules.governance.asking_less, months_until(today)[0]
    topics = {page.id: Topic(page, page.id in rules.conflict.allowlist) for page in rules.schema.pages.values()}
    answers = answers_on(topics)
    monthly = answers.filter(day__gte=start).values_list("topic", TruncMonth("day"), "verdict")
    for name, month, verdict, count in monthly.annotate(Count("pk")):
        topics[name].months[month][verdict] = count
    recent = answers.filter(listable=True, day__gt=today - timedelta(needed.within_days))
    for name, verdict, count in recent.values_list("topic", "verdict").annotate(Count("pk")):
        topics[name].evidence[verdict] = count
    for name, status, count in count_saved_without_asking(start):
        if name in topics:
            topics[name].unasked[status] = count
    for topic in topics.values():
        total = topic.evidence.total()
        is_enough = (
            total >= needed.fewest_answers and 100 * topic.evidence["accepted"] >= needed.accepted_percent * total
        )
        topic.qualifies = is_enough and not topic.is_listed
    return [topic for topic in topics.values() if topic.months or topic.unasked or topic.evidence]


def with_allowed(policy: str, topic: Topic, today: date) -> str:
    """The conflict policy with one more row in its allowlist."""
    lines, section = policy.split("\n"), parse(policy)["Auto-write allowlist"]
    row = f"| {topic.page.id} | By {today}, {topic.grounds} |"
    if section.table:
        lines.insert(section.table[-1].number, row if section.table[0].text.count("|") > 2 else f"| {topic.page.id} |")
    else:
        lines[section.number : section.number] = ["", "| Topic | Why |", "|---|---|", row]
    return "\n".join(lines)
