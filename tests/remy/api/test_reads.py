import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.staticfiles import finders
from django.utils import timezone

from memory import service
from memory.models import Read
from remy.accounts import move_book_and_cover
from remy.api.rest import ROUTES
from remy.middleware import CONTENT_SECURITY_POLICY
from tests.remy.api.conftest import CANDIDATE, Tool
from tests.support import PlainJudge, make_fact


@pytest.fixture
def falconry(bank, tool):
    fact = make_fact("interests", "falconry")
    bank.accept(fact)
    bank.record(make_fact("interests", "curling"))
    return fact


def test_each_read_shows_the_memory_and_is_logged_with_its_channel(tool, falconry):
    brief = tool("clients/C-1/briefs", {})
    for path, body, what, shown in [
        ("clients", None, "clients", "Markus Frei"),
        ("clients/C-1", None, "client", "balance-sheet"),
        ("clients/C-1/pages/relationship", None, "page relationship", "falconry"),
        ("clients/C-1/facts?field=interests&status=held", None, "facts", "curling"),
        (f"clients/C-1/facts/{falconry.id}", None, "fact", "falconry"),
        ("search", {"text": "falcon"}, "search", "falconry"),
        ("clients/C-1/briefs", {}, "brief", "Markus Frei"),
        (f"clients/C-1/briefs/{brief['id']}", None, "brief", "Markus Frei"),
        ("cards?client_id=C-1", None, "cards", "curling"),
    ]:
        Read.objects.all().delete()
        assert shown in str(tool(path, body))
        assert list(Read.objects.values_list("user", "what", "clients")) == [("anna", f"api {what}", " C-1 ")]


def test_nobody_else_finds_the_client_on_any_route(tool, falconry, otto):
    parts = {"client_id": "C-1", "fact_id": falconry.id, "page_id": "index"}
    parts["brief_id"] = tool("clients/C-1/briefs", {})["id"]
    for user in (otto, User.objects.create_superuser("root")):
        other = Tool(user)
        for method, path, _ in (route for route in ROUTES if "{client_id}" in route[1]):
            other(path.format(**parts)[1:], CANDIDATE if method == "POST" else None, status=404)
        other("cards?client_id=C-1", status=404)
        assert other("clients")["items"] == []
        assert other("cards")["items"] == []
        assert other("search", {"text": "falc"})["facts"] == []


def test_a_deputy_reads_only_while_they_cover(bank, tool, otto):
    today = timezone.localdate()
    deputy = Tool(otto)
    cover = move_book_and_cover.grant_cover(bank.advisor, otto, today, today + timedelta(1), by=bank.advisor)
    assert deputy("clients/C-1")["advisor"] == "anna"
    move_book_and_cover.end_cover(cover, by=bank.advisor)
    deputy("clients/C-1", status=404)


def test_a_forgotten_fact_is_gone(bank, tool, falconry):
    service.forget(bank.advisor, "C-1", falconry.id, reason="Asked for", judge=PlainJudge())
    tool(f"clients/C-1/facts/{falconry.id}", status=404)
    for path in ("facts", "pages/relationship", "pages/changes"):
        assert "falconry" not in str(tool(f"clients/C-1/{path}"))


def test_lists_come_in_parts(tool, falconry):
    whole = tool("clients/C-1/facts")
    first = tool("clients/C-1/facts?limit=2")
    rest = tool(f"clients/C-1/facts?offset={first['next_offset']}")
    assert len(first["items"]) == 2
    assert first["total"] == len(whole["items"])
    assert rest["next_offset"] is None
    assert first["items"] + rest["items"] == whole["items"]


def test_every_error_is_json(tool, monkeypatch):
    assert set(tool("clients?limit=201&offset=-1", status=422)["problems"]) == {"limit", "offset"}
    assert set(tool("clients/%00", status=422)["problems"]) == {"client_id"}
    for path, body, status in [
        ("search", "{", 400),
        ("search", "[]", 422),
        ("search", None, 405),
        ("cards", {}, 405),
        ("cards/q1/answer", {"option": "add"}, 404),
        ("clients/C-1/pages/nothing", None, 404),
        ("", None, 404),
    ]:
        assert tool(path, body, status)["error"]
    monkeypatch.setattr("remy.api.reads.clients_of", lambda user: {}["Frei"])
    assert "Frei" not in str(tool("clients", status=500))


def test_the_schema_has_each_call_with_its_arguments_and_limits(tool, client):
    response = client.get("/api/v1/openapi.json")
    assert set(response.json()["paths"]) == {f"/api/v1{path}" for _, path, _ in ROUTES}
    assert "source_ref" in response.text
    assert '"maximum": 200' in response.text


def test_the_reference_loads_the_schema_and_only_remys_own_files(anna, client):
    assert client.get("/api/").status_code == 302
    client.force_login(anna)
    response = client.get("/api/")
    assert '"url": "/api/v1/openapi.json"' in response.text
    assert (
        response["Content-Security-Policy"].replace("img-src 'self' data:", "img-src 'self'") == CONTENT_SECURITY_POLICY
    )
    addresses = re.findall(r'(?:src|href)="([^"]+)"', response.text)
    assert "/static/ninja/swagger-ui-bundle.js" in addresses
    for address in addresses:
        assert finders.find(address.removeprefix("/static/"))
