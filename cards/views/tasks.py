"""These views show the Tasks page, and take what an advisor does on it. Each answers with the whole page."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from cards.answers import AnswerResult, undo_revision
from cards.due_column import payments_and_deadlines
from cards.task_forms import NewTaskForm, TaskForm
from cards.task_list import TaskList, by_client, by_period, is_listed
from memory import service
from memory.access import NotFound, Refused, active_clients_of, client_of, note_read
from memory.check.finding_the_slot import ReaderUnavailable
from memory.fact_as_prose import spell
from memory.models import Client
from memory.queries.facts import fact_of
from memory.queries.tasks import Clients, note_cards, tasks_of
from memory.reading.reader import Reader
from memory.web.fact_form import People
from memory.web.requests import SignedIn
from policies.loading import rulebook

ROWS = 30  # of each list at first. "Show more" doubles them.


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
    clients: Clients = active_clients_of(request.user)
    if request.GET.get("client"):
        only = client_of(request.user, request.GET["client"])
        clients = [only]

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
    return render(request, "cards/_tasks.html" if request.htmx else "cards/tasks.html", context)


def _rows_asked_for(request: SignedIn) -> int:
    try:
        return max(int(request.GET.get("rows", "")), ROWS)
    except ValueError:
        return ROWS
