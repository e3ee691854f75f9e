"""A namesake whose full birth date plainly differs is recorded for compliance, and is no card."""

import pytest
from django.core.management import call_command

from tests.remy.monitors.test_screening import HEADER, findings, listed, sign

SET_ASIDE = [("history", "namesake", "proposed")]
PENDING = [("held", "pending", "proposed")]
HIS_BIRTHDAY = "1961-04-21"
OTHER_DAY = "1975-08-13"


@pytest.fixture
def namesake(bank):
    bank.export_clients(date_of_birth=HIS_BIRTHDAY)
    listed(bank, "Markus Frei", OTHER_DAY)
    assert bank.monitor("screening").tally["namesakes"] == 1


def test_a_namesake_is_recorded_once_and_is_no_card(bank, colin, namesake):
    assert findings(bank) == SET_ASIDE
    assert bank.cards() == []
    assert "review is open" not in bank.brief().markdown()
    assert "set aside as a namesake" in bank.page("changes")
    assert f"the listed person on {OTHER_DAY}" in colin.get("findings/?show=namesakes").text
    assert "Possible match" not in colin.get("findings/?show=settled").text
    before = bank.files()
    bank.monitor("screening")
    assert bank.files() == before


def test_compliance_can_have_a_namesake_reviewed(bank, colin, namesake):
    [(_, review)] = colin.get("findings/?show=namesakes").context["lines"]
    address = f"findings/{review.question.id}/"
    colin.post(address, option="open", seen=colin.get(address).context["seal"], reason="He has two passports")
    bank.monitor("screening")
    assert findings(bank) == [("held", "escalated", "proposed")]
    sign(colin.user, "decline")
    bank.monitor("screening")
    assert findings(bank) == [("history", "false positive", "human-confirmed")]


@pytest.mark.parametrize("born", [HIS_BIRTHDAY, "1961-04-12", ""])
def test_a_namesake_becomes_a_card_when_the_list_changes_its_date(bank, colin, namesake, born):
    listed(bank, "Markus Frei", born)
    bank.monitor("screening")
    assert findings(bank) == PENDING
    assert len(bank.cards()) == 1
    sign(colin.user, "add")
    assert findings(bank) == [("current", "true match", "human-confirmed")]


def test_a_namesake_is_judged_again_when_the_date_on_file_changes(bank, namesake):
    bank.export_clients(date_of_birth="1950-02-17")
    bank.monitor("screening")
    [finding] = bank.facts(field="screening-findings")
    assert finding.is_namesake
    assert "1950-02-17" in finding.cells["why_not"]
    bank.export_clients(date_of_birth=OTHER_DAY)
    bank.monitor("screening")
    assert findings(bank) == PENDING


def test_a_card_is_not_set_aside_when_a_birth_date_comes_on_file(bank):
    listed(bank, "Markus Frei", OTHER_DAY)
    bank.monitor("screening")
    bank.export_clients(date_of_birth=HIS_BIRTHDAY)
    bank.monitor("screening")
    assert findings(bank) == PENDING


def test_changing_the_date_on_file_before_a_screening_hides_nobody(bank):
    for born in (OTHER_DAY, HIS_BIRTHDAY):
        bank.export_clients(date_of_birth=born)
        bank.export("household", [{"client_id": "C-2", "name": "Marcus Frey", "date_of_birth": born}])
        bank.refresh()
    listed(bank, "Markus Frei", OTHER_DAY)
    bank.monitor("screening")
    assert sorted(card.client.id for card in bank.cards()) == ["C-1", "C-2"]
    for card in bank.cards():
        assert f"{OTHER_DAY} is no longer the birth date on file" in card.new.cells["why_not"]


def test_the_one_birth_date_of_a_joint_account_sets_nobody_aside(bank):
    bank.export_clients(name="Lea & Markus Frei", date_of_birth=HIS_BIRTHDAY)
    listed(bank, "Markus Frei", OTHER_DAY)
    bank.monitor("screening")
    assert findings(bank) == PENDING


def test_a_bank_can_have_every_namesake_signed(bank, namesake):
    bank.override("screening-policy.md", "Set namesakes aside: yes", "Set namesakes aside: no")
    bank.monitor("screening")
    assert findings(bank) == PENDING


def test_policies_that_know_neither_namesakes_nor_the_wanted_still_work(bank):
    bank.override("screening-policy.md", "- Set namesakes aside: yes\n", "")
    bank.override("screening-policy.md", "| crime | compliance | compliance |\n", "")
    bank.override("memory-schema.md", "escalated, namesake", "escalated")
    bank.override("memory-schema.md", "crime, debarment, ", "")
    bank.export_clients(date_of_birth=HIS_BIRTHDAY)
    rows = [f"x-{born},Person,Markus Frei,,{born},,,INTERPOL Red Notices\n" for born in (HIS_BIRTHDAY, OTHER_DAY)]
    bank.put("lists/list.csv", HEADER + "".join(rows))
    bank.monitor("screening")
    assert sorted(findings(bank)) == PENDING + SET_ASIDE
    [card] = bank.cards()
    assert card.new.text == "Possible match: Markus Frei, who is wanted by the police or listed for a crime"


def test_the_command_lists_namesakes_for_compliance_alone(bank, colin, namesake, capsys):
    call_command("findings", "--namesakes", "--user", "colin")
    assert f"the listed person on {OTHER_DAY}" in capsys.readouterr().out
    call_command("findings", "--namesakes", "--user", "anna")
    assert "Markus" not in capsys.readouterr().out
