"""What becomes of a later statement, given one on file, through a real refresh with the real reader."""

from decimal import Decimal

import pytest

from memory.text.fractions import find_fractions
from memory.text.values import Amount
from tests.support import make_fact


def file_and_then(bank, stored, later):
    """Return the kinds of the cards that the later mail raises."""
    for card in bank.night(stored, on="2026-01-05"):
        bank.answer("add", card)
    assert len(bank.mined()) == 1
    return [card.kind for card in bank.night(later)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stored", "later"),
    [
        ("I own 75% of the boatyard in Arbon.", "Three quarters of the boatyard in Arbon belong to me."),
        ("Our household costs CHF 11,000 a month.", "We spend 132,000 francs a year."),
        ("I'll send the deed by 9 June.", "You will have the deed, stamped, no later than 9 June."),
        ("We spend about CHF 20,000 a month.", "Our outgoings come to roughly CHF 240,000 a year."),
        ("Les actions ne doivent pas dépasser la moitié du portefeuille.", "Equities are to be capped at 50%."),
    ],
)
def test_the_same_value_in_another_form_is_a_further_source(bank, stored, later):
    assert file_and_then(bank, stored, later) == []
    [fact] = bank.mined()
    assert len(fact.sources) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stored", "later"),
    [
        ("I own half of the boatyard in Arbon.", "I own a third of the boatyard in Arbon."),
        ("Paula Renn does my Swiss tax return.", "Ivo Stark does my Swiss tax return."),
        ("My tax adviser is Paula Renn in Basel.", "My tax adviser is Ivo Stark in Munich."),
        ("Paula Renn does my Swiss tax return.", "From now on Ivo Stark does my tax, all of it in Germany."),
        ("I am delighted with the mandate.", "The mandate has turned out to be a let-down."),
    ],
)
def test_a_rival_for_the_same_slot_is_a_conflict(bank, stored, later):
    assert file_and_then(bank, stored, later) == ["conflict"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stored", "later"),
    [
        ("Paula Renn does my Swiss tax return.", "Ivo Stark does my German tax return."),
        ("Our villa in Meggen is worth CHF 4m.", "There is a mortgage of CHF 1.2m on our villa in Meggen."),
        ("I have a mortgage of CHF 800,000 on the house in Baar.", "theres a 500k mortgage on the flims place"),
        (
            "Je ne vendrai jamais la maison de Lutry, quoi qu'en dise Philippe.",
            "N'en dites rien à Philippe, je vous prie, il me demande déjà assez d'argent comme ça.",
        ),
    ],
)
def test_two_facts_that_can_both_be_true_are_no_conflict(bank, stored, later):
    [kind] = file_and_then(bank, stored, later)
    assert kind != "conflict"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stored", "later"),
    [
        ("Mon fils Luc vit à Montréal.", "Luc va être papa."),
        ("My tax adviser is Ruth Amacher.", "Ruth Amacher would like to become a client of yours."),
        ("I get EUR 2,000 a month from my pension.", "The shop brings in EUR 24,000 a year."),
    ],
)
def test_news_that_shares_only_a_name_or_a_sum_is_no_repeat(bank, stored, later):
    file_and_then(bank, stored, later)
    assert max(len(fact.sources) for fact in bank.mined()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Sono molto attento ai costi.", "geneva lawyer is marc dutoy btw"])
def test_a_message_of_one_sentence_gets_a_card_if_its_words_state_a_fact(bank, text):
    [card] = bank.night(text)
    assert card.new.source.quote == text


@pytest.mark.slow
@pytest.mark.parametrize("text", ["I always forget which floor you are on.", "Das Dorffest wurde leider abgesagt."])
def test_an_idle_message_of_one_sentence_gets_none(bank, text):
    assert bank.night(text) == []


@pytest.mark.slow
def test_one_telling_word_is_enough_in_a_sentence_about_oneself(bank):
    [card] = bank.night("Ich will keine Tabakaktien.")
    assert card.new.topic == "risk"


@pytest.mark.slow
def test_a_word_on_a_core_field_that_gives_no_value_is_kept_as_a_detail(bank):
    [card] = bank.night("Meine Einbürgerung ist beim Kanton hängig.")
    assert "Einbürgerung" in card.new.text
    assert card.kind != "core"


@pytest.mark.parametrize(
    ("text", "percentages"),
    [
        ("two thirds of the firm", [67]),
        ("Mir gehört ein Fünftel der Aktien.", [20]),
        ("la moitié du chalet", [50]),
        ("un quarto della ditta", [25]),
        ("CHF 9,000 a quarter", []),
        ("a third child", []),
        ("half a million", []),
    ],
)
def test_a_fraction_of_a_whole_is_a_percentage(text, percentages):
    assert [found.value for found in find_fractions(text)] == percentages


@pytest.mark.slow
def test_a_sum_that_still_holds_disputes_no_other_asset(bank):
    firm = make_fact(
        "held-away-assets", "Kd. hält 100% an Zgraggen Bau AG, Wert ca. 12 Mio.", amount=Amount("", Decimal(12_000_000))
    )
    house = make_fact("held-away-assets", "MFH in Kriens, Wert 4.2 Mio.", amount=Amount("", Decimal(4_200_000)))
    bank.night("Thank you for lunch.", on="2026-01-05")
    bank.accept(firm, house)
    cards = bank.night("Die Firma ist nach wie vor rund 12 Millionen wert.")
    assert [card.kind for card in cards] == []
    assert {fact.id: len(fact.sources) for fact in bank.facts(field="held-away-assets")} == {firm.id: 2, house.id: 1}
