"""The checklist follows what is really there."""

import pytest
from django.contrib.auth.models import User

from memory.access import roles_of
from memory.models import Run
from remy.accounts.users import add_user
from remy.jobs.runner import work_on
from tests.remy.setup.support import KUNDEN, UN_LIST, VALUES, WATCHLIST, as_upload, words_on
from tests.support import Inbox

pytestmark = pytest.mark.slow

OLD_LIST = UN_LIST.format(day="2020-02-27")
ANNA = {"advisor_name": "Anna Berger", "advisor_email": "Anna.Berger@bank.example"}
COLIN = {"compliance_name": "Colin Kern", "compliance_email": "colin@bank.example"}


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
    assert list(ada.steps().values()) == ["Done", "Done", "Done", "Done", "Optional", "To do"]
    assert "Step 5 of 5" in words_on(ada.get("setup/"))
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


def test_mail_can_be_put_off(ada, colin, empty_bank):
    def next_step(query=""):
        return ada.get(f"setup/{query}").context["checklist"].next_step.title

    empty_bank.export_clients()
    assert next_step() == "Mail"
    assert next_step("?later=mail") == "Sanctions lists"
    ada.upload("list.csv", WATCHLIST, to="lists/")
    assert next_step() == "First run"


def test_one_form_adds_the_first_people_and_shows_their_links_once(ada):
    page = ada.post("setup/", people="", **ANNA, **COLIN)
    assert [link.person.username for link in page.context["new_links"]] == ["anna.berger", "colin"]
    assert roles_of(User.objects.get(username="anna.berger")) == {"advisor"}
    assert roles_of(User.objects.get(username="colin")) == {"compliance"}
    assert "/welcome/#" not in ada.get("setup/").text


@pytest.mark.parametrize("address", ["", "anna.berger@other.example"])
def test_a_mistake_in_one_of_the_first_people_adds_neither(ada, address):
    page = ada.post("setup/", people="", **ANNA, **COLIN | {"compliance_email": address})
    assert page.context["people_form"].errors
    assert User.objects.get().username == "ada"


def test_compliance_can_follow_later(ada):
    page = ada.post("setup/", people="", **ANNA)
    assert page.context["checklist"].next_step.title == "Client export"


def test_saved_mail_is_read_for_the_advisor_who_is_told_like_compliance(ada, colin, bank, client):
    mail = bank.mail("We have bought a holiday house in Arosa for CHF 1,400,000.")
    upload = as_upload("Frei.eml", mail.read_bytes())
    mail.unlink()
    pages = [ada.post("saved-mail/", uploads=[upload], advisor=bank.advisor.pk)]
    assert ada.steps()["Mail"] == "Begun"
    bank.refresh()
    assert "Arosa" in str(bank.cards()[0].new)
    pages += [ada.get("setup/"), ada.get("history/"), colin.get("access-changes/")]
    for page in pages:
        assert "Frei" not in page.text
    client.force_login(bank.advisor)
    for page in (pages[-1], client.get("/today/")):
        assert "Added 1 saved file to the inbox of anna" in words_on(page)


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
