"""Whoever is not being screened shows in compliance's queue, whatever the reason."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from memory import service
from memory.models import Client, Run, Screening
from remy.admin.compliance.unscreened import unscreened_among
from remy.jobs.default_schedules import create_missing_schedules
from remy.models import Schedule
from tests.remy.monitors.conftest import day
from tests.remy.monitors.test_screening import listed
from tests.support import CLIENTS, make_fact, source

BOOK = [CLIENTS[0] | {"tax_residence": "Switzerland"}, CLIENTS[1]]


@pytest.fixture
def screened(bank):
    listed(bank, "Somebody Else")
    bank.monitor("screening")
    assert reasons() == {}
    return bank


def reasons():
    """Return why each client is not screened, by id."""
    found = {}
    for group in unscreened_among(Client.objects.all()):
        for client_id, _ in group.clients:
            found[client_id] = group.reason
    return found


def test_a_leavers_clients_are_in_the_queue(screened, colin, capsys):
    call_command("deactivate", "anna")
    assert "Clients who are not fully screened: 2." in colin.get("").text
    assert "2 clients are not fully screened" in colin.get("findings/").text
    assert "The advisor is deactivated" in colin.get("findings/", show="unscreened").text
    capsys.readouterr()
    call_command("findings", "--user", "colin", "--unscreened", "--json")
    assert {line["client"] for line in json.loads(capsys.readouterr().out)} == {"C-1", "C-2"}


def test_an_advisor_is_told_nothing_of_who_is_unscreened(bank, otto, capsys):
    call_command("findings", "--user", "otto", "--unscreened", "--json")
    assert json.loads(capsys.readouterr().out) == []


def test_a_lost_role_stops_the_screening(screened):
    screened.advisor.groups.clear()
    assert "no longer an advisor" in reasons()["C-1"]


def test_a_pause_shows_at_once(screened):
    create_missing_schedules()
    Schedule.objects.filter(job="screening").update(paused=True)
    assert reasons()["C-2"] == "Screening is paused."


def test_a_run_that_was_due_and_never_came_shows(screened):
    Run.objects.update(started_at=timezone.now() - timedelta(days=2))
    assert "overdue" in reasons()["C-1"]


def test_a_new_client_and_a_new_household_member_wait_for_the_next_run(screened):
    screened.export("clients", [*BOOK, {"client_id": "C-3", "name": "Lea Roth", "advisor": "anna"}])
    screened.export("household", [{"client_id": "C-2", "name": "Timo Senn"}])
    screened.refresh()
    assert reasons().keys() == {"C-2", "C-3"}
    screened.monitor("screening")
    assert reasons() == {}


def test_a_handover_neither_gives_nor_takes_a_screening(screened, otto):
    screened.export("clients", [*BOOK, {"client_id": "C-3", "name": "Lea Roth", "advisor": "otto"}])
    screened.refresh(otto)
    service.hand_over(otto, "C-3", screened.advisor)
    service.hand_over(screened.advisor, "C-1", otto)
    assert reasons() == {"C-3": "Not screened yet."}


def test_a_client_whose_advisor_remy_does_not_know_is_in_the_queue(screened):
    screened.export("clients", [*BOOK, {"client_id": "C-3", "name": "Lea Roth", "advisor": "gone"}])
    screened.monitor("screening")
    assert "not in Remy" in reasons()["C-3"]
    screened.export_clients()
    screened.refresh(accept_exports=True)
    assert reasons() == {}


@pytest.mark.usefixtures("uncompacted")
@pytest.mark.parametrize("name", ["Ilona Wyss", "Markus Frei"])
def test_a_client_under_an_erased_id_is_in_the_queue_until_identified(screened, colin, carla, name):

    service.erase(carla.user, service.request_erasure(colin.user, "C-1", names=[], reference="Case 9").id)
    screened.export_clients(name=name)
    screened.monitor("screening")
    assert "the id of an erased one" in reasons()["C-1"]
    assert 'href="/identify/C-1/"' in colin.get("findings/?show=unscreened").text
    seal = colin.browser.get("/identify/C-1/").context["doubt"].seal
    colin.browser.post("/identify/C-1/", {"answer": "another", "seen": seal})
    assert "C-1" not in reasons()
    assert reasons()["C-1~2"] == "Not screened yet."


def test_a_new_client_under_an_archived_id_is_in_the_queue(screened):
    screened.export_clients(lifecycle_stage="offboarded")
    screened.monitor("screening")
    assert reasons() == {}
    screened.export_clients(name="Ilona Wyss", email="ilona@wyss.example", lifecycle_stage="active")
    screened.monitor("screening")
    assert "the id of an archived one" in reasons()["C-1"]


def test_an_old_list_does_not_vouch_for_anyone(bank):
    bank.put(
        "lists/un.xml",
        f"""<CONSOLIDATED_LIST dateGenerated="{day(-400)}T00:00:00Z"><INDIVIDUALS><INDIVIDUAL><DATAID>1</DATAID>
        <FIRST_NAME>Orsolya</FIRST_NAME><SECOND_NAME>Vantherbrook</SECOND_NAME></INDIVIDUAL></INDIVIDUALS>
        </CONSOLIDATED_LIST>""",
    )
    bank.monitor("screening")
    assert "an old list" in reasons()["C-1"]


@pytest.mark.parametrize(
    "datasets",
    [
        [{"name": "default", "updated_at": f"{day(-45)}T12:00:00"}, {"name": "other", "updated_at": day(0)}],
        [
            {"name": "default", "children": ["a", "b"]},
            {"name": "a", "updated_at": day(0)},
            {"name": "b", "index_version": "20190304101500"},
        ],
        [{"name": "default", "index_version": "static"}],
    ],
)
def test_a_yente_with_old_or_undated_data_screens_nobody_as_clean(bank, yente, datasets):
    yente.datasets = datasets
    run = bank.monitor("screening")
    assert run.state == "unavailable"
    assert source(run, "yente")["status"] == "unavailable"
    assert not Screening.objects.exists()
    assert reasons().keys() == {"C-1", "C-2"}


def test_a_match_in_old_data_is_still_raised(bank, yente):
    yente.datasets[0]["updated_at"] = day(-700)
    yente.list("NK-4", "Julia Senn")
    assert f"last updated on {day(-700)}" in source(bank.monitor("screening"), "yente")["detail"]
    assert [card.kind for card in bank.cards()] == ["screening"]


def test_a_client_who_has_explained_nothing_is_wholly_unexplained(bank, colin):
    bank.export_clients(managed_assets="CHF 3400000")
    bank.refresh()
    [(client, gap)] = colin.get("findings/", show="wealth").context["lines"]
    assert client.id == "C-1"
    assert str(gap.remainder) == "CHF 3,400,000"


def test_no_finding_is_behind_show_more(bank, client):
    bank.override("conflict-policy.md", "Cards shown: 10", "Cards shown: 1")
    listed(bank, "Markus Frei")
    listed(bank, "Julia Senn", id="x-2", file="more.csv")
    bank.monitor("screening")
    bank.record(*(make_fact("interests", text, on=timezone.localdate()) for text in ("Golf", "Chess", "Polo")))
    page = client.get("/today/").context
    assert [card.kind for card in page["cards"]] == ["screening", "screening", "new"]
    assert page["rest"] == 2
