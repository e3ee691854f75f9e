"""These tests say what each answer to a card does to the memory."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.access import NotFound, Refused
from memory.models import Client
from memory.models.contents import QuestionRow
from tests.support import PlainJudge, make_fact


@pytest.fixture
def conflict(bank):
    """Return the card on which "retire: 2032" challenges the stored "retire: 2030"."""
    bank.accept(make_fact("stated-goals", "retire: 2030"))
    bank.record(make_fact("stated-goals", "retire: 2032"))
    return bank.cards()[0]


@pytest.mark.parametrize(
    ("option", "standing"),
    [
        ("update", {"retire: 2030": "history", "retire: 2032": "current"}),
        ("keep", {"retire: 2030": "current"}),
        ("decline", {"retire: 2030": "current"}),
        ("add", {"retire: 2030": "current", "retire: 2032": "current"}),
        ("open", {"retire: 2030": "current disputed", "retire: 2032": "held disputed"}),
    ],
)
def test_each_answer_to_a_conflict_has_its_outcome_and_is_recorded(bank, conflict, option, standing):
    bank.answer(option)
    [answer] = QuestionRow.objects.get(pk=conflict.id).question.answers
    assert bank.standing("stated-goals") == standing
    assert answer.by == "anna"
    assert answer.option == option
    assert f"answer to {conflict.id}" in bank.page("changes")
    for text, status in standing.items():
        assert (text in bank.page("goals")) == status.startswith("current")


def test_keeping_the_stored_value_adds_a_source_and_logs_the_rejected_one(bank, conflict):
    bank.answer("keep")
    assert len(bank.facts(field="stated-goals")[0].sources) == 2
    assert "rejected “retire: 2032”" in bank.page("changes")


@pytest.mark.parametrize("option", ["keep", "decline"])
def test_a_value_that_was_turned_down_is_never_asked_again(bank, conflict, option):
    bank.answer(option)
    assert bank.record(make_fact("stated-goals", "retire: 2032")) == {"not stored": 1}
    assert bank.cards() == []
    assert "2032" not in bank.page("relationship")


def test_a_repeat_of_a_held_fact_adds_a_source_to_the_same_card(bank, conflict):
    bank.record(make_fact("stated-goals", "retire: 2032"))
    [card] = bank.cards()
    assert card.id == conflict.id
    assert card.seal == conflict.seal
    assert len(card.new.sources) == 2


def test_answering_twice_writes_once(bank, conflict):
    bank.answer("update", conflict)
    revision = Client.objects.get().revision
    bank.answer("update", conflict)
    assert Client.objects.get().revision == revision


def test_another_answer_to_an_answered_card_is_refused(bank, conflict):
    bank.answer("update", conflict)
    with pytest.raises(service.Stale):
        bank.answer("keep", conflict)


def test_a_card_whose_slot_has_a_later_value_is_refused_and_shown_anew(bank, conflict):
    bank.record(make_fact("stated-goals", "retire: 2035"))
    with pytest.raises(service.Stale):
        bank.answer("update", conflict)
    [card] = bank.cards()
    assert card.stored.text == "retire: 2030"
    assert card.new.text == "retire: 2035"


def test_a_challenger_takes_the_slot_of_the_fact_that_it_contradicts(bank):
    bank.accept(make_fact("stated-goals", "chalet: 2m"))
    bank.record(make_fact("held-away-assets", "chalet: 3m"))
    bank.answer("update")
    assert bank.standing("stated-goals") == {"chalet: 2m": "history", "chalet: 3m": "current"}


def test_two_spouses_views_are_two_facts(bank):
    bank.accept(make_fact("investment-preferences", "gold: yes"))
    bank.record(make_fact("investment-preferences", "gold: no", person="Lena Frei"))
    assert [card.kind for card in bank.cards()] == ["new"]


@pytest.mark.parametrize("option", ["add", "update"])
@pytest.mark.parametrize("core", ["Switzerland", ""])
def test_no_answer_overrides_a_core_value_or_fills_a_blank_one(bank, core, option):
    bank.sync(tax_residence=core)
    bank.record(make_fact("tax-residence", "Portugal"))
    with pytest.raises(Refused, match="cannot be answered"):
        bank.answer(option)
    assert bank.standing("tax-residence")["Portugal"].startswith("held")


@pytest.mark.parametrize("core", ["Switzerland", ""])
def test_what_stays_open_shows_in_flight_and_closes_when_the_core_catches_up(bank, core):
    bank.sync(tax_residence=core)
    bank.record(make_fact("tax-residence", "Portugal"))
    bank.answer("reported")
    [card] = bank.cards()
    assert card.question.review_on == timezone.localdate() + timedelta(14)
    assert "reported to the core system" in bank.page("in-flight")

    bank.sync(tax_residence="PT")
    [current] = bank.facts(field="tax-residence", status="current")
    assert current.text == "PT"
    assert not current.disputed
    assert len(current.sources) == 2
    assert bank.cards() == []
    assert QuestionRow.objects.get().question.answers[-1].outcome == "corroborate"
    assert "Portugal" not in bank.page("in-flight")


def test_a_core_change_to_a_third_value_keeps_the_question_open(bank):
    bank.record(make_fact("tax-residence", "Portugal"))
    bank.sync(tax_residence="Spain")
    [card] = bank.cards()
    assert card.stored.text == "Spain"
    assert card.stored.disputed


def test_siding_with_the_core_moves_the_persons_fact_to_history(bank):
    bank.accept(make_fact("communication-preferences", "channel: phone"))
    bank.sync(contact_preferences="channel: letter")
    bank.answer("keep")
    assert bank.standing("communication-preferences") == {"channel: phone": "history"}
    assert bank.standing("contact-preferences") == {"channel: letter": "current"}


def test_a_proposal_stays_proposed_until_a_person_confirms_it(bank):
    bank.record(make_fact("connections", "lawyer: Jean Favre"))
    assert "_proposed_" in bank.page("network")
    bank.answer("add")
    assert bank.facts(field="connections")[0].confirmation == "human-confirmed"


def test_the_allowlist_does_not_confirm_a_proposal(bank):
    bank.record(make_fact("introduction-shortlist", "person: Jean Favre"))
    [fact] = bank.facts(field="introduction-shortlist")
    assert fact.status == "current"
    assert fact.confirmation == "proposed"


def test_only_the_clients_advisor_can_answer(bank, conflict, otto):
    otto.is_superuser = True
    with pytest.raises(NotFound):
        service.answer(otto, "C-1", [service.Reply(conflict.id, "update", conflict.seal)], judge=PlainJudge())
