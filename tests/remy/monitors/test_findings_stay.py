"""Only signatures settle a screening finding. No removal and no setting silences one."""

from datetime import date

import pytest

from memory import service
from memory.access import Refused
from memory.models import Client, Removal
from memory.service.removals.carry_out import carry_out
from tests.remy.compliance.conftest import uncompacted  # noqa: F401
from tests.remy.monitors.test_screening import findings, flagged, listed, sign  # noqa: F401
from tests.support import PlainJudge, make_fact

pytestmark = pytest.mark.usefixtures("uncompacted")
PENDING = [("held", "pending", "proposed")]


@pytest.fixture
def finding(flagged):  # noqa: F811
    return flagged.cards()[0].new


@pytest.fixture
def in_a_household(bank):
    """Markus is on a list, and is also in the household of Julia."""
    bank.export("household", [{"client_id": "C-2", "name": "Markus Frei", "role": "partner"}])
    listed(bank, "Markus Frei")
    bank.monitor("screening")


@pytest.mark.parametrize("signature", ["", "add", "decline"])
def test_a_finding_cannot_be_purged(bank, colin, finding, signature):
    if signature:
        bank.answer(signature, reason="Compared with the passport")
        sign(colin.user, signature)
    with pytest.raises(Refused, match="stays on file"):
        service.purge(colin.user, "C-1", [finding.id], reference="Case 4")
    assert "Purge…" not in colin.get(f"facts/{finding.id}/").text


def test_the_words_of_another_purge_do_not_reach_a_finding(bank, colin, finding):
    fact = make_fact("interests", "falconry")
    bank.record(fact)
    colin.purge(fact, words="Possible match\nsanctions", tick="Possible match")
    assert Removal.objects.exists()
    assert bank.facts(field="screening-findings") == [finding]


def test_a_member_of_the_household_cannot_be_purged_out_of_screening(bank, colin, in_a_household):
    [member] = bank.facts("C-2", field="household")
    with pytest.raises(Refused, match="Have it changed there"):
        service.purge(colin.user, "C-2", [member.id], reference="Case 4")


def test_a_client_with_an_open_finding_cannot_be_erased(bank, colin, carla):
    waiting = service.request_erasure(colin.user, "C-1", names=[], reference="DSR-7")
    listed(bank, "Markus Frei")
    bank.monitor("screening")
    with pytest.raises(Refused, match="settled its screening"):
        service.erase(carla.user, waiting.id)


def test_a_client_with_a_confirmed_match_is_erased_only_once_offboarded(bank, colin, carla, finding):
    bank.answer("add", reason="It is him")
    sign(colin.user, "add")
    with pytest.raises(Refused, match="confirmed screening match"):
        service.request_erasure(colin.user, "C-1", names=[], reference="DSR-7")
    bank.export_clients(lifecycle_stage="offboarded")
    bank.refresh()
    colin.ask_for_erasure()
    carla.approve_erasure()
    assert not Client.objects.filter(pk="C-1").exists()


def test_an_erasure_leaves_a_finding_in_another_folder(bank, colin, carla, in_a_household):
    before = bank.facts("C-2", field="screening-findings")
    card = next(card for card in bank.cards() if card.new.id != before[0].id)
    for user in (bank.advisor, colin.user):
        seen = colin.get(f"findings/{card.id}/").context["seal"]
        service.sign(user, "C-1", card.id, "decline", reason="Another passport", seen=seen, judge=PlainJudge())
    colin.ask_for_erasure()
    assert "Certificate of erasure" in carla.approve_erasure().text
    assert bank.facts("C-2", field="screening-findings") == before


def test_a_finding_that_an_earlier_release_has_purged_is_raised_again(bank, finding):
    touched = [{"kind": "fact", "client": "C-1", "id": finding.id}]
    carry_out(Removal(kind="purge", client="C-1", touched=touched), "colin")
    assert findings(bank) == []
    bank.monitor("screening")
    assert findings(bank) == PENDING


def test_a_finding_does_not_expire(bank, finding):
    bank.override("memory-schema.md", "- Label: Findings pending review\n", "- Label: Findings\n- Expires: yes\n")
    service.expire("C-1", date(2099, 1, 1))
    assert findings(bank) == PENDING


def test_a_finding_stays_in_the_queue_when_screening_is_taken_out_of_scope(bank, colin, finding):
    [card] = bank.cards()
    bank.override("memory-schema.md", "- Title: Screening\n", "- Title: Screening\n- In scope: no\n")
    assert f"findings/{card.id}/" in colin.get("findings/").text
    assert "Possible match" in colin.get(f"findings/{card.id}/").text


def test_a_finding_cannot_be_excluded(flagged):  # noqa: F811
    assert "exclude" not in flagged.cards()[0].options
    with pytest.raises(Refused, match="stays on file"):
        flagged.answer("exclude")
    assert findings(flagged) == PENDING
