"""These tests state the rules of a card's Edit and a fact's Correct."""

import pytest

from memory import service
from memory.access import NotFound, Refused
from memory.models import Client
from memory.models.contents import AnswerRow
from memory.queries.history import markdown_of
from memory.text.values import Amount, When
from remy.accounts.users import add_user
from tests.support import PlainJudge, make_fact

GOALS = "stated-goals"
ASSETS = "held-away-assets"


def card_for(bank, fact):
    bank.record(fact)
    return next(card for card in bank.cards() if card.new.id == fact.id)


def accept(bank, fact):
    bank.accept(fact)
    return bank.facts(fact_id=fact.id)[0]


def undo(bank, result):
    return service.undo_revision(bank.advisor, "C-1", result.revision, judge=PlainJudge())


def revision():
    return Client.objects.get(pk="C-1").revision


def verdicts():
    return sorted(AnswerRow.objects.values_list("verdict", flat=True))


def test_an_edit_changes_field_person_and_cells_and_is_saved_as_confirmed(bank):
    card = card_for(bank, make_fact("interests", "house", quote="A house in Flims, one day."))
    change = {"field": GOALS, "person": "Lena", "text": "Chalet", "cells": {"type": "property"}}
    bank.edit(card, change | {"amount": Amount.parse("CHF 900,000"), "due": When(2031)})

    [fact] = bank.mined()
    assert fact.in_full == "Chalet · CHF 900,000 · 2031 · type: property"
    assert fact.topic == "goals"
    assert fact.person == "Lena"
    assert fact.status == "current"
    assert fact.confirmed_by == "anna"
    assert fact.sources == card.new.sources
    assert bank.cards() == []
    assert "Chalet" in bank.page("goals")
    assert "edited “house”" in bank.page("changes")
    assert verdicts() == ["edited"]
    assert bank.problems() == []


def test_an_edit_that_repeats_a_fact_corroborates_it(bank):
    golf = accept(bank, make_fact("interests", "Golf"))
    result = bank.edit(card_for(bank, make_fact("interests", "Gulf")), {"text": "Golf"})

    [fact] = bank.facts(field="interests")
    assert result.repeated == [golf.id]
    assert len(fact.sources) == 2
    assert verdicts() == ["accepted", "edited"]


def test_an_edit_that_contradicts_a_fact_gets_a_conflict_card(bank):
    accept(bank, make_fact(GOALS, "retire: 2030"))
    result = bank.edit(card_for(bank, make_fact("interests", "tired")), {"field": GOALS, "text": "retire: 2032"})

    [card] = bank.cards()
    assert result.cards == [card.id]
    assert card.kind == "conflict"
    assert bank.standing(GOALS) == {"retire: 2030": "current disputed", "retire: 2032": "held disputed"}
    assert verdicts() == ["accepted", "edited"]


def test_the_same_words_with_another_owner_are_a_conflict_and_no_repeat(bank):
    accept(bank, make_fact("promises", "Send the deed", cells={"owner": "Anna Berger"}))
    card = card_for(bank, make_fact("promises", "The deed", cells={"owner": "Markus Frei"}))
    bank.edit(card, {"text": "Send the deed"})
    assert [card.kind for card in bank.cards()] == ["conflict"]


def test_an_edit_cannot_change_a_core_value(bank):
    bank.edit(card_for(bank, make_fact("interests", "Lisbon")), {"field": "tax-residence", "text": "Portugal"})
    assert [card.kind for card in bank.cards()] == ["core"]
    assert bank.standing("tax-residence") == {"Switzerland": "current disputed", "Portugal": "held disputed"}


def test_a_misread_conflict_is_edited_away(bank):
    accept(bank, make_fact(GOALS, "retire: 2030"))
    bank.edit(card_for(bank, make_fact(GOALS, "retire: 2032")), {"text": "sell the firm: 2032"})
    assert bank.standing(GOALS) == {"retire: 2030": "current", "sell the firm: 2032": "current"}
    assert bank.cards() == []


def test_a_split_makes_two_facts_with_one_source_in_one_write(bank):
    card = card_for(bank, make_fact(ASSETS, "flat and golf", quote="I own a flat and play golf."))
    before = revision()
    bank.edit(card, {"text": "Flat"}, {"text": "Golf", "field": "interests"})

    assert {fact.text: fact.field for fact in bank.mined(status="current")} == {"Flat": ASSETS, "Golf": "interests"}
    assert {fact.source for fact in bank.mined()} == {card.new.source}
    assert revision() == before + 1
    assert verdicts() == ["edited"]


def test_the_halves_of_a_split_do_not_contradict_each_other_even_when_one_is_corrected_later(bank):
    card = card_for(bank, make_fact(ASSETS, "flats", quote="We have flats in Arosa and Davos."))
    bank.edit(card, {"text": "flat: Arosa"}, {"text": "flat: Davos"})
    bank.correct(bank.mined()[0], {"text": "flat: Arosa village"})
    assert bank.cards() == []


def test_an_edit_can_come_to_contradict_another_fact_of_its_own_source(bank):
    card = card_for(bank, make_fact(GOALS, "plans", quote="Retire in 2030, sail in 2032."))
    bank.edit(card, {"text": "retire: 2030"}, {"text": "sail: 2032"})
    bank.correct(bank.mined()[1], {"text": "retire: 2032"})
    assert [card.kind for card in bank.cards()] == ["conflict"]


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ([{"text": "Sells it over his illness"}], "never stores"),
        ([{"cells": {"priority": "high, given the illness"}}], "never stores"),
        ([{"field": "promises", "cells": {"owner": "His illness nurse"}}], "never stores"),
        ([{"person": "Her illness"}], "never stores"),
        ([{"text": "Sell"}, {"text": "An illness"}], "never stores"),
        ([{"text": "Sell"}, {"text": "Sell"}], "say the same"),
        ([{"field": "tax-advisor"}, {"field": "tax-advisor", "text": "BDO"}], "holds one value"),
        ([{"field": "goals"}], "Nothing can be entered"),
        ([{"field": "screening-findings"}], "Nothing can be entered"),
        ([{}], "says already"),
    ],
)
def test_a_refused_edit_writes_nothing(bank, changes, refusal):
    card = card_for(bank, make_fact(GOALS, "house"))
    files = bank.files()
    with pytest.raises(Refused, match=refusal):
        bank.edit(card, *changes)
    assert bank.files() == files


@pytest.mark.parametrize(
    "texts", [["boat: Zephyr"], ["retire: 2030"], ["retire: 2032"], ["boat: Zephyr", "retire: 2032"]]
)
@pytest.mark.parametrize("is_stored", [False, True])
def test_a_double_press_writes_once_and_undo_takes_all_of_it_back(bank, texts, is_stored):
    accept(bank, make_fact(GOALS, "retire: 2030"))
    misread = make_fact("interests", "misread")
    if is_stored:
        target = accept(bank, misread)
        mend = bank.correct
    else:
        target = card_for(bank, misread)
        mend = bank.edit
    changes = [{"field": GOALS, "text": text} for text in texts]
    facts = bank.facts()
    cards = [card.id for card in bank.cards()]

    result = mend(target, *changes)
    assert mend(target, *changes) == result
    assert revision() == result.revision

    undo(bank, result)
    assert bank.facts() == facts
    assert [card.id for card in bank.cards()] == cards
    assert "edited" not in verdicts()
    assert verdicts().count("undone") == 1
    assert bank.problems() == []
    with pytest.raises(Refused, match="undone already"):
        undo(bank, result)


def test_undo_waits_until_the_answer_to_the_edits_own_card_is_undone(bank):
    accept(bank, make_fact(GOALS, "retire: 2030"))
    edited = bank.edit(card_for(bank, make_fact(GOALS, "tired")), {"text": "retire: 2032"})
    answered = bank.answer("update")
    with pytest.raises(Refused, match="has changed since"):
        undo(bank, edited)
    undo(bank, answered)
    undo(bank, edited)
    assert bank.standing(GOALS) == {"retire: 2030": "current", "tired": "held"}


def test_undo_keeps_a_source_that_came_in_for_the_edited_fact(bank):
    result = bank.edit(card_for(bank, make_fact("interests", "Gulf")), {"text": "Golf"})
    bank.record(make_fact("interests", "Golf"))
    undo(bank, result)
    [fact] = bank.facts(field="interests")
    assert len(fact.sources) == 2


def test_a_card_that_was_edited_otherwise_or_answered_is_refused(bank):
    edited = card_for(bank, make_fact("interests", "Gulf"))
    bank.edit(edited, {"text": "Golf"})
    declined = card_for(bank, make_fact("interests", "Pole"))
    bank.answer("decline")
    for card in (edited, declined):
        with pytest.raises(service.Stale, match="already answered"):
            bank.edit(card, {"text": "Polo"})


def test_a_card_whose_stored_side_has_changed_is_refused(bank):
    fact = accept(bank, make_fact(GOALS, "retire: 2030"))
    card = card_for(bank, make_fact(GOALS, "retire: 2032"))
    bank.correct(fact, {"text": "retire: 2031"})
    with pytest.raises(service.Stale, match="has changed"):
        bank.edit(card, {"text": "retire: 2033"})


def test_a_correction_moves_the_fact_to_history_and_counts_as_edited(bank):
    fact = accept(bank, make_fact("interests", "Boat", quote="My boat."))
    bank.correct(fact, {"field": ASSETS})
    assert bank.standing("interests") == {"Boat": "history"}
    assert bank.standing(ASSETS) == {"Boat": "current"}
    assert bank.facts(field=ASSETS)[0].source == fact.source
    assert "corrected “Boat”" in bank.page("changes")
    assert verdicts() == ["accepted", "edited"]


def test_a_challenger_is_asked_again_against_the_correction(bank):
    fact = accept(bank, make_fact(GOALS, "retire: 2030"))
    bank.record(make_fact(GOALS, "retire: 2032"))
    bank.correct(fact, {"text": "retire: 2031"})
    [card] = bank.cards()
    assert card.stored.text == "retire: 2031"
    assert card.new.text == "retire: 2032"


def test_a_fact_that_has_changed_since_the_form_was_opened_is_not_corrected(bank):
    fact = accept(bank, make_fact("promises", "Call", cells={"state": "open"}))
    service.close(bank.advisor, "C-1", fact.id)
    with pytest.raises(service.Stale):
        bank.correct(fact, {"text": "Call back"})


def test_a_core_value_cannot_be_corrected(bank):
    with pytest.raises(Refused, match="core system"):
        bank.correct(bank.facts(field="tax-residence")[0], {"field": "interests"})


@pytest.mark.parametrize("field", ["introduction-shortlist", "interests"])
def test_a_monitor_does_not_bring_back_a_proposal_that_was_corrected(bank, field):
    def propose():
        proposal = make_fact("introduction-shortlist", "Lea: sails", key="lea", kind="web", extractor="x monitor")
        service.report("C-1", "x", service.Report([proposal]), judge=PlainJudge())

    propose()
    bank.correct(bank.facts(key="lea")[0], {"field": field, "text": "Lea: rows"})
    propose()
    assert bank.standing("introduction-shortlist")["Lea: sails"] == "history"
    assert bank.cards() == []


def test_forgetting_an_edited_fact_withholds_the_misreading_too(bank):
    bank.edit(card_for(bank, make_fact("interests", "Zephyr")), {"field": ASSETS, "text": "Yacht"})
    bank.forget(bank.facts(field=ASSETS)[0])
    client = Client.objects.get(pk="C-1")
    assert "Zephyr" not in markdown_of(client, "changes", None)


@pytest.mark.django_db(transaction=True)
def test_a_purge_reaches_every_earlier_wording_of_an_edited_card(bank):
    accept(bank, make_fact(GOALS, "retire: 2030"))
    bank.edit(card_for(bank, make_fact(GOALS, "Zephyr")), {"text": "retire: 2032"})
    result = bank.edit(bank.cards()[0], {"text": "Sail"})
    officer = add_user("colin", name="Colin Roth", email="colin@bank.example", role="compliance")
    service.purge(officer, "C-1", result.saved, reference="Case 7")
    assert "zephyr" not in bank.written()
    assert bank.problems() == []


def remember(bank, start, *texts):
    parts = [service.Edit.of(start.but(text=text)) for text in texts]
    return service.remember_fact(bank.advisor, "C-1", start, parts, judge=PlainJudge())


def test_a_passage_is_remembered_through_the_check_once_and_can_be_undone(bank):
    accept(bank, make_fact(GOALS, "retire: 2030"))
    start = make_fact(GOALS, "", quote="Retire in 2032, then sail.")
    result = remember(bank, start, "sail: far", "retire: 2032")
    remember(bank, start, "sail: far", "retire: 2032")
    assert revision() == result.revision
    assert bank.standing(GOALS)["sail: far"] == "current"
    assert [card.kind for card in bank.cards()] == ["conflict"]

    undo(bank, result)
    assert bank.standing(GOALS) == {"retire: 2030": "current"}
    assert bank.problems() == []


@pytest.mark.django_db(transaction=True)
def test_nothing_is_remembered_from_an_excluded_passage_or_a_purged_source(bank):
    with pytest.raises(Refused, match="never stores"):
        remember(bank, make_fact(GOALS, "", quote="After my illness I will sail."), "Sail")
    fact = accept(bank, make_fact(GOALS, "Sail", quote="I will sail."))
    officer = add_user("colin", name="Colin Roth", email="colin@bank.example", role="compliance")
    service.purge(officer, "C-1", [fact.id], reference="Case 7")
    with pytest.raises(Refused, match="Nothing more is taken"):
        remember(bank, fact.but(status="held"), "Sail")


def test_a_colleague_can_neither_edit_nor_correct(bank, otto):
    fact = accept(bank, make_fact("interests", "Golf"))
    card = card_for(bank, make_fact("interests", "Polo"))
    bank.advisor = otto
    with pytest.raises(NotFound):
        bank.edit(card, {"text": "Chess"})
    with pytest.raises(NotFound):
        bank.correct(fact, {"text": "Chess"})
