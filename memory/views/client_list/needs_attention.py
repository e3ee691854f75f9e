"""Finds why a client needs attention: a warning, a complaint, a pressing task, a document or a breached band."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from memory.briefs import what_matters_words
from memory.briefs.what_matters import ABOUT_BUSINESS, ABOUT_US, AT_RISK, COMPLAINT
from memory.fact_as_prose import spell
from memory.facts.fact import IN_FORCE, Fact
from memory.facts.fraud_warnings import warnings_among
from memory.facts.portfolio_bands import BANDS, bands_in
from memory.models import Client
from memory.queries.facts import documents_to_renew, live_facts
from memory.queries.tasks import tasks_of
from memory.text.values import When
from policies.rulebook import Rulebook
from policies.rules.schema import UNVERIFIED_MAIL

DUE_SOON = timedelta(days=14)


@dataclass(frozen=True)
class Concern:
    """A concern is one reason why a client needs attention."""

    text: str
    is_urgent: bool = False


class ConcernFinder:
    """Finds the concerns of some active clients, who have come through `memory.access`."""

    def __init__(self, clients: Collection[Client], rules: Rulebook, today: date) -> None:
        self._active = clients
        self._rules = rules
        self._today = today

    def by_client(self) -> dict[str, list[Concern]]:
        """Return the concerns by the id of each client who has any."""
        concerns: dict[str, list[Concern]] = defaultdict(list)
        finders = self._frauds, self._discontent, self._pressing_tasks, self._expiring_documents, self._breached_bands
        for find in finders:
            for client_id, concern in find():
                if concern not in concerns[client_id]:
                    concerns[client_id].append(concern)
        return dict(concerns)

    def _frauds(self) -> Iterator[tuple[str, Concern]]:
        """Yield the warnings about a sender that the brief and the portrait show."""
        for client_id, fact in live_facts(self._active, field=UNVERIFIED_MAIL, status__in=IN_FORCE):
            if warnings_among([fact], self._today):
                yield client_id, Concern("Warning: a mail may be a fraud", is_urgent=True)

    def _discontent(self) -> Iterator[tuple[str, Concern]]:
        """Yield the recent risks of leaving and complaints, as the brief tells them from remarks on the business."""
        since = self._today - timedelta(self._rules.briefs.matters.recent_days)
        facts = live_facts(self._active, field__in=ABOUT_BUSINESS, status__in=IN_FORCE, heard__gte=since)
        is_confirmed: dict[tuple[str, str], bool] = defaultdict(bool)
        for client_id, fact in facts:
            kind = _discontent_in(fact)
            if kind:
                is_confirmed[client_id, kind] |= fact.status == "current"
        for client_id, kind in is_confirmed:
            text = kind if is_confirmed[client_id, kind] else f"{kind} (unconfirmed)"
            yield client_id, Concern(text, is_urgent=True)

    def _pressing_tasks(self) -> Iterator[tuple[str, Concern]]:
        """Yield how many tasks each side is late with, and the day of the next one that the bank owes soon.

        As on Today, a monitor's reminder is no task: the document or band that it is about is named instead.
        """
        tasks = tasks_of(self._active, due_by=self._today + DUE_SOON, with_unconfirmed=True)
        tasks = [task for task in tasks if task.is_credible and not task.is_a_monitors]
        overdue = [task for task in tasks if task.is_overdue(self._today)]
        ours = Counter(task.client.id for task in overdue if task.is_ours)
        theirs = Counter(task.client.id for task in overdue if not task.is_ours)
        for client_id, count in ours.items():
            yield client_id, Concern(f"You are late with {_tasks(count)}", is_urgent=True)
        for client_id, count in theirs.items():
            yield client_id, Concern(f"They are late with {_tasks(count)}")
        next_days: dict[str, date] = {}
        for task in tasks:
            if task.is_ours and task.due and task.due >= self._today:
                next_days.setdefault(task.client.id, task.due)
        for client_id, day in next_days.items():
            yield client_id, Concern(f"You owe a task by {spell(When.of(day))}")

    def _expiring_documents(self) -> Iterator[tuple[str, Concern]]:
        for client_id, document in documents_to_renew(self._active, self._today):
            yield client_id, _expiry_of(document, self._today)

    def _breached_bands(self) -> Iterator[tuple[str, Concern]]:
        for client_id, fact in live_facts(self._active, flagged=True, field=BANDS, status="current"):
            for band in bands_in([fact]):
                if band.is_breached:
                    yield client_id, Concern(f"{band.fact.text} {band.side} the band")


def _discontent_in(fact: Fact) -> str:
    """Return which kind of discontent the fact tells of, if any. A suspect sender's word needs confirming first."""
    if fact.has_ended or (fact.status != "current" and fact.source.is_suspect):
        return ""
    if what_matters_words.tells_of_leaving(fact.text, is_about_business=True, has_amount=bool(fact.amount)):
        return AT_RISK
    if what_matters_words.tells_of_a_complaint(fact.text, is_about_us=fact.field == ABOUT_US):
        return COMPLAINT
    return ""


def _tasks(count: int) -> str:
    if count == 1:
        return "a task"
    return f"{count} tasks"


def _expiry_of(document: Fact, today: date) -> Concern:
    assert document.due  # or it would not need renewing
    if document.due.last_day < today:
        return Concern(f"{document.text} has expired", is_urgent=True)
    return Concern(f"{document.text} expires {spell(document.due)}")
