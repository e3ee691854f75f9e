"""A card against a core system closes when the export has its typed value, however either is worded."""

from datetime import date
from decimal import Decimal

import pytest

from memory import service
from memory.check.six_questions import Match
from memory.text.values import Amount, When
from tests.support import PlainJudge, make_fact


class BlindJudge(PlainJudge):
    """This judge finds the core system's row, and can never tell that it says the same."""

    relation = "different"

    def compare(self, new, known):
        return [Match(self.relation, fact) for fact in known if fact.origin == "core-sync"]


def chf(value):
    return Amount("CHF", Decimal(value))


def sync(bank, field, text, *, relation="different", **values):
    """Sync one core value, with a judge that gives this relation to whatever was said about it."""
    judge = BlindJudge()
    judge.relation = relation
    rows = service.Rows(date(2026, 3, 1), {field: [make_fact(field, text, kind="core", **values)]})
    service.sync_client(service.CoreRecord("C-1", "Markus Frei", bank.advisor, {field: rows}), judge=judge)


def dispute_the_pension(bank, **statement):
    sync(bank, "income-sources", "Pension", key="pension", amount=chf(60_000))
    fact = make_fact("stated-income", "They raised what I draw", quote="They raised what I draw", **statement)
    service.record_facts("C-1", [fact], judge=BlindJudge())
    assert [card.kind for card in bank.cards()] == ["core"]


@pytest.mark.parametrize(
    "statement",
    [
        {"amount": chf(72_000)},
        {"amount": Amount("", Decimal(72_000))},
        {"amount": chf(6_000), "cells": {"per": "month"}},
        {"amount": chf(72_000), "due": When(2026, 4)},
    ],
)
@pytest.mark.parametrize("key", ["pension", "renamed"])
def test_a_core_card_closes_when_the_export_has_the_amount(bank, statement, key):
    dispute_the_pension(bank, **statement)
    sync(bank, "income-sources", "Pension", key=key, amount=chf(72_000))
    [row] = bank.facts(field="income-sources", status="current")
    assert bank.cards() == []
    assert [source.kind for source in row.sources] == ["core", "email"]


@pytest.mark.parametrize("amount", [chf(65_000), Amount("EUR", Decimal(72_000))])
def test_a_core_card_stays_when_the_export_has_a_third_amount(bank, amount):
    dispute_the_pension(bank, amount=chf(72_000))
    sync(bank, "income-sources", "Pension", key="pension", amount=amount, relation="similar")
    [card] = bank.cards()
    assert card.kind == "core"
    assert card.stored.amount == amount


@pytest.mark.parametrize(
    ("field", "before", "reported", "after"),
    [
        ("date-of-birth", "1958-11-03", "3 March 1958", "1958-03-03"),
        ("share-of-wallet", "40%", "55 percent", "55%"),
        ("email", "markus@frei.example", "M.Frei@post.example", "old@frei.example; m.frei@post.example"),
    ],
)
def test_a_reported_difference_closes_on_its_typed_value(bank, field, before, reported, after):
    sync(bank, field, before)
    bank.record(make_fact(field, reported, kind="chat"))
    assert len(bank.cards()) == 1
    sync(bank, field, after)
    assert bank.cards() == []


@pytest.mark.parametrize(
    ("field", "core", "statement"),
    [
        ("address", "Rebgasse 9, 8400 Winterthur", "We now live at Talweg 9, 8400 Winterthur"),
        ("email", "markus.frei@post.example", "Write to markus.frei@mail.example"),
    ],
)
def test_a_value_with_most_of_the_same_words_is_another_value(bank, field, core, statement):
    sync(bank, field, core)
    bank.record(make_fact(field, statement, quote=statement))
    assert [card.kind for card in bank.cards()] == ["core"]


@pytest.mark.parametrize(
    ("cells", "kind"), [({"role": "Ex-wife"}, "new"), ({"role": "wife", "email": "ida@frei.example"}, "core")]
)
def test_a_parting_is_against_the_household_until_the_role_has_changed(bank, cells, kind):
    sync(bank, "household", "Ida Frei", key="ida", cells={"role": "wife"})
    news = "Ida Frei and I have separated"
    service.record_facts("C-1", [make_fact("family", news, quote=news)], judge=BlindJudge())
    sync(bank, "household", "Ida Frei", key="ida", cells=cells)
    assert [card.kind for card in bank.cards()] == [kind]
