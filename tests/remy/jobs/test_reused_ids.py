"""An id whose person has changed in the client master stops, until someone says which person it is."""

import json
from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from memory import service
from memory.check.same_person_behind_id import Identity, is_same_person
from memory.models import Client
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.accounts.users import add_user
from remy.jobs.core_sync.sync import read_live
from tests.support import make_fact, source

BORN = date(1958, 11, 3)
MARKUS = Identity("Markus Frei", BORN, "markus@frei.example")
NOEMI = {"name": "Noemi Roth", "date_of_birth": "1990-06-14", "email": "noemi@roth.example", "tax_residence": "Italy"}


@pytest.mark.parametrize(
    "now",
    [
        Identity("FREI, Markus"),
        Identity("Dr. Marcus Frei-Amrein", BORN),
        Identity("Markus & Lea Frei"),
        Identity("Markus Amrein", BORN),
        Identity("Markus Amrein", None, "Markus@Frei.example"),
        Identity("Markus Frei", date(1958, 3, 11)),
        Identity("Markus Frei", date(1985, 11, 3)),
    ],
)
def test_a_marriage_or_a_correction_leaves_the_same_person(now):
    assert is_same_person(MARKUS, now)


@pytest.mark.parametrize(
    "now",
    [
        Identity("Noemi Roth"),
        Identity("Noemi Roth", BORN, MARKUS.email),
        Identity("Lea Frei", None, MARKUS.email),
        Identity("Markus Amrein"),
        Identity("Markus Frei", date(1987, 2, 20)),
    ],
)
def test_anyone_else_is_asked_about(now):
    assert not is_same_person(MARKUS, now)


def identify(*answer, user="anna"):
    out = StringIO()
    call_command("identify", "--user", user, "--client", "C-1", "--json", *answer, stdout=out)
    return json.loads(out.getvalue())


def texts(bank, client="C-1"):
    return {fact.text for fact in bank.facts(client, status="current")}


@pytest.fixture
def reused(bank):
    """Markus has a memory, and then the exports give his id to Noemi."""
    bank.export_clients(date_of_birth=str(BORN))
    bank.refresh()
    bank.accept(make_fact("interests", "hobby: fencing"))
    bank.export_clients(**NOEMI)
    bank.export("documents", [{"client_id": "C-1", "document": "Italian passport"}])
    return bank


def test_nothing_is_synced_under_the_id(reused):
    before = texts(reused)
    assert source(reused.refresh(), "core")["stopped"] == ["C-1"]
    assert texts(reused) == before


def test_accepting_the_exports_does_not_say_who_it_is(reused):
    assert reused.refresh(accept_exports=True).state == "partial"


def test_the_id_stays_stopped_while_the_client_master_is_out(reused):
    reused.refresh()
    (reused.home / "inbox" / "core" / "clients.csv").unlink()
    reused.refresh()
    assert "Italian passport" not in texts(reused)


def test_a_letters_live_read_does_not_go_round_it(reused):
    assert not read_live(Client.objects.get(pk="C-1"), ["documents"], Reader(rulebook())).succeeded
    assert "Italian passport" not in texts(reused)


def test_a_corrected_row_syncs_again_by_itself(reused):
    reused.refresh()
    reused.export_clients(date_of_birth=str(BORN))
    assert reused.refresh().state == "complete"


def test_the_same_person_keeps_the_memory(reused):
    reused.refresh()
    identify("--as", "same")
    assert reused.refresh().state == "complete"
    assert {"Noemi Roth", "Italian passport", "hobby: fencing"} <= texts(reused)
    assert "by anna\n\n- confirmed that the client master still means the same person" in reused.page("changes")


def test_another_person_starts_with_an_empty_memory(reused):
    before = texts(reused)
    assert identify("--as", "another") == {"client": "C-1~2"}
    assert reused.refresh().state == "complete"
    assert texts(reused, "C-1~2") == {*NOEMI.values(), "Italian passport"}
    assert texts(reused) == before
    assert Client.objects.get(pk="C-1").archived
    assert reused.problems() == []


def test_a_note_that_names_the_id_is_about_the_new_person(reused):
    identify("--as", "another")
    reused.put("anna/note.txt", "Client C-1 called today.")
    reused.refresh()
    assert [fact.source.ref for fact in reused.facts("C-1~2", field="documents")] == ["note.txt"]


def test_the_folders_alone_remember_who_has_the_id(reused):
    identify("--as", "another")
    Client.objects.all().delete()
    list(service.restore_clients(lambda _: reused.advisor))
    assert reused.refresh().state == "complete"
    assert Client.objects.get(pk="C-1").name == "Markus Frei"


def test_the_new_advisor_neither_sees_nor_takes_the_earlier_memory(reused, otto):
    reused.export_clients(**NOEMI, advisor="otto")
    assert source(reused.refresh(otto), "core")["stopped"] == ["C-1"]
    assert identify(user="otto")["on_file"] == "a colleague's client"
    with pytest.raises(CommandError, match="Only the client's advisor or compliance"):
        identify("--as", "same", user="otto")
    identify("--as", "another", user="otto")
    assert dict(Client.objects.values_list("pk", "advisor__username")) == {
        "C-1": "anna",
        "C-1~2": "otto",
        "C-2": "anna",
    }


def test_an_outsider_learns_nothing(reused, otto):
    with pytest.raises(CommandError, match="otto has no client C-1"):
        identify(user="otto")


def test_today_leads_to_the_question_and_its_answer(reused, client):
    reused.refresh()
    client.force_login(reused.advisor)
    assert 'href="/identify/C-1/"' in client.get("/today/").text
    seal = client.get("/identify/C-1/").context["doubt"].seal
    client.post("/identify/C-1/", {"answer": "another", "seen": seal})
    assert "Noemi Roth" in client.get("/clients/C-1~2/").text


def test_an_answer_about_a_row_that_has_changed_since_is_not_carried_out(reused, client):
    client.force_login(reused.advisor)
    seal = client.get("/identify/C-1/").context["doubt"].seal
    reused.export_clients(name="Reto Bieri")
    client.post("/identify/C-1/", {"answer": "same", "seen": seal})
    assert Client.objects.get(pk="C-1").name == "Markus Frei"


@pytest.fixture
def erased(bank):
    bank.refresh()
    first, second = (add_user(name, name=name, email=f"{name}@bank.example", role="compliance") for name in "xy")
    service.erase(second, service.request_erasure(first, "C-1", names=[], reference="Case 4").id)
    return bank


def test_an_erased_client_who_is_still_listed_is_named_and_stays_out(erased):
    core = source(erased.refresh(), "core")
    assert core["status"] == "ok"
    assert "1 erased id, which Remy does not sync: C-1" in core["detail"]
    with pytest.raises(CommandError, match="nothing to decide"):
        identify("--as", "another")


def test_a_new_client_under_an_erased_id_is_asked_about_and_can_be_opened(erased):
    erased.export_clients(**NOEMI)
    assert source(erased.refresh(), "core")["stopped"] == ["C-1"]
    identify("--as", "another")
    assert erased.refresh().state == "complete"
    assert "Noemi Roth" in texts(erased, "C-1~2")
