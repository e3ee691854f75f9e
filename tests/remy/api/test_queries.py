"""Tools run typed queries and ask questions, with their user's rights."""

import pytest

from memory.models import Read
from memory.text.values import Amount
from tests.remy.api.conftest import Tool
from tests.support import make_fact

LARGE_ASSETS = {"filters": [{"fields": ["held-away-assets"], "min_amount": 500_000}], "total": True}


@pytest.fixture(autouse=True)
def assets(bank, tool):
    for text, amount in [("Flat in Arosa", "CHF 900,000"), ("Vineyard", "CHF 600,000"), ("Boat", "CHF 80,000")]:
        bank.accept(make_fact("held-away-assets", text, amount=Amount.parse(amount)))


def test_a_query_filters_and_adds_up_and_is_logged(tool):
    answer = tool("query", LARGE_ASSETS)
    assert "CHF 1,500,000" in answer["sentence"]
    assert {row["fact"]["text"] for row in answer["rows"]} == {"Flat in Arosa", "Vineyard"}
    assert answer["clients"] == ["C-1"]
    assert list(Read.objects.filter(what="api query").values_list("clients", flat=True)) == [" C-1 "]


def test_a_question_comes_back_with_a_query_that_gives_the_same_rows(tool):
    answer = tool("ask", {"text": "Does he own a vineyard?", "client_id": "C-1"})
    assert [row["text"] for row in answer["rows"]] == ["Vineyard"]
    assert tool("query", answer["query"])["rows"] == answer["rows"]
    assert Read.objects.filter(what="api question").exists()


def test_a_colleague_finds_nothing(otto):
    other = Tool(otto)
    assert other("query", LARGE_ASSETS)["rows"] == []
    assert other("ask", {"text": "What does Markus Frei own?"})["rows"] == []
    other("query", LARGE_ASSETS | {"clients": ["C-1"]}, status=404)
    other("ask", {"text": "What does he own?", "client_id": "C-1"}, status=404)


def test_a_faulty_query_is_refused_with_its_cause(tool):
    assert "filters.0.kind" in tool("query", {"filters": [{"kind": "yachts"}]}, status=422)["problems"]
    assert "no field “yachts”" in tool("query", {"filters": [{"fields": ["yachts"]}]}, status=409)["error"]
    tool("query", {"clients": ["C-\x00"]}, status=422)
