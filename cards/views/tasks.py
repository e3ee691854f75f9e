"""These views show the Tasks page, and take what an advisor does on it. Each answers with the whole page."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from typing import Any, Self

from django import forms
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.save_answer import AnswerResult, undo_revision
from cards.today.due_column import payments_and_deadlines
from memory import service
from memory.access import NotFound, Refused, active_clients_of, client_of, note_read
from memory.check.judge import ReaderUnavailable
from memory.fact_as_prose import spell
from memory.facts.fact import TEXT_LIMIT, Fact, Source
from memory.mining.typed_notes import typed_task
from memory.mining.who_is_who import Book
from memory.models import Client
from memory.queries.facts import fact_of
from memory.queries.table_access import by_id
from memory.queries.tasks import Clients, Task, note_cards, tasks_of
from memory.reading.reader import Reader
from memory.text.digests_and_ids import new_id
from memory.web.fact_form import LONGEST_NAME, SOMEONE_ELSE, People
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import ValueForm
from policies.loading import rulebook

ROWS = 30  # of each list at first. "Show more" doubles them.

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


class NewTaskForm(forms.Form):
    """Takes a task in the advisor's words, which may name its client and its date."""

    text = forms.CharField(max_length=TEXT_LIMIT, error_messages={"required": "Write what is to be done."})
    client = forms.CharField(required=False)
    owed_by = forms.ChoiceField(choices=[("advisor", "You owe"), ("client", "They owe")])

    def __init__(self, user: User, data: Any = None, initial: dict[str, str] | None = None) -> None:
        super().__init__(data, initial=initial)
        self._user = user
        self._clients = active_clients_of(user)

    @property
    def client_names(self) -> list[tuple[str, str]]:
        """The id and the name of each client who can be chosen."""
        return list(self._clients.order_by("name").values_list("pk", "name"))

    def clean_client(self) -> Client | None:
        """Return the chosen client, or else the one whom the text names."""
        if "text" not in self.cleaned_data:
            return None
        client_ids = {self.cleaned_data["client"]}
        if not self.cleaned_data["client"]:
            client_ids = Book(self._user, self._clients).spoken_of(self.cleaned_data["text"])
        clients = list(self._clients.filter(pk__in=client_ids).order_by("name"))
        if not clients:
            raise forms.ValidationError("Whose task is this? Name the client in it, or choose one.")
        if len(clients) > 1:
            names = " or ".join(client.name for client in clients)
            raise forms.ValidationError(f"Is this for {names}? Choose the client.")
        return clients[0]

    def task(self) -> Fact:
        """Return what a valid form says, as an unsaved fact."""
        values = self.cleaned_data
        owner = self._user.get_full_name()
        if values["owed_by"] == "client":
            owner = values["client"].name
        source = Source(kind="chat", ref=f"form {new_id()}", date=timezone.localdate())
        return typed_task(values["text"], self._user, owner, source, rulebook().schema)


class TaskForm(ValueForm):
    """Takes a task's owner and its date, which is written freely."""

    owed_by = forms.ChoiceField(label="Who owes it", required=False)
    name = forms.CharField(label="Their name", max_length=LONGEST_NAME, required=False)

    def __init__(self, task: Fact, people: People, data: Any) -> None:
        owner = task.cells.get("owner", "")
        initial = {"owed_by": owner, "due": spell(task.due) if task.due else ""}
        super().__init__(data, initial=initial, auto_id="task-%s", label_suffix="")
        self.task = task
        del self.fields["text"]
        del self.fields["amount"]
        self.fields["due"].widget.attrs |= {"placeholder": "Friday, 12 Jan, March", "autofocus": True}
        choices = people.owners()
        if owner not in dict(choices):
            choices.insert(-1, (owner, owner))
        self.fields["owed_by"].choices = choices  # type: ignore[attr-defined]

    @property
    def owner(self) -> str:
        """The name of whoever owes it, by a valid form."""
        if self.cleaned_data["owed_by"] == SOMEONE_ELSE:
            return " ".join(self.cleaned_data["name"].split())
        return str(self.cleaned_data["owed_by"])

    def clean(self) -> None:
        if self.cleaned_data.get("owed_by") == SOMEONE_ELSE and self.cleaned_data.get("name") == "":
            self.add_error("name", "Write the name of whoever owes it.")


@require_GET
def show(request: SignedIn) -> HttpResponse:
    """Show the tasks of the book, or of the client whom the address names."""
    return _render_page(request)


@require_POST
def add(request: SignedIn) -> HttpResponse:
    """Save the task that was typed."""
    form = NewTaskForm(request.user, request.POST)
    if not form.is_valid():
        return _render_page(request, new_task=form)

    def save() -> AnswerResult:
        client = form.cleaned_data["client"]
        task = form.task()
        parts = [service.Edit.of(task)]
        edited = service.remember_fact(request.user, client.id, task, parts, judge=Reader(rulebook()))
        if edited.repeated:
            return AnswerResult("That task is on the list already.")
        when = f"due {spell(task.due)}" if task.due else "without a date"
        return AnswerResult(f"Added for {client.name}, {when}.", client.id, edited.revision)

    return _attempt(request, save, new_task=form)


@require_http_methods(["GET", "POST"])
def change(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Show a task's row as a form for its owner and date, or save that form."""
    client = client_of(request.user, client_id)
    form = TaskForm(fact_of(client, fact_id), People.around(client, request.user), request.POST or None)
    if not form.is_valid():
        return _render_page(request, editing=form)

    def save() -> AnswerResult:
        due = form.cleaned_data["due"]
        judge = Reader(rulebook())
        revision = service.change_task(request.user, client.id, fact_id, owner=form.owner, due=due, judge=judge)
        when = f"due {spell(due)}" if due else "without a date"
        return AnswerResult(f"Saved, {when}.", client.id, revision)

    return _attempt(request, save, editing=form)


@require_POST
def close(request: SignedIn, client_id: str) -> HttpResponse:
    """Mark one or more of a client's tasks as done."""
    client = client_of(request.user, client_id)
    fact_ids = request.POST.getlist("task")
    words = "Marked as done." if len(fact_ids) == 1 else f"{len(fact_ids)} tasks marked as done."
    return _attempt(request, lambda: AnswerResult(words, client.id, service.close(request.user, client.id, *fact_ids)))


@require_POST
def confirm_open(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Take the answer that an old task is still open."""

    def save() -> AnswerResult:
        return AnswerResult("Kept open.", client_id, service.confirm_open(request.user, client_id, fact_id))

    return _attempt(request, save)


@require_POST
def undo(request: SignedIn, client_id: str, revision: int) -> HttpResponse:
    """Take back what was last done on the page."""
    return _attempt(request, partial(undo_revision, request.user, client_id, revision))


def _attempt(request: SignedIn, act: Callable[[], AnswerResult], **on_refusal: Any) -> HttpResponse:
    """Carry out `act` and say what it did. If it is refused, give the reason, and keep what was typed."""
    try:
        result = act()
    except NotFound:
        raise
    except (Refused, ReaderUnavailable) as refusal:
        return _render_page(request, refusal=f"{refusal} Nothing was changed.", **on_refusal)
    return _render_page(request, result=result)


def _render_page(request: SignedIn, **context: Any) -> HttpResponse:
    """Render the page, or for htmx the part of it that changes."""
    today = timezone.localdate()
    rows = _rows_asked_for(request)
    only: Client | None = None
    if request.GET.get("client"):
        only = client_of(request.user, request.GET["client"])
        clients = [only]
    else:
        clients = list(by_id(active_clients_of(request.user)).values())

    tasks = tasks_of(clients, with_unconfirmed=True)
    listed = [task for task in tasks if is_listed(task)]
    payments, deadlines = payments_and_deadlines(today, clients, rulebook())
    task_list = TaskList.of(sorted(listed + payments, key=lambda task: task.due or date.max))
    note_cards(clients, task_list.ours[:rows] + task_list.theirs[:rows])
    lists = (task_list.ours, task_list.theirs, task_list.old, deadlines)
    named = [only]
    for lines in lists:
        named += [line.client for line in lines[:rows]]
    note_read(request.user, "tasks", named)

    chosen = {"client": only.id} if only else {}
    context.setdefault("new_task", NewTaskForm(request.user, initial=chosen))
    context |= {
        "today": today,
        "only": only,
        "task_list": task_list,
        "unconfirmed_count": len(tasks) - len(listed),
        "ours": by_period(task_list.ours[:rows], today),
        "theirs": by_period(task_list.theirs[:rows], today),
        "old": by_client(task_list.old[:rows]),
        "deadlines": deadlines,
        "rows": rows,
        # Each action carries these along, so that the page comes back as it was.
        "view": "?" + urlencode(chosen | {"rows": rows}),
        "longer_view": "?" + urlencode(chosen | {"rows": 2 * rows}),
    }
    return render(request, "tasks/_page_body.html" if request.htmx else "tasks/page.html", context)


def _rows_asked_for(request: SignedIn) -> int:
    try:
        return max(int(request.GET.get("rows", "")), ROWS)
    except ValueError:
        return ROWS
