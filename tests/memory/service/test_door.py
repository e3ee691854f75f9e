"""Every write names its actor and has its access checked, and recording says what became of each fact."""

import pytest

from memory import service
from memory.access import NotFound
from tests.support import PlainJudge, make_fact


def test_recording_returns_a_result_for_each_fact_in_order(bank):
    golf = make_fact("interests", "golf")
    bank.accept(golf)
    facts = [
        make_fact("next-steps", "send: the form"),
        make_fact("interests", "golf"),
        make_fact("interests", "chess", tentative=True),
    ]
    added, repeated, ignored = service.record_facts("C-1", facts, judge=PlainJudge()).results
    assert added.outcome == "add"
    assert repeated.outcome == "corroborate"
    assert repeated.match.fact.id == golf.id
    assert ignored is None


def test_a_repeat_that_may_not_corroborate_is_reported_and_writes_nothing(bank):
    bank.accept(make_fact("interests", "golf"))
    files = bank.files()
    repeat = make_fact("interests", "golf")
    [result] = service.record_facts("C-1", [repeat], judge=PlainJudge(), may_corroborate=False).results
    assert result.outcome == "corroborate"
    assert bank.files() == files


def test_a_colleague_cannot_record_a_fact(bank, otto):
    files = bank.files()
    with pytest.raises(NotFound):
        service.record_facts("C-1", [make_fact("interests", "golf")], judge=PlainJudge(), user=otto)
    assert bank.files() == files


def test_an_advisor_can_neither_archive_a_client_nor_place_a_hold(bank):
    files = bank.files()
    with pytest.raises(NotFound):
        service.archive(bank.advisor, "C-1", archived=True, reference="Case 7")
    with pytest.raises(NotFound):
        service.place_hold(bank.advisor, "C-1", reference="Case 7")
    assert bank.files() == files
