"""A whole book changes hands, from the admin or by the command."""

import json

import pytest
from django.core.management import call_command
from django_q.models import OrmQ

from memory.access import clients_of
from remy.accounts import move_book_and_cover
from remy.jobs.scheduler import tick
from remy.models import BookJob, ConfigChange
from tests.remy.people.conftest import named
from tests.support import CLIENTS

pytestmark = pytest.mark.slow


def ids_of(advisor):
    return sorted(client.id for client in clients_of(advisor))


def test_a_move_holds_against_the_sync_as_the_admin_is_told(ada, book, otto):
    page = ada.post(f"people/{book.advisor.pk}/move/", successor=otto.pk).text
    assert "last named anna for 2 clients now with otto" in page
    assert "Frei" not in page
    assert "C-1" not in page
    for advisor in (book.advisor, otto):
        assert book.refresh(advisor).state == "complete"
    assert ids_of(otto) == ["C-1", "C-2"]
    assert "UTC, by ada" in book.page("changes", advisor="otto")

    book.export("clients", [CLIENTS[0] | {"tax_residence": "Switzerland"}, CLIENTS[1] | {"advisor": "otto"}])
    book.refresh(otto)
    assert "for 1 client now with otto" in ada.get(f"people/{book.advisor.pk}/").text


def test_the_worker_finishes_a_move_for_which_the_request_had_no_time(ada, book, otto, monkeypatch):
    monkeypatch.setattr(move_book_and_cover, "SECONDS_IN_A_REQUEST", 0)
    page = ada.deactivate(book.advisor, successor=otto.pk).text
    assert "1 client to go" in page
    assert not named("anna").is_active
    ada.add("nina", "advisor")
    assert "still moving to otto" in ada.post(f"people/{book.advisor.pk}/move/", successor=named("nina").pk).text

    OrmQ.objects.all().delete()  # The task is lost, and the next tick makes another.
    tick()
    assert [task.func() for task in OrmQ.objects.all()] == ["remy.accounts.move_book_and_cover.continue_jobs"]
    move_book_and_cover.continue_jobs()
    assert ids_of(otto) == ["C-1", "C-2"]
    assert not BookJob.objects.exists()


def test_a_book_that_is_passed_on_while_it_arrives_ends_with_the_last(ada, book, otto):
    ada.add("nina", "advisor")
    move_book_and_cover.move_book(book.advisor, otto, by=ada.user)
    call_command("deactivate", "otto", "--to", "nina", "--json")
    assert ids_of(named("nina")) == ["C-1", "C-2"]


def test_a_client_whose_write_fails_holds_up_nobody_and_follows_later(ada, book, otto, monkeypatch, capsys):
    move_client = move_book_and_cover.service.move_client

    def fail_for_one(client_id, *args, **kwargs):
        if client_id == "C-1":
            raise OSError("Input/output error")
        move_client(client_id, *args, **kwargs)

    ada.add("nina", "advisor")
    with monkeypatch.context() as patch:
        patch.setattr(move_book_and_cover.service, "move_client", fail_for_one)
        call_command("deactivate", "anna", "--to", "otto", "--json")
        result = json.loads(capsys.readouterr().out)
        assert (result["handed_over"], result["clients"]) == (1, 1)
        OrmQ.objects.all().delete()
        ada.post(f"people/{otto.pk}/move/", successor=named("nina").pk)
        assert ids_of(named("nina")) == ["C-2"]
        assert "remy.accounts.move_book_and_cover.continue_jobs" not in [task.func() for task in OrmQ.objects.all()]
    move_book_and_cover.continue_jobs()
    assert ids_of(named("nina")) == ["C-1", "C-2"]
    assert not BookJob.objects.exists()


def test_the_command_does_the_same_and_is_recorded(book, otto, capsys):
    call_command("deactivate", "anna", "--to", "otto", "--json")
    assert json.loads(capsys.readouterr().out) == {"username": "anna", "active": False, "handed_over": 2, "clients": 0}
    assert book.refresh(otto).state == "complete"
    assert ids_of(otto) == ["C-1", "C-2"]
    latest = {(change.by, change.summary) for change in ConfigChange.objects.all()[:2]}
    assert latest == {
        ("the command line", "Deactivated anna"),
        ("the command line", "Moved the book of anna to otto: 2 clients"),
    }


def test_a_leavers_book_without_a_successor_is_pointed_out(ada, book):
    assert "2 clients, whom nobody looks after" in ada.deactivate(book.advisor).text
