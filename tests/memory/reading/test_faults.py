"""Kinds of fault that a memory is prone to, each through a real refresh with the real reader."""

from datetime import date

import pytest

from cards.card import open_cards
from tests.support import CLIENTS


def remembered(bank, text, **options):
    for card in bank.night(text, **options):
        bank.answer("add", card)
    [fact] = bank.mined()
    return fact


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("I like gold.", "I don't want gold any more."),
        ("I'll retire in 2030.", "I'll retire in 2032."),
        ("We own a sailing boat on Lake Zug.", "We have sold the boat."),
        ("Mein Bonus beträgt CHF 200'000.", "Mein Bonus beträgt EUR 200'000."),
    ],
)
def test_a_contradiction_is_a_card_and_loses_neither_value(bank, first, later):
    stored = remembered(bank, first)
    [card] = bank.night(later, on="2026-04-01")
    assert card.kind == "conflict"
    assert card.stored.id == stored.id
    assert sorted((fact.status, fact.disputed) for fact in bank.mined()) == [("current", True), ("held", True)]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("I'm CFO of Alpina.", "I joined the opera's board."),
        ("I play golf every week.", "I collect old maps."),
        ("I own a garage in Olten.", "I own a bakery in Olten."),
    ],
)
def test_an_addition_disputes_nothing(bank, first, later):
    remembered(bank, first)
    [card] = bank.night(later, on="2026-04-01")
    assert card.kind == "new"
    assert [fact.disputed for fact in bank.mined()] == [False, False]


def test_the_same_fact_in_another_language_is_a_further_source(bank):
    remembered(bank, "We own a holiday house in Arosa, worth CHF 2.4 million.")
    assert bank.night("Unser Ferienhaus in Arosa ist 2,4 Mio. Franken wert.", on="2026-04-01") == []
    assert [len(fact.sources) for fact in bank.mined()] == [2]


def test_a_declined_fact_is_not_asked_again_in_other_words(bank):
    bank.night("I play tennis every week.")
    bank.answer("decline")
    assert bank.night("Tennis is still my weekly sport.", on="2026-04-01") == []


def test_dates_count_from_the_mail_and_not_from_the_run(bank):
    [signed] = bank.night("I signed the purchase of our flat in Thun yesterday.", on="2026-03-02")
    assert signed.new.date == date(2026, 3, 1)
    bank.night("Ich schicke Ihnen die Steuererklärung bis Ende März.", on="2026-03-02")
    assert [str(fact.due) for fact in bank.mined(field="next-steps")] == ["2026-03-31"]


def test_thanks_and_logistics_are_no_facts(bank):
    bank.night("Thanks, see you.\n\nI'm running ten minutes late, the train is stuck outside Baden.")
    assert bank.mined() == []


def test_a_page_of_the_memory_that_is_mailed_back_corroborates_nothing(bank):
    remembered(bank, "We own a holiday house in Arosa, worth CHF 2.4 million.")
    before = bank.mined()
    assert bank.night(bank.page("balance-sheet"), on="2026-04-01") == []
    assert bank.mined() == before


def test_a_first_name_that_two_clients_share_writes_to_neither(bank):
    bank.export("clients", [CLIENTS[0] | {"name": "Lena Frei"}, CLIENTS[1] | {"name": "Lena Senn"}])
    bank.refresh()
    before = bank.files()
    bank.put("anna/2026-03-02 note.txt", "Lena sold her firm for CHF 6 million.")
    bank.refresh()
    [card] = open_cards(bank.advisor)
    assert card.kind == "attribution"
    assert bank.files() == before


def test_two_clients_of_one_name_have_a_folder_each_and_their_mail_goes_by_address(bank):
    bank.export("clients", [client | {"name": "Markus Frei"} for client in CLIENTS])
    bank.night("I play tennis every week.", sender="Markus Frei <julia@senn.example>")
    assert len(bank.mined("C-1")) == 0
    assert len(bank.mined("C-2")) == 1
