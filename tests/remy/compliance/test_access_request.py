"""An access request exports what is ticked, and starts with only what is surely the person's."""

import json

import pytest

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
