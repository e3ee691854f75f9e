"""An access request exports what is ticked, and starts with only what is surely the person's."""

import json

import pytest

from memory import service
from tests.remy.compliance.test_exact_removal import saved
from tests.support import CLIENTS


def folders_in(export):
    return [folder["client"] for folder in export["own_folders"]]


def texts_in(export):
    return {fact["text"] for fact in export["mentions"]}


@pytest.fixture
def namesake(bank):
    bank.export("clients", [*CLIENTS, CLIENTS[0] | {"client_id": "C-3", "email": "other@frei.example"}])
    bank.refresh()


def test_of_two_namesakes_neither_is_exported_until_one_is_ticked(colin, namesake):
    assert folders_in(colin.export_person("Markus Frei")) == []
    assert folders_in(colin.export_person("Markus Frei", tick="other@frei.example · advised")) == ["C-3"]


def test_an_address_tells_namesakes_apart(colin, namesake):
    export = colin.export_person("Markus Frei", "markus@frei.example")
    assert folders_in(export) == ["C-1"]
    assert "other@frei.example" not in json.dumps(export)


@pytest.mark.parametrize(("name", "expected"), [("Markus Frei", ["C-1"]), ("Rita Sommer", [])])
def test_an_office_address_gives_nobody_elses_folder_away(bank, colin, name, expected):
    bank.export("clients", [client | {"email": "desk@trust.example"} for client in CLIENTS])
    bank.refresh()
    export = colin.export_person(name, "desk@trust.example")
    assert folders_in(export) == expected
    assert "Julia" not in json.dumps(export)


def test_a_member_of_a_household_is_found_by_their_given_name(bank, colin):
    bank.export("household", [{"client_id": "C-1", "name": "Noemi Frei", "role": "daughter"}])
    bank.refresh()
    saved(bank, "Sa fille Noemi fait du violon", field="family")
    saved(bank, "Plays chess with Noemi Wirz")
    saved(bank, "Her niece Noemi rides", "C-2", field="family")
    export = colin.export_person("Noemi Frei")
    assert texts_in(export) == {"Noemi Frei", "Sa fille Noemi fait du violon"}
    assert folders_in(export) == []


def test_a_mention_can_be_unticked(bank, colin):
    saved(bank, "Hikes with Rita Sommer")
    saved(bank, "Skis with Rita Sommer")
    assert texts_in(colin.export_person("Rita Sommer", untick="Skis")) == {"Hikes with Rita Sommer"}


def test_a_fact_that_is_unticked_is_not_in_the_change_log_either(bank, colin):
    saved(bank, "Keeps bees")
    export = colin.export_person("Markus Frei", untick="Keeps bees")
    assert folders_in(export) == ["C-1"]
    assert "bees" not in json.dumps(export)


@pytest.mark.parametrize("other", ["Julia Senn", "SENN Julia", "Mrs Senn", "Senn", "Julia", "C-2", CLIENTS[1]["email"]])
def test_a_mention_does_not_say_whose_folder_it_is_from(bank, colin, other):
    saved(bank, f"{other} rows with Rita Sommer", "C-2", quote=f"Rita Sommer coaches {other}.")
    [mention] = colin.export_person("Rita Sommer")["mentions"]
    assert mention["text"] == "[withheld] rows with Rita Sommer"
    assert mention["quotes"] == ["Rita Sommer coaches [withheld]."]


def test_a_mention_does_not_name_another_clients_household(bank, colin):
    bank.export("household", [{"client_id": "C-1", "name": "Noemi Wirz", "role": "daughter"}])
    bank.refresh()
    saved(bank, "Rita Sommer teaches Noemi Wirz", "C-2")
    assert texts_in(colin.export_person("Rita Sommer")) == {"Rita Sommer teaches [withheld]"}


def test_the_own_folder_and_its_log_name_no_other_client(bank, colin):
    saved(bank, "Wants the same mandate as Julia Senn", kind="document", quote="Mr Frei envies Mrs Senn.")
    export = json.dumps(colin.export_person("Markus Frei"))
    assert "Senn" not in export
    assert "Mr Frei envies [withheld]." in export


def test_no_gap_in_their_own_mail_shows_who_is_a_client(bank, colin):
    words = "I sail with Julia Senn and Rita Sommer"
    saved(bank, words, field="connections", quote=f"{words}.", said_by="Markus Frei", cells={"person": "Julia Senn"})
    export = json.dumps(colin.export_person("Markus Frei"))
    assert words in export
    assert "[withheld]" not in export


def test_what_was_filed_under_the_wrong_client_is_not_exported(bank, colin):
    fact = saved(bank, "Breeds alpacas")
    service.retract(bank.advisor, "C-1", fact.source)
    assert "alpacas" not in json.dumps(colin.export_person("Markus Frei"))
