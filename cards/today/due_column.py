"""Fills the dashboard's column Due: the tasks that press, and the deadlines that are nobody's task."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet

from memory.facts.fact import IN_FORCE, Fact
from memory.facts.task_wording import is_a_payment_to_prepare
from memory.models import Client
from memory.queries.facts import live_rows
from memory.queries.prepared import prepared
from memory.queries.table_access import as_json, by_id, parse_facts
from memory.queries.tasks import Clients, Task, task_of_payment, tasks_of
from memory.text.values import When
from policies.loading import rulebook
from policies.rulebook import Rulebook

LINES_SHOWN = 5  # the others are on the Tasks page


@dataclass(frozen=True)
class Deadline:
    """A deadline is a dated fact that is nobody's task, such as the day on which a mortgage runs out."""

    client: Client
    fact: Fact
    due: date | None


@dataclass(frozen=True)
class Due:
    """This is the column for one day. Its length is the number of things that are due."""

    today: date
    lines: list[Task | Deadline]
    old_count: int  # the tasks about which the Tasks page asks "Still open?"

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def shown(self) -> list[Task | Deadline]:
        """The lines nearest to today, by date. So a heap of overdue tasks never hides tomorrow's deadline."""
        nearest = sorted(self.lines, key=self._distance)[:LINES_SHOWN]
        return sorted(nearest, key=_day_of)

    @property
    def more_count(self) -> int:
        """The number of lines for which there is no room."""
        return max(len(self.lines) - LINES_SHOWN, 0)

    @property
    def more_overdue_count(self) -> int:
        """How many of those are overdue."""
        further = sorted(self.lines, key=self._distance)[LINES_SHOWN:]
        return sum(_day_of(line) < self.today for line in further)

    def _distance(self, line: Task | Deadline) -> timedelta:
        if isinstance(line, Task) and line.has_a_hint:
            return timedelta(0)  # it takes one click to close
        if isinstance(line, Task) and line.chased_on:
            return self.today - line.chased_on
        return abs(_day_of(line) - self.today)


def due_on(today: date, clients: Clients, rules: Rulebook) -> Due:
    """Return what is due for these clients. A monitor's own tasks are left to the column Watch."""
    payments, deadlines = payments_and_deadlines(today, clients, rules)
    lines: list[Task | Deadline] = [*payments, *deadlines]
    old_count = 0
    for task in tasks_of(clients, with_unconfirmed=True):
        if task.is_a_monitors or not task.is_credible:
            continue
        if task.has_a_hint or _presses(task, today, rules):
            lines.append(task)
        elif task.may_be_done and task.is_confirmed:
            old_count += 1
    return Due(today, lines, old_count)


def payments_and_deadlines(today: date, clients: Clients, rules: Rulebook) -> tuple[list[Task], list[Deadline]]:
    """Return the payments to prepare, and the other facts that are no task and name a day in the weeks ahead.

    They are those that the schema lists as deadlines, and any sum of money, such as a mortgage that runs out.
    """
    schema = rules.schema
    listed_fields: list[str] = []
    for field in schema.fields.values():
        if field.built_as == "deadlines":
            listed_fields += field.shows

    horizon = today + timedelta(rules.conflict.display.deadlines_within_days)
    clients_by_id = by_id(clients)
    payments = []
    deadlines = []
    for client_id, fact in parse_facts(_dated_rows(clients_by_id, today, horizon)):
        client = clients_by_id[client_id]
        is_a_deadline = fact.field in listed_fields or fact.amount is not None
        names_a_day = bool(fact.due and fact.due.day)
        # Even once it is saved, a suspect's request for money is nothing to be hurried into.
        if fact.has_ended or fact.source.is_suspect:
            continue
        if is_a_payment_to_prepare(fact):
            payments.append(task_of_payment(client, fact))
        elif is_a_deadline and names_a_day:
            deadlines.append(Deadline(client, fact, fact.last_day))
    return payments, deadlines


@prepared
def _dated_rows(clients: Clients, first_day: date, last_day: date) -> "QuerySet[Any, tuple[str, str]]":
    """Return the facts in force that are no task and fall due on these days, the earliest first."""
    rows = live_rows(clients).filter(due__range=(first_day, last_day), status__in=IN_FORCE)
    return as_json(rows.exclude(field__in=rulebook().schema.open_item_fields).order_by("due", "pk"))


def _day_of(line: Task | Deadline) -> date:
    """Return the line's last day. A task that looks done may have none."""
    return line.due or date.max


def _presses(task: Task, today: date, rules: Rulebook) -> bool:
    """Return whether the task is overdue or soon due. What the bank owes gets the longer notice."""
    if task.due is None or task.may_be_done:
        return False
    display = rules.conflict.display
    days_left = (task.due - today).days
    if days_left <= display.due_within_days:
        return True
    if not task.is_ours:
        return False
    if days_left <= display.deadlines_within_days:
        return True
    # What is owed "in March" may be wanted on any day of it.
    is_this_month = task.due.replace(day=1) <= today
    return is_this_month and task.fact.due == When(today.year, today.month)
