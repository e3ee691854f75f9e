"""The browser keeps an earlier answer only for as long as the user may see all of it."""

import re

import pytest

from memory import service
from tests.support import make_fact

pytestmark = pytest.mark.slow


def ask(client, text, page="", *, by_htmx=True):
    """Sends a message from a page, with the ids of the answers that the page has."""
    data = {"text": text, "answer_shown": re.findall(r'name="answer_shown" value="([^"]+)"', page)}
    return client.post("/chat/", data, headers={"HX-Request": "true"} if by_htmx else {}).text


@pytest.fixture
def page(bank, client):
    bank.accept(make_fact("interests", "Plays golf at Gstaad"))
    page = ask(client, "Who plays golf?")
    assert "Gstaad" in page
    return page


def test_an_unchanged_answer_is_left_to_the_browser(page, client):
    later = ask(client, "Whose passport expires soon?", page)
    assert "Gstaad" not in later
    assert later.count("hx-preserve") == 1


@pytest.mark.parametrize("change", ["forgotten", "handed over"])
def test_an_answer_is_replaced_once_its_fact_may_not_be_shown(page, bank, client, otto, change):
    if change == "forgotten":
        bank.forget(*bank.facts(field="interests"))
    else:
        service.hand_over(bank.advisor, "C-1", otto)
    later = ask(client, "Whose passport expires soon?", page)
    assert "Gstaad" not in later
    assert "hx-preserve" not in later


def test_a_whole_page_has_every_answer(page, client):
    assert "Gstaad" in ask(client, "", page, by_htmx=False)


def test_an_answer_from_the_calendar_is_always_run_again(bank, client):
    page = ask(client, "Who am I meeting today?")
    assert "hx-preserve" not in ask(client, "Whose passport expires soon?", page)
