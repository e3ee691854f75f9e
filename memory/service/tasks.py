"""These writes act on open tasks: they close them, change an owner or a date, and say that one is still open.

A task keeps its id and its words, apart from a date that no longer holds. Undo takes each of these writes back.
"""

from collections.abc import Sequence

from django.contrib.auth.models import User

from memory.access import Refused
from memory.check.judge import Judge
from memory.facts.derived_fields import is_open
from memory.facts.fact import LOOKS_DONE, NOT_DONE, Fact
from memory.service.answers import as_confirmed, with_advisors_word
from memory.service.fact_actions import fact_on_page
from memory.service.transaction import write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.text.reminders import without_date
from memory.text.values import When


def close(user: User, client_id: str, *fact_ids: str) -> int | None:
    """Mark actions, promises or cases as done. Return the revision, or None if all were closed before."""

    def change(draft: Draft) -> int | None:
        schema = draft.rules.schema
        open_tasks = [task for task in _load_tasks(draft, fact_ids) if is_open(task, schema)]
        for task in open_tasks:
            cells = task.cells | {"state": schema.closed_states[0]}
            closed = draft.put(task.but(cells=cells, confirmed_by=draft.actor))
            draft.log(Action.CLOSED, closed)
        return draft.revision if open_tasks else None

    return write_as_user(user, client_id, change)


def change_task(user: User, client_id: str, fact_id: str, *, owner: str, due: When | None, judge: Judge) -> int | None:
    """Give an open task this owner and this date. Return the revision, or None if it had both already."""

    def change(draft: Draft) -> int | None:
        task = _load_open_task(draft, fact_id)
        cells = task.cells | {"owner": owner}
        if not owner:
            del cells["owner"]
        if cells == task.cells and due == task.due:
            return None
        if cells != task.cells and judge.redact(owner) != owner:
            raise Refused("What you typed touches a subject that the bank never stores.")
        text = task.text
        if task.due and due != task.due and not task.monitor:  # A monitor knows its task by the words.
            text = without_date(text, task.due, said_on=task.date)
        changed = with_advisors_word(draft, task.but(text=text, cells=cells, due=due), "changed")
        draft.log(Action.CHANGED_TASK, draft.put(as_confirmed(changed, draft.actor)))
        return draft.revision

    return write_as_user(user, client_id, change, needs_a_model=True)


def confirm_open(user: User, client_id: str, fact_id: str) -> int | None:
    """Note the advisor's word that an old task is still open. Return the revision, or None if it has that word."""

    def change(draft: Draft) -> int | None:
        task = _load_open_task(draft, fact_id)
        confirmed = with_advisors_word(draft, task, "confirmed as open")
        if confirmed == task:
            return None
        draft.log(Action.CONFIRMED_OPEN, draft.put(as_confirmed(confirmed, draft.actor)))
        return draft.revision

    return write_as_user(user, client_id, change)


def _load_tasks(draft: Draft, fact_ids: Sequence[str]) -> list[Fact]:
    """Return these facts, each once. Refuse any that is not a current task."""
    tasks = [fact_on_page(draft, fact_id) for fact_id in dict.fromkeys(fact_ids)]
    for task in tasks:
        if task.status != "current" or task.field not in draft.rules.schema.open_item_fields:
            raise Refused("Only a current action, promise or case can be closed or changed here.")
    return tasks


def _load_open_task(draft: Draft, fact_id: str) -> Fact:
    [task] = _load_tasks(draft, [fact_id])
    if not is_open(task, draft.rules.schema):
        raise Refused("This task has been closed since.")
    return task


def keep_open(user: User, client_id: str, fact_id: str) -> None:
    """Note that what looks done is not. The mail stays among the sources, so that no monitor notes it again."""

    def change(draft: Draft) -> None:
        fact = fact_on_page(draft, fact_id)
        sources = []
        for source in fact.sources:
            if source.note == LOOKS_DONE:
                sources.append(source.but(note=NOT_DONE))
            else:
                sources.append(source)
        kept_open = fact.but(sources=tuple(sources))
        if kept_open != fact:
            draft.put(kept_open)
            draft.log(Action.KEPT_OPEN, kept_open)

    write_as_user(user, client_id, change)
