"""The shortest sequences of those that have broken a promise."""

import pytest

from memory import service
from memory.access import Refused
from tests.support import PlainJudge, make_fact


@pytest.fixture
def bank(bank):
    bank.sync(tax_residence="Switzerland")
    return bank


def assert_stands(bank, answer):
    before = bank.facts()
    with pytest.raises(Refused, match="changed since"):
        service.undo_revision(bank.advisor, "C-1", answer.revision, judge=PlainJudge())
    assert bank.facts() == before


@pytest.mark.parametrize("field", ["tax-residence", "account-location"], ids=["changed", "was blank"])
def test_undo_reopens_no_card_against_a_core_value_that_has_moved_on(bank, field):
    bank.record(make_fact(field, "Portugal"))
    answer = bank.answer("decline")
    bank.sync(tax_residence="Spain", account_location="onshore")
    assert_stands(bank, answer)


def test_undo_reopens_no_card_against_a_core_value_that_is_gone(bank):
    bank.record(make_fact("tax-residence", "Portugal"))
    answer = bank.answer("decline")
    bank.sync(tax_residence="")
    assert_stands(bank, answer)


def test_undo_brings_no_fact_back_beside_one_that_it_was_never_checked_against(bank):
    bank.record(make_fact("tax-advisor", "Ruth Imhof"))
    answer = bank.answer("decline")
    bank.accept(make_fact("tax-advisor", "Urs Vogt"))
    assert_stands(bank, answer)
