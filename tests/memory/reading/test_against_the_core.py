"""What people say about a Mirror field meets the core system's value, with the real reader."""

import pytest


@pytest.fixture
def bank(bank):
    bank.export_clients(address="Lindenweg 4, 8400 Winterthur", language="DE", liabilities="CHF 800000")
    bank.export("household", [{"client_id": "C-1", "name": "Rita Frei", "role": "spouse"}])
    bank.export("income", [{"client_id": "C-1", "source": "Salary", "amount": "CHF 300000"}])
    return bank


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("We have moved. Our new address is Bachgasse 17, 4051 Basel.", "address"),
        ("Rita and I are now divorced.", "household"),
        ("Meine Frau ist letzte Woche gestorben.", "household"),
        ("From now on, please write to me in French.", "language"),
        ("My salary has gone up to CHF 380,000 a year.", "income-sources"),
        ("Our mortgage with you is down to CHF 650,000.", "liabilities"),
    ],
)
def test_another_value_gets_the_core_card(bank, text, field):
    [card] = bank.night(text)
    assert card.kind == "core"
    assert card.stored.field == field
    assert card.stored.origin == "core-sync"


@pytest.mark.parametrize(
    "text",
    [
        "My address is still Lindenweg 4 in Winterthur.",
        "Bitte schreiben Sie mir weiterhin auf Deutsch.",
        "My salary is CHF 300,000 a year.",
        "Our mortgage with you stands at CHF 800,000.",
    ],
)
def test_the_same_value_asks_nothing(bank, text):
    assert bank.night(text) == []
    assert [len(fact.sources) for fact in bank.facts() if len(fact.sources) > 1] == [2]


@pytest.mark.parametrize("text", ["Our daughter Lea is getting divorced.", "Our grandson Tim was born on Sunday."])
def test_other_family_news_does_not_dispute_the_household(bank, text):
    assert "core" not in [card.kind for card in bank.night(text)]
