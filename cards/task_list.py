"""Arranges tasks as an advisor reads them: by who owes them, and then by how soon they are due."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Self

from memory.models import Client
from memory.queries.tasks import Clients, Task, note_cards, tasks_of

WEEK = timedelta(days=7)


@dataclass
class TaskList:
    """Each task is in one of three lists, which are all in the order of their dates."""

    ours: list[Task] = field(default_factory=list)
    theirs: list[Task] = field(default_factory=list)
    old: list[Task] = field(default_factory=list)  # from an import, and perhaps long done

    @classmethod
    def of(cls, tasks: list[Task]) -> Self:
        task_list = cls()
        for task in tasks:
            if task.may_be_done:
                task_list.old.append(task)
            elif task.is_ours:
                task_list.ours.append(task)
            else:
                task_list.theirs.append(task)
        return task_list


def is_listed(task: Task) -> bool:
    """Return whether the Tasks page shows the task. An old one that has a card is asked about only there."""
    if task.may_be_done:
        return task.is_confirmed
    return task.is_credible


def cards_of_unlisted_tasks(clients: Clients) -> set[str]:
    """Return the ids of the cards whose tasks the Tasks page only counts."""
    unlisted = [task for task in tasks_of(clients, with_unconfirmed=True) if not is_listed(task)]
    note_cards(clients, unlisted)
    return {task.card for task in unlisted}


def by_period(tasks: list[Task], today: date) -> dict[str, list[Task]]:
    """Return the tasks under headings such as "Overdue" and "Today"."""
    periods = defaultdict(list)
    for task in tasks:
        periods[_period_of(task.due, today)].append(task)
    return dict(periods)


def by_client(tasks: list[Task]) -> dict[Client, list[Task]]:
    """Return the tasks of each client."""
    clients = defaultdict(list)
    for task in tasks:
        clients[task.client].append(task)
    return dict(clients)


def _period_of(due: date | None, today: date) -> str:
    if due is None:
        return "No date"
    if due < today:
        return "Overdue"
    if due == today:
        return "Today"
    if due <= today + WEEK:
        return "Within a week"
    return "Later"
