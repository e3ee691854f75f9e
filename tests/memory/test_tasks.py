"""Which facts are tasks, who owes them, and which are too old to count as due."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory.access import clients_of
from memory.queries.tasks import tasks_of
from memory.queries.typed.query import Filter, Query
from memory.queries.typed.running import run_query
from memory.queries.who_owes_a_task import Sides
from memory.text.values import When
from tests.support import make_fact


def day(offset):
    return timezone.localdate() + timedelta(offset)


def task(text, *, due=None, said=0, owner="Anna Berger", **more):
    when = None if due is None else When.of(day(due))
    return make_fact("next-steps", text, due=when, on=day(said), cells={"owner": owner, "state": "open"}, **more)


@pytest.fixture
def book(bank):
    bank.export("household", [{"client_id": "C-1", "name": "Lena Frei", "role": "daughter"}])
    bank.refresh()
    return clients_of(bank.advisor)


def test_an_owner_is_on_one_side_however_the_name_is_written(book, otto):
    markus = book.get(pk="C-1")
    expected = {
        "advisor": ["Anna Berger", "Anna", "anna", "Frau Berger", "Otto Graf", "Otto", "the bank", "me", ""],
        "client": ["Markus Frei", "Markus", "Mr Frei", "Lena", "client", "the client"],
        "other": ["Sandra Meili", "Anna Meili", "a third party", "Julia Senn"],
    }
    for side, owners in expected.items():
        for owner in owners:
            assert Sides(book).who_owes(task("Send it", owner=owner), markus) == side, owner


def test_a_colleague_without_a_login_owes_for_the_bank(bank, book):
    fact = task("Send it", owner="Nora Keller", said_by="Nora Keller")
    from_a_colleague = fact.but(sources=(fact.source.but(doubt="colleague"),))
    bank.accept(from_a_colleague)
    assert [found.owed_by for found in tasks_of(book)] == ["advisor"]


def test_open_tasks_come_by_date_and_closed_ones_not_at_all(bank, book):
    done = make_fact("promises", "Done", cells={"state": "done"})
    ended = make_fact("open-cases", "Ended", cells={"ended": "yes"})
    bank.accept(
        ended, task("Undated"), task("Later", due=9), task("Sooner", due=2), done, make_fact("interests", "Opera")
    )
    assert [found.fact.text for found in tasks_of(book)] == ["Sooner", "Later", "Undated"]
    assert [found.fact.text for found in tasks_of(book, due_by=day(2))] == ["Sooner"]


def test_only_what_was_already_old_when_it_came_may_be_done(bank, book):
    bank.accept(
        task("Long overdue", due=-200, said=-230),
        task("Undated and old", said=-200),
        task("Just overdue", due=-5, said=-230),
        task("Asked for again", due=-200, said=-10),
        task("Undated and recent", said=-20),
    )
    tasks = tasks_of(book)
    assert {found.fact.text for found in tasks if found.may_be_done} == {"Long overdue", "Undated and old"}
    assert {found.fact.text for found in tasks if found.is_overdue(day(0))} == {"Just overdue", "Asked for again"}


def test_an_old_task_that_the_client_has_chased_is_overdue_on_every_screen(bank, book, client):
    bank.accept(
        task("Send the custody tariff", said=-110),
        task("Book the spring lunch", said=-210),
        make_fact("relationship-health", "Still no word from you on the spring lunch", on=day(-150)),
    )
    bank.record(make_fact("relationship-health", "Still no custody tariff from you", on=day(-5)))
    assert [found.fact.text for found in tasks_of(book, due_by=day(0))] == ["Send the custody tariff"]
    assert [found.fact.text for found in tasks_of(book) if found.may_be_done] == ["Book the spring lunch"]
    client.force_login(bank.advisor)
    assert "Overdue, chased on" in client.get("/today/").text
    assert "chased on" in client.get("/tasks/").text
    overdue = run_query(bank.advisor, Query(filters=[Filter(kind="tasks", last_day=day(-1))]))
    assert [row.text for row in overdue.rows] == ["You: Send the custody tariff"]
    assert "You are late with a task" in client.get("/clients/").text
