"""The web as a source of the refresh, against a fake of SearXNG."""

import pytest

from remy.jobs.mine_web import firms_in
from tests.fakes import Fake
from tests.remy.compliance.conftest import uncompacted  # noqa: F401
from tests.remy.monitors.conftest import web  # noqa: F401
from tests.support import make_fact, source

pytestmark = pytest.mark.slow
NEWS = "Markus Frei has been appointed chairman of the board of Alpina Robotics AG."


def test_news_gets_a_card_that_says_why_it_may_be_a_namesake_and_is_asked_once(bank, web):  # noqa: F811
    bank.override("conflict-policy.md", "| actions |", "| cash-flow | Trusted |\n| actions |")
    with Fake() as intranet:
        web.publish(NEWS, url=f"{intranet.url}/news")
        run = bank.refresh()
    assert intranet.requests == []

    assert source(run, "web")["status"] == "ok"
    assert set(web.queries) == {'"Markus Frei"', '"Julia Senn"'}
    [card] = bank.cards()
    assert (card.client.id, card.new.field, card.new.origin) == ("C-1", "career", "external-live")
    assert "may be a namesake: it was found on the web by the name “Markus Frei” alone" in card.warnings[0]
    assert not card.is_plain
    assert f"{intranet.url}/news" in bank.page("documents")

    bank.answer("decline")
    web.publish(NEWS, url="https://other.example/copy")
    bank.refresh()
    assert bank.cards() == []
    assert intranet.url not in bank.page("documents")
    assert bank.problems() == []


def test_a_confirmed_firm_is_searched_for_and_ties_a_result_to_the_client(bank, web):  # noqa: F811
    bank.refresh()
    bank.accept(make_fact("career", "Inhaber Frei Bau AG"))
    web.publish("Markus Frei has sold Frei Bau AG for CHF 12 million.")
    web.pages[0]["publishedDate"] = "2025-06-30T08:00:00"
    bank.refresh()
    assert '"Frei Bau AG"' in web.queries
    assert {str(card.new.source.date) for card in bank.cards()} == {"2025-06-30"}
    assert all("also names Frei Bau AG" in card.warnings[0] for card in bank.cards())


def test_excluded_news_and_other_peoples_news_leave_nothing(bank, web):  # noqa: F811
    web.publish("Markus Frei, chairman of Alpina AG, is being treated for leukaemia.")
    web.publish("Markus Keller and his partner Doris Frei own a chalet in Gstaad worth CHF 9 million.")
    bank.refresh()
    assert bank.cards() == []
    assert "leukaemia" not in bank.written()


def test_a_search_that_is_down_is_reported_and_the_rest_of_the_run_stands(bank, web):  # noqa: F811
    web.json_is_on = False
    run = bank.refresh()
    assert source(run, "web")["status"] == "unavailable"
    assert source(run, "core")["status"] == "ok"


def test_a_long_run_searches_for_each_client_once(bank, web):  # noqa: F811
    assert bank.refresh(deadline=0).state == "queued"
    assert set(web.queries) == {'"Markus Frei"'}
    web.requests.clear()
    bank.refresh(deadline=0)
    assert set(web.queries) == {'"Julia Senn"'}


def test_only_the_clients_own_open_and_confirmed_firms_are_sent(bank):
    facts = [
        make_fact("held-away-assets", "An account at UBS AG, and all of Frei & Partner AG", status="current"),
        make_fact("career", "Will join Secret Labs AG", status="current", cells={"handling_rule": "do not mention"}),
        make_fact("career", "Chairs Maybe Works GmbH"),
    ]
    assert firms_in(facts, "Markus Frei") == ["Frei & Partner AG"]


@pytest.mark.usefixtures("uncompacted")
def test_never_store_takes_a_pages_address_out_of_every_version_of_the_list_of_sources(bank, web):  # noqa: F811
    web.publish(NEWS, url="https://news.example/alpina-robotics")
    bank.refresh()
    assert "alpina-robotics" in bank.page("documents")
    bank.answer("exclude")
    bank.refresh()
    assert "alpina" not in bank.written()
    assert bank.cards() == []
    assert bank.problems() == []
