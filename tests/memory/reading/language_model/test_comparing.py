"""The language model as the comparer, through whole refresh runs against a fake endpoint."""

import json

import pytest
from filelock import FileLock, Timeout

from memory import service
from memory.reading.language_model.overruling import overrule
from memory.reading.reader import Reader
from memory.store.folder import lock_file
from policies.loading import rulebook
from tests.memory.reading.fake_llm import error, fact, facts, links
from tests.memory.reading.language_model.props import HOUSE, THE_HOUSE, why_waiting
from tests.support import make_fact

HIDEAWAY = "Our mountain hideaway is still ours."
THE_HIDEAWAY = fact("held-away-assets", "Still owns the mountain hideaway")


@pytest.fixture
def on_file(bank, llm, settings):
    settings.REMY_LLM_USES = "read,compare"
    llm.says(THE_HOUSE)
    bank.answer("add", *bank.night(HOUSE, on="2026-02-02"))
    [house] = bank.mined()
    return house


def test_nothing_on_file_is_sent_unless_the_bank_allows_comparing(bank, llm, settings, on_file):
    settings.REMY_LLM_USES = ""
    llm.requests.clear()
    llm.says(THE_HIDEAWAY)
    bank.night(HIDEAWAY)
    [request] = llm.requests
    assert "Lenzerheide" not in json.dumps(request.body)


def test_no_call_is_made_while_nothing_is_on_file(llm, on_file):
    assert not llm.asked("links")


def test_an_oblique_repeat_adds_a_source(bank, llm, on_file):
    llm.says(THE_HIDEAWAY)
    llm.comparer = lambda request: links((1, 1, "repeats"))
    assert not bank.night(HIDEAWAY)
    [house] = bank.mined()
    assert len(house.sources) == 2


def test_an_items_statements_are_compared_in_one_call_without_ids(bank, llm, on_file):
    llm.says(THE_HIDEAWAY, fact("held-away-assets", "Owns a boat", lines=[2]))
    bank.mail(f"{HIDEAWAY} We own a boat.")
    run = bank.refresh()
    [request] = llm.asked("links")
    assert run.tally["calls to compare"] == 1
    assert [statement["statement"] for statement in request.material["new"]] == [1, 2]
    assert request.material["on_file"] == [
        {"fact": 1, "said": "2026-02-02", "field": "held-away-assets", "text": on_file.text, "amount": "CHF 2,400,000"}
    ]


@pytest.mark.parametrize(("said", "form"), [("contradicts", "conflict"), ("ends", "conflict"), ("unsure", "similar")])
def test_the_check_turns_the_models_answer_into_a_card(bank, llm, on_file, said, form):
    llm.says(fact("held-away-assets", "The mountain hideaway is gone"))
    llm.comparer = lambda request: links((1, 1, said), (1, 7, "repeats"))
    [card] = bank.night("Our mountain hideaway is gone.")
    assert card.question.form == form
    assert card.stored.status == "current"


def test_another_amount_is_a_conflict_whatever_the_model_says(bank, llm, on_file):
    llm.says(THE_HOUSE | {"amount": "CHF 2600000"})
    llm.comparer = lambda request: links((1, 1, "repeats"))
    [card] = bank.night(HOUSE.replace("2,400", "2,600"))
    assert card.kind == "conflict"


@pytest.mark.parametrize(
    ("stored", "new", "relation"),
    [
        (
            {"amount": "CHF 12,000", "cells": {"per": "year"}},
            {"amount": "CHF 1,000", "cells": {"per": "month"}},
            "same",
        ),
        ({"amount": "CHF 12,000"}, {}, "same"),
        ({}, {"amount": "CHF 12,000"}, "similar"),
        ({"amount": "CHF 12,000"}, {"amount": "12,000"}, "same"),
        ({"amount": "12,000"}, {"amount": "CHF 12,000"}, "similar"),
        ({"amount": "EUR 12,000"}, {"amount": "CHF 12,000"}, "different"),
        ({"due": "2030"}, {"due": "2032"}, "different"),
        ({"text": "Retires in 2030"}, {"text": "Retires in 2032"}, "different"),
        ({"text": "Fee of 0.95%"}, {"text": "Fee of 0.8%"}, "different"),
        ({}, {"cells": {"ended": "yes"}}, "different"),
        ({"cells": {"decision": "pending"}}, {"cells": {"decision": "accepted"}}, "different"),
        ({}, {"cells": {"handling_rule": "do not mention"}}, "similar"),
    ],
)
def test_typed_values_overrule_a_repeat(home, stored, new, relation):
    pair = [make_fact("advice", **{"text": "A plan"} | values) for values in (new, stored)]
    assert overrule(*pair) == relation


def test_the_model_sees_core_values_but_not_the_households_addresses(bank, llm, settings):
    settings.REMY_LLM_USES = "all"
    bank.export("household", [{"client_id": "C-1", "name": "Lena Frei", "role": "spouse", "email": "lena@x.example"}])
    llm.says(fact("family", "Lena and he have gone their own ways"))
    llm.comparer = lambda request: links((1, 1, "contradicts"))
    [card] = bank.night("Lena and I have gone our own ways.")
    [request] = llm.asked("links")
    assert card.kind == "core"
    assert request.material["on_file"] == [
        {"fact": 1, "said": "core system", "field": "household", "text": "Lena Frei", "role": "spouse"}
    ]


def test_a_forgotten_fact_is_not_sent_and_still_silences_its_repeat(bank, llm, on_file):
    bank.forget(on_file)
    assert not bank.night(HOUSE)
    assert not llm.asked("links")


def test_a_failed_comparison_makes_only_its_own_item_wait(bank, llm, on_file):
    chess = fact("interests", "Plays chess")
    llm.model = lambda text: facts(THE_HIDEAWAY if text == HIDEAWAY else chess)
    llm.comparer = lambda request: error(400, "No") if "hideaway" in str(request.material["new"]) else links()
    bank.mail(HIDEAWAY)
    bank.mail("I play chess.", on="2026-03-03")
    assert "answered 400" in why_waiting(bank.refresh())
    assert [card.new.text for card in bank.cards()] == ["Plays chess"]

    llm.comparer = lambda request: links()
    assert bank.refresh().state == "complete"
    assert len(bank.cards()) == 2


def test_the_model_is_not_called_under_the_lock_even_if_another_write_gets_in_first(bank, llm, on_file):
    was_locked = []

    def comparer(request):
        try:
            with FileLock(lock_file("C-1")).acquire(blocking=False):
                was_locked.append(False)
        except Timeout:
            was_locked.append(True)
        return links()

    class Interrupted(Reader):
        def compare(self, new, known):
            matches = super().compare(new, known)
            if len(known) == 1:
                bank.record(make_fact("held-away-assets", "Flat in Lugano"))
            return matches

    llm.comparer = comparer
    service.record_facts("C-1", [make_fact("held-away-assets", "Chalet in Flims")], judge=Interrupted(rulebook()))
    assert was_locked == [False, False]
    assert len(bank.cards()) == 2
