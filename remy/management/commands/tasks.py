"""`remy tasks` lists the open tasks."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.utils import timezone

from cards.views.tasks import TaskList
from memory.access import active_clients_of, client_of, note_read
from memory.fact_as_prose import spell
from memory.queries.tasks import Task, tasks_of
from policies.loading import rulebook
from remy.api.fact_and_card_json import tasks_json
from remy.management.base import UserCommand


class Command(UserCommand):
    help = "Lists the open next steps, promises and cases, by date."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--client", help="only this client's")

    def handle_as(self, user: User, options: dict[str, Any]) -> None:
        if options["client"]:
            tasks = tasks_of([client_of(user, options["client"])])
        else:
            tasks = tasks_of(active_clients_of(user))
        note_read(user, "tasks", (task.client for task in tasks))

        task_list = TaskList.of(tasks)
        sections = {"You owe": task_list.ours, "They owe": task_list.theirs, "Still open?": task_list.old}
        lines = []
        for title, section in sections.items():
            if section:
                lines.append(title)
                lines += map(_line_for, section)
        self.show(tasks_json(tasks, rulebook().schema), lines or ["No task is open."])


def _line_for(task: Task) -> str:
    when = spell(task.fact.due) if task.fact.due else "no date"
    line = f"  {when:<14}  {task.fact.id}  {task.client.name}: {task.words.in_full}"
    if task.is_overdue(timezone.localdate()):
        return f"{line} (overdue)"
    return line
