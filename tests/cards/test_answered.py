"""The page of answered cards says what was decided, and offers Undo only where it works."""

import re
from datetime import date

import pytest
from django.utils.html import strip_tags

from memory.check.question import Question
from memory.models import Client
from tests.support import make_fact


def whole_page(client):
    """The page with the parts that htmx loads."""
    trial = r'<span hx-get="([^"]+/undo-button/)".*?</span>'
    return re.sub(trial, lambda match: client.get(match[1]).text, client.get("/answered/").text)


def lines(client):
    """The page's lines, the latest first."""
    page = whole_page(client).partition('class="panel flush rows"')[2]
    return [" ".join(strip_tags(line).split()) for line in re.findall(r"<li>.*?</li>", page, re.DOTALL)]


@pytest.fixture
def conflict(bank):
    bank.accept(make_fact("interests", "Sport: golf"))
    bank.record(make_fact("interests", "Sport: polo"))
    return bank


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("keep", "Kept: Sport: golf Turned down: Sport: polo"),
        ("update", "Updated: Sport: polo Before: Sport: golf"),
        ("add", "Saved: Sport: polo Also true: Sport: golf"),
        ("decline", "Not stored: Sport: polo"),
        ("open", "To ask the client: Sport: polo"),
    ],
)
def test_a_line_names_the_decision_both_values_and_the_field(conflict, client, option, words):
    conflict.answer(option)
    assert f"{words} Interests" in lines(client)[0]
    assert lines(client)[0].endswith("Undo")


def test_an_answer_on_which_a_later_one_builds_offers_no_undo_until_that_is_undone(conflict, client):
    updated = conflict.answer("update")
    assert lines(client)[1].endswith("Changed since")
    page = client.post(f"/undo/C-1/{updated.revision}/", follow=True).text
    assert "Has this changed?" in page
    [first] = lines(client)
    assert first.endswith("Undo")


def test_a_kept_value_that_has_been_replaced_since_offers_no_undo(conflict, client):
    conflict.answer("keep")
    conflict.record(make_fact("interests", "Sport: curling"))
    conflict.answer("update")
    assert lines(client)[1].endswith("Changed since")


@pytest.mark.parametrize("option", ["add", "decline"])
def test_an_answer_does_not_load_the_clients_other_open_cards(bank, monkeypatch, option):
    bank.record(*(make_fact("interests", f"Hobby {number}") for number in range(60)))
    bank.record(make_fact("career", "Surgeon"))
    [card] = [card for card in bank.cards() if card.new.text == "Surgeon"]
    loaded = []
    validate = Question.model_validate_json
    monkeypatch.setattr(Question, "model_validate_json", lambda data: loaded.append(data) or validate(data))
    bank.answer(option, card)
    assert 0 < len(loaded) < 5


@pytest.mark.parametrize("second", ["", "keep", "add"])
def test_undo_is_offered_if_and_only_if_it_works_after_a_further_conflict(conflict, client, second):
    answered = conflict.answer("update")
    conflict.record(make_fact("interests", "Sport: curling"))
    if second:
        conflict.answer(second)
    address = f"/undo/C-1/{answered.revision}/"
    is_offered = address in whole_page(client)
    assert is_offered == (client.post(address).status_code == 302)


@pytest.mark.slow
@pytest.mark.parametrize(("later", "ending"), [("Chalet in Arosa", "Changed since"), ("Gold bars at UBS", "Undo")])
def test_a_declined_fact_offers_no_undo_once_a_later_one_contradicts_it(bank, client, later, ending):
    bank.record(make_fact("held-away-assets", "Chalet in Arosa", amount="CHF 2,000,000"))
    bank.answer("decline")
    bank.record(make_fact("held-away-assets", later, amount="CHF 2,600,000", on=date(2026, 4, 1)))
    revision = Client.objects.get(pk="C-1").revision
    assert lines(client)[0].endswith(ending)
    assert Client.objects.get(pk="C-1").revision == revision
