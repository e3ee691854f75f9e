from datetime import timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.text.values import Amount, When
from tests.support import CLIENTS, PlainJudge, make_fact


def in_days(days):
    return timezone.localdate() + timedelta(days)


@pytest.fixture
def book(bank):
    """Markus Frei and Julia Senn, with what the core systems and they themselves have said."""
    markus = CLIENTS[0] | {"tax_residence": "Switzerland", "managed_assets": "CHF 8,000,000", "segment": "UHNW"}
    julia = CLIENTS[1] | {"tax_residence": "Germany", "managed_assets": "CHF 2,000,000", "segment": "HNW"}
    bank.export("clients", [markus, julia])
    bank.export("household", [{"client_id": "C-1", "name": "Lena Frei", "role": "daughter"}])
    bank.export("documents", [
        {"client_id": "C-1", "document": "Passport", "expiry_date": in_days(20)},
        {"client_id": "C-2", "document": "Passport", "expiry_date": in_days(900)},
    ])  # fmt: skip
    bank.export("interactions", [
        {"client_id": "C-1", "date": in_days(-40), "channel": "meeting", "subject": "Review"},
        {"client_id": "C-1", "date": in_days(-5), "channel": "email", "subject": "Thanks"},
        {"client_id": "C-2", "date": in_days(-400), "channel": "meeting", "subject": "Lunch"},
    ])  # fmt: skip
    bank.refresh()

    def said(field, text, amount=None, **more):
        return make_fact(field, text, on=in_days(-3), amount=amount and Amount.parse(amount), **more)

    next_year = When(in_days(0).year + 1, 3)
    ours = {"owner": "Anna Berger", "state": "open"}
    of_markus = [
        said("stated-goals", "I want to retire at 62"),
        said("held-away-assets", "Chalet in Arosa", "CHF 1,500,000"),
        said("held-away-assets", "Flat in Lisbon", "EUR 400,000"),
        said("expected-inflows", "Sale of the firm", "CHF 5,000,000", due=next_year),
        said("stated-income", "Rent", "CHF 2,000", cells={"per": "month"}),
        said("stated-income", "Salary", "CHF 300,000", cells={"per": "year"}),
        said("tax-advisor", "Treuhand Moser does the tax return"),
        said("relationship-health", "I am very pleased with your service"),
        said("interests", "Lena plays the violin"),
        said("next-steps", "Send the mortgage offer", cells=ours, due=When.of(in_days(6))),
        said("next-steps", "Sign the form", cells=ours | {"owner": "Markus Frei"}, due=When.of(in_days(6))),
    ]
    of_julia = [
        said("stated-goals", "I plan to retire in 2040"),
        said("expected-inflows", "Inheritance", "CHF 700,000", due=next_year),
        said("relationship-health", "I am annoyed about the slow service"),
        said("expected-inflows", "Bonus", "CHF 90,000"),
        said("next-steps", "Send the fee table", cells=ours, due=When.of(in_days(60))),
    ]
    service.record_facts("C-1", of_markus, judge=PlainJudge())
    service.record_facts("C-2", of_julia, judge=PlainJudge())
    for card in bank.cards():
        bank.answer("add", card)
    return bank
