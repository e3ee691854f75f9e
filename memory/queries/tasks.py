"""Reads the tasks: the open next steps, promises and cases, each with the side that owes it.

Each function takes clients that have come through `memory.access`.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from memory.facts.derived_fields import in_order, is_open
from memory.facts.fact import ENDED, IN_FORCE, Fact
from memory.facts.task_wording import TaskWords, is_a_payment_to_prepare, task_words
from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.chased_tasks import day_chased, reminders_among, reminders_from
from memory.queries.facts import live_rows
from memory.queries.prepared import prepared
from memory.queries.table_access import by_id, question_rows_of
from memory.queries.who_owes_a_task import OwedBy, Sides
from policies.loading import rulebook

Clients = QuerySet[Client] | Collection[Client]

LONG_OVERDUE = timedelta(days=30)
LONG_UNMENTIONED = timedelta(days=90)  # the same for a task without a date


@dataclass
class Task:
    """A task is an open next step, promise or case of one client.

    It repeats those parts of its fact by which tasks are sorted and counted. The whole fact is parsed only when it is
    asked for, since a book can have thousands of tasks and a page shows few.
    """

    client: Client  # as `by_id` loads them
    owner: str  # the name of whoever owes it, as it is stored; empty if nobody was named
    owed_by: OwedBy
    due: date | None  # the last day on which it is in time
    last_heard: date
    learned: date
    is_confirmed: bool  # it does not wait on a card
    is_a_monitors: bool
    has_a_hint: bool  # such as "looks done"
    stored: Fact | str  # the fact, or its JSON
    card: str = ""  # the id of the card that it waits on, once `note_cards` has looked it up
    is_a_payment: bool = False  # It lapses with its day, and is not closed.
    chased_on: date | None = None  # when the client asked again for an old task of the bank's, which so is overdue

    @cached_property
    def fact(self) -> Fact:
        if isinstance(self.stored, Fact):
            return self.stored
        return Fact.model_validate_json(self.stored)

    @cached_property
    def words(self) -> TaskWords:
        return task_words(self.fact)

    @property
    def is_ours(self) -> bool:
        """Whether it stands under "You owe", as against "They owe"."""
        return self.owed_by == "advisor"

    @property
    def is_a_case(self) -> bool:
        """Whether it is a matter that runs its course, such as a lawsuit, and that nobody was said to owe."""
        return self.fact.field == "open-cases" and not self.owner

    @property
    def side_in_words(self) -> str:
        if self.is_a_case:
            return "Open case"
        return "You owe" if self.is_ours else "They owe"

    @property
    def is_credible(self) -> bool:
        """Whether to show it as owed. A deadline does not wait for its card, unless the sender is suspect."""
        return self.is_confirmed or not self.fact.source.is_suspect

    @property
    def may_be_done(self) -> bool:
        """Whether it was already old when Remy learned of it, and nobody has said since that it is still open.

        An import brings many of these. They are asked about once, and count as neither due nor overdue.
        """
        if self.chased_on:
            return False
        if self.due is None:
            return self.learned - self.last_heard > LONG_UNMENTIONED
        return self.learned - max(self.due, self.last_heard) > LONG_OVERDUE

    def is_overdue(self, today: date) -> bool:
        """Return whether its day has passed, and it is known to be open."""
        return self.due is not None and self.due < today and not self.may_be_done


def tasks_of(clients: Clients, *, due_by: date | None = None, with_unconfirmed: bool = False) -> list[Task]:
    """Return the clients' open tasks by date, with those that have none last.

    `due_by` keeps those that are due on that day or before. `with_unconfirmed` adds those that wait on a card.
    """
    clients_by_id = by_id(clients)
    sides = Sides(clients_by_id.values())
    tasks = []
    for row in _open_rows(clients_by_id, IN_FORCE if with_unconfirmed else ("current",), due_by):
        client = clients_by_id[row.client]
        owner = str(row.owner or "")
        task = Task(
            client=client,
            owner=owner,
            owed_by=sides.side_of_name(owner, client),
            due=row.due,
            last_heard=row.heard,
            learned=date.fromisoformat(row.learned),
            is_confirmed=row.status == "current",
            is_a_monitors=bool(row.key),
            has_a_hint=row.flagged,
            stored=row.json,
        )
        if task.owed_by == "other":
            task.owed_by = sides.who_owes(task.fact, client)
        tasks.append(task)

    old = _old_tasks_of_the_bank(tasks)
    if old:
        since = min(task.learned for task in old) - LONG_OVERDUE
        reminders = reminders_from({task.client.id for task in old}, since)
        for task in old:
            _note_chase(task, reminders[task.client.id])
    if due_by:
        tasks = [task for task in tasks if task.due and task.due <= due_by]
    return _by_date(tasks)


def tasks_among(client: Client, facts: Collection[Fact]) -> list[Task]:
    """Return the open tasks among facts that are already loaded, such as those of an earlier revision, by date."""
    schema = rulebook().schema
    sides = Sides([client])
    tasks = []
    for fact in in_order(fact for fact in facts if fact.field in schema.open_item_fields):
        if fact.status not in IN_FORCE or not is_open(fact, schema):
            continue
        tasks.append(_task_of(client, fact, sides.who_owes(fact, client)))

    reminders = reminders_among(facts)
    for task in _old_tasks_of_the_bank(tasks):
        _note_chase(task, reminders)
    return _by_date(tasks)


def payments_among(client: Client, facts: Collection[Fact], today: date, days_ahead: int) -> list[Task]:
    """Return the client's payments of the days ahead as tasks."""
    tasks = []
    for fact in filter(is_a_payment_to_prepare, facts):
        if fact.due and today <= fact.due.last_day <= today + timedelta(days_ahead):
            tasks.append(task_of_payment(client, fact))
    return tasks


def task_of_payment(client: Client, payment: Fact) -> Task:
    """Return a client's payment as a task of the bank's, which has to have the cash ready."""
    task = _task_of(client, payment, "advisor")
    return replace(task, owner="", is_a_monitors=False, has_a_hint=False, is_a_payment=True)


def _task_of(client: Client, fact: Fact, owed_by: OwedBy) -> Task:
    return Task(
        client=client,
        owner=fact.cells.get("owner", ""),
        owed_by=owed_by,
        due=fact.last_day,
        last_heard=fact.last_heard,
        learned=fact.learned,
        is_confirmed=fact.status == "current",
        is_a_monitors=bool(fact.key),
        has_a_hint=bool(fact.hints),
        stored=fact,
    )


def note_cards(clients: Clients, tasks: list[Task]) -> None:
    """Give each unconfirmed task the id of its open card."""
    unconfirmed = {task.fact.id: task for task in tasks if not task.is_confirmed}
    questions = question_rows_of(clients).filter(state="open", new__in=unconfirmed)
    for fact_id, card_id in questions.values_list("new", "id"):
        unconfirmed[fact_id].card = card_id


def _old_tasks_of_the_bank(tasks: list[Task]) -> list[Task]:
    return [task for task in tasks if task.is_ours and task.may_be_done]


def _note_chase(task: Task, reminders: list[Fact]) -> None:
    """Mark an old task as overdue if it was chased, unless that too was long before Remy learned of the task."""
    if not reminders:
        return
    task.chased_on = day_chased(task.fact, reminders, since=task.learned - LONG_OVERDUE)
    if task.chased_on and task.due is None:
        task.due = task.chased_on


@prepared
def _open_rows(clients: Clients, statuses: tuple[str, ...], due_by: date | None) -> "QuerySet[FactRow, Any]":
    """Return the tasks that have neither ended nor reached a closed state, as named tuples."""
    schema = rulebook().schema
    rows = live_rows(clients).filter(field__in=schema.open_item_fields, status__in=statuses)
    is_unclosed = Q(data__cells__state__isnull=True) | ~Q(data__cells__state__in=schema.closed_states)
    rows = rows.filter(is_unclosed).exclude(data__cells__has_key=ENDED)
    if due_by:
        rows = rows.filter(Q(due__lte=due_by) | Q(due=None))  # One without a date may have been chased.
    rows = rows.annotate(owner=KT("data__cells__owner"), learned=KT("data__learned"), json=Cast("data", TextField()))
    columns = ("client", "owner", "due", "heard", "learned", "status", "key", "flagged", "json")
    return rows.order_by("date", "fact_id").values_list(*columns, named=True)


def _by_date(tasks: list[Task]) -> list[Task]:
    return sorted(tasks, key=lambda task: (task.due or date.max, task.client.name))
