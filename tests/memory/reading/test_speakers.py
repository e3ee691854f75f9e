"""Whose words they are decides what they are worth."""

import pytest

from tests.support import ANNA, MARKUS

FLAT = "own a flat in Locarno worth CHF 900,000."


@pytest.fixture
def bank(bank):
    members = [("Rita Frei", "spouse", "rita@frei.example"), ("Nadia Koch", "assistant", "koch@frei.example")]
    bank.export("household", [{"client_id": "C-1", "name": n, "role": r, "email": e} for n, r, e in members])
    return bank


def test_what_an_assistant_says_of_the_client_is_observed_and_has_their_name(bank):
    [card] = bank.night("Mr Frei owns a flat in Locarno worth CHF 900,000.", sender="koch@frei.example")
    assert card.new.basis == "observed"
    assert card.new.said_by == "Nadia Koch"


def test_what_an_assistant_says_of_themselves_is_no_fact(bank):
    assert bank.night(f"I {FLAT}", sender="koch@frei.example") == []


def test_the_advisors_own_affairs_are_not_the_clients_but_a_promise_counts(bank):
    bank.night(f"I {FLAT} I will send you the mortgage comparison by 13 March.", sender=ANNA, to=MARKUS)
    [fact] = bank.mined()
    assert "mortgage comparison" in fact.text.lower()
    assert str(fact.due) == "2026-03-13"
    assert fact.cells["owner"] == "Anna Berger"


def test_two_spouses_views_are_two_facts(bank):
    bank.night("I like gold as an investment.")
    bank.answer("add")
    [card] = bank.night("I don't like gold as an investment.", sender="rita@frei.example", on="2026-04-01")
    assert card.kind == "new"
    assert card.new.person == "Rita Frei"


def test_a_forward_belongs_to_its_author(bank):
    header = f"---------- Forwarded message ---------\nFrom: {MARKUS}\nDate: Mon, 2 Feb 2026 at 10:00\nSubject: Flat"
    [card] = bank.night(f"FYI\n\n{header}\n\nI {FLAT}", sender="Otto Graf <otto@bank.example>", subject="Fwd: Flat")
    assert card.new.said_by == "Markus Frei"
    assert card.new.basis == "client-stated"
    assert str(card.new.date) == "2026-02-02"


def test_quoted_history_yields_nothing(bank):
    assert bank.night(f"Thank you.\n\nOn 2 Feb 2026, Markus Frei wrote:\n> I {FLAT}") == []


@pytest.mark.parametrize(
    "text",
    [
        "Should I buy a flat in Locarno?",
        "If I won the lottery I would buy a castle in Scotland.",
        "My neighbour has just bought a villa in Sardinia.",
    ],
)
def test_questions_daydreams_and_other_peoples_affairs_are_no_facts(bank, text):
    assert bank.night(text) == []
