"""These tests cover each cell of the table "Who said what": the stored fact's source against the new one's."""

import pytest

from memory.models.contents import QuestionRow
from tests.support import make_fact

MINED = ["email", "calendar", "teams", "document"]
PEOPLE = ["chat", *MINED, "web"]


def test_a_core_value_is_written_at_once_where_nothing_is_stored(bank):
    assert bank.sync(segment="Key clients") == {"update": 1}
    assert bank.standing("segment") == {"Key clients": "current"}
    assert bank.cards() == []


@pytest.mark.parametrize("kind", PEOPLE)
def test_a_new_fact_off_the_allowlist_is_held_for_the_advisor(bank, kind):
    bank.record(make_fact("interests", "hobby: sailing", kind=kind))
    [card] = bank.cards()
    assert card.kind == "new"
    assert card.new.status == "held"
    assert card.new.confidence == "unconfirmed"


@pytest.mark.parametrize("kind", [*MINED, "web"])
def test_a_new_fact_on_the_allowlist_is_added(bank, kind):
    bank.record(make_fact("next-steps", "send: the form", kind=kind))
    [fact] = bank.facts(field="next-steps")
    assert fact.status == "current"
    assert fact.confidence == "probable"
    assert fact.confirmed_by == ""
    assert bank.cards() == []


def test_what_the_advisor_says_is_confirmed_even_on_the_allowlist(bank):
    bank.record(make_fact("next-steps", "send: the form", kind="chat"))
    [card] = bank.cards()
    assert [yes for _, yes in card.question.evaluation.questions] == [False, False, False, False, True]


def test_a_core_system_updates_its_own_value(bank):
    bank.sync(tax_residence="Portugal")
    assert bank.standing("tax-residence") == {"Switzerland": "history", "Portugal": "current"}
    assert bank.cards() == []


@pytest.mark.parametrize("kind", PEOPLE)
def test_whoever_contradicts_a_core_value_raises_a_card_that_cannot_override_it(bank, kind):
    bank.record(make_fact("tax-residence", "Portugal", kind=kind))
    [card] = bank.cards()
    assert bank.standing("tax-residence") == {"Switzerland": "current disputed", "Portugal": "held disputed"}
    assert card.kind == "core"
    assert "Client Data Management" in card.process
    assert {"add", "update"}.isdisjoint(button.option for button in card.buttons)


@pytest.mark.parametrize("stored", PEOPLE)
def test_a_core_value_that_contradicts_a_person_leaves_their_fact_intact_and_asks(bank, stored):
    bank.accept(make_fact("communication-preferences", "channel: phone", kind=stored))
    bank.sync(contact_preferences="channel: letter")
    [card] = bank.cards()
    assert bank.standing("contact-preferences") == {"channel: letter": "current disputed"}
    assert bank.standing("communication-preferences") == {"channel: phone": "current disputed"}
    assert card.kind == "core"


@pytest.mark.parametrize("new", PEOPLE)
@pytest.mark.parametrize("stored", PEOPLE)
@pytest.mark.parametrize("field", ["stated-goals", "next-steps"])
def test_a_conflict_keeps_both_and_asks_even_on_the_allowlist(bank, field, stored, new):
    bank.accept(make_fact(field, "when: 2030", kind=stored))
    bank.record(make_fact(field, "when: 2032", kind=new))
    assert bank.standing(field) == {"when: 2030": "current disputed", "when: 2032": "held disputed"}
    assert [card.kind for card in bank.cards()] == ["conflict"]


@pytest.mark.parametrize("new", PEOPLE)
@pytest.mark.parametrize("stored", ["core", *PEOPLE])
def test_the_same_content_corroborates(bank, stored, new):
    if stored == "core":
        field = "tax-residence"
        text = "Schweiz"
    else:
        field = "interests"
        text = "hobby: sailing"
        bank.accept(make_fact(field, text, kind=stored))
    assert bank.record(make_fact(field, text, kind=new)) == {"corroborate": 1}
    [fact] = bank.facts(field=field)
    assert [source.kind for source in fact.sources] == [stored, new]


@pytest.mark.parametrize("stored", PEOPLE)
def test_a_core_value_that_agrees_with_a_person_asks_nothing(bank, stored):
    bank.accept(make_fact("communication-preferences", "channel: phone", kind=stored))
    bank.sync(contact_preferences="channel: phone")
    assert bank.cards() == []
    assert bank.standing("communication-preferences") == {"channel: phone": "current"}


@pytest.mark.parametrize("new", PEOPLE)
@pytest.mark.parametrize("stored", [None, *PEOPLE])
def test_an_excluded_topic_is_never_stored(bank, stored, new):
    if stored:
        bank.accept(make_fact("personal-details", "note: vegetarian", kind=stored))
    assert bank.record(make_fact("personal-details", "note: a rare illness", kind=new)) == {"not stored": 1}
    assert "illness" not in bank.written()
    assert "illness" not in str(list(QuestionRow.objects.values()))
    assert "did not store a passage" in bank.page("changes")


def test_free_text_from_a_core_system_is_screened_too(bank):
    bank.sync(contact_preferences="no calls, because of an illness")
    assert "illness" not in bank.written()
