"""A fact is typed, and a table's row has its columns."""

from itertools import chain

from memory.reading.networks.heads import SHIPPED, Heads
from memory.reading.training.examples import examples
from memory.reading.training.fitting import key_of
from memory.reading.training.items import labelled_clients


def test_the_shipped_classifiers_were_fitted_from_the_shipped_examples():
    items = list(chain.from_iterable(labelled_clients()))
    assert Heads.load(SHIPPED).key == key_of(examples(), items), "run: remy fit"


def test_a_goal_has_its_type_amount_and_date(bank):
    [card] = bank.night("Nous voulons acheter une maison en Provence d'ici fin 2028, pour 1,5 million d'euros.")
    goal = card.new
    assert goal.topic == "goals"
    assert goal.cells["type"] == "property"
    assert str(goal.amount) == "EUR 1,500,000"
    assert str(goal.due) == "2028-12-31"
    assert "Provence" in goal.text


def test_advice_has_the_clients_decision(bank):
    [card] = bank.night("I have decided against your recommendation to hedge the dollar position.")
    assert card.new.field == "advice"
    assert card.new.cells["decision"] == "declined"


def test_a_connection_has_its_person_and_relationship_and_is_only_proposed(bank):
    [card] = bank.night("Jean Favre has been my lawyer for twenty years.")
    assert card.new.cells == {"person": "Jean Favre", "relationship": "adviser"}
    assert card.new.confirmation == "proposed"


def test_two_facts_in_one_sentence_are_two_cards(bank):
    cards = bank.night("I own a vineyard in Sierre, and my salary is CHF 300,000 a year.")
    assert {(card.new.topic, str(card.new.amount)) for card in cards} == {
        ("balance-sheet", "None"),
        ("cash-flow", "CHF 300,000"),
    }


def test_one_fact_in_two_sentences_is_one_card(bank):
    [card] = bank.night("We have a cottage in Devon. It is worth about £850k.")
    assert "Devon" in card.new.text
    assert str(card.new.amount) == "GBP 850,000"


def test_a_short_fact_never_drops_its_negation(bank):
    [card] = bank.night("Ich möchte auf keinen Fall Aktien von Rüstungsfirmen im Depot.")
    assert "keinen" in card.new.text.lower()


def test_of_two_countries_the_new_residence_is_the_fact(bank):
    [card] = bank.night("I have left Switzerland and am now tax resident in Portugal.")
    assert card.kind == "core"
    assert card.new.text == "Portugal"


def test_a_greeting_is_not_joined_to_the_fact_after_it(bank):
    [card] = bank.night("Spero stia bene. Il mio avvocato è Paolo Rezzonico.")
    assert card.new.source.quote == "Il mio avvocato è Paolo Rezzonico."


def test_since_when_is_no_deadline(bank):
    [card] = bank.night("Seit diesem Monat bin ich in Österreich steuerpflichtig.")
    assert card.new.text == "Austria"
    assert card.new.due is None
