"""The checklist follows what is really there."""

import pytest

from memory.models import Run
from remy.accounts.users import add_user
from remy.jobs.runner import work_on
from tests.remy.setup.support import KUNDEN, UN_LIST, VALUES, WATCHLIST, words_on
from tests.support import Inbox

pytestmark = pytest.mark.slow

OLD_LIST = UN_LIST.format(day="2020-02-27")


def test_each_step_is_done_once_its_thing_is_there_however_it_came(ada, home):
    inbox = Inbox(home)
    assert set(ada.steps().values()) == {"To do", "Optional"}
    assert ada.post("setup/", run="").status_code == 409
    export = inbox.export_clients()
    assert ada.steps()["Client export"] == "Begun"
    add_user("anna", name="Anna Berger", email="anna@bank.example", role="advisor")
    assert ada.steps()["People"] == "Begun"
    add_user("carla", name="Carla Roth", email="carla@bank.example", role="compliance")
    inbox.mail("Hello")
    inbox.put("lists/list.csv", WATCHLIST)
    assert "4 of 5 steps done" in words_on(ada.get("setup/"))
    export.write_text("")
    assert ada.steps()["Client export"] == "Needs a look"


def test_an_old_list_and_mail_added_by_hand_are_not_enough(ada, bank):
    ada.upload("un.xml", OLD_LIST, to="lists/")
    bank.put("anna/uploads/note.txt", "Hello")
    steps = ada.steps()
    assert steps["Sanctions lists"] == "Needs a look"
    assert steps["Mail"] == "To do"


def test_an_old_list_does_not_hold_up_the_first_run(ada, colin, bank):
    ada.upload("un.xml", OLD_LIST, to="lists/")
    assert ada.get("setup/").context["checklist"].next_step.title == "First run"


def test_mail_that_was_put_off_is_the_next_step_again_after_the_first_run(ada, colin, empty_bank):
    def next_step():
        return ada.get("setup/").context["checklist"].next_step.title

    empty_bank.export_clients()
    assert next_step() == "Mail"
    ada.upload("list.csv", WATCHLIST, to="lists/")
    assert next_step() == "First run"
    empty_bank.refresh()
    assert next_step() == "Mail"


def test_an_advisor_without_a_mailbox_is_told_so(bank, client):
    client.force_login(bank.advisor)
    bank.refresh()
    assert "No mailbox is connected for you" in client.get("/today/").text
    bank.night("Thank you.")
    assert "No mailbox is connected for you" not in client.get("/today/").text


def test_the_first_run_shows_its_progress_and_its_trouble_without_naming_a_client(ada, empty_bank):
    ada.choose(ada.upload("a.csv", KUNDEN), save="")
    assert ada.steps()["Client export"] == "Waits for compliance"
    ada.post("exports/", start="")
    ada.upload("list.csv", WATCHLIST, to="lists/")
    ada.post("setup/", run="")
    page = ada.post("setup/", run="")
    assert "0 of 2 jobs finished" in words_on(page)
    assert Run.objects.filter(job="refresh").count() == 1
    while Run.objects.filter(state="queued").exists():
        work_on()
    words = words_on(ada.get("setup/"))
    assert "Remy holds 3 clients" in words
    assert "3 names screened" in words
    assert "Core systems: " in words
    assert [value for value in VALUES if value in words] == []
