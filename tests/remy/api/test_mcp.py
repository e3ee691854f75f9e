import asyncio
import sys

import pytest
from django.core.management import CommandError, call_command
from mcp import Client, StdioServerParameters

from remy.api import mcp_server, rest
from tests.remy.api.conftest import STEP
from tests.support import ROOT

SETUP = """
from remy.ops.migrate_at_start import prepare
prepare()
from remy.api.tokens import issue
from remy.accounts.users import add_user
from memory.text.values import When
from tests.support import make_fact
anna, otto = (add_user(name, name=name, email="", role="advisor") for name in ("anna", "otto"))
bank = Bank(settings.REMY_HOME, anna)
bank.sync(tax_residence="Switzerland")
bank.accept(
    make_fact("held-away-assets", "Vineyard", amount="CHF 600,000"),
    make_fact("held-away-assets", "Boat", amount="CHF 80,000"),
    make_fact("promises", "Sign the pledge", due=When(2090, 5, 4), cells={"owner": "Markus Frei", "state": "open"}),
)
service.sync_client(service.CoreRecord("C-9", "Ida Roth", otto, {}), judge=PlainJudge())
Path(sys.argv[1]).write_text(issue(anna, "Assistant")[1])
"""


def test_an_assistant_has_the_operations_of_the_api():
    assert {*mcp_server.READS, *mcp_server.WRITES} == {operation for _, _, operation in rest.ROUTES}


@pytest.mark.slow
def test_the_official_client_reads_and_proposes_until_the_token_is_revoked(remy, tmp_path):
    assert remy.script(SETUP, tmp_path / "token").wait() == 0
    env = remy.env | {"REMY_TOKEN": (tmp_path / "token").read_text()}
    server = StdioServerParameters(command=sys.executable, args=[str(ROOT / "manage.py"), "mcp"], env=env)

    async def converse(client):
        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            return result.content[0].text if result.is_error else result.structured_content

        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == {"propose_fact", "prepare_brief"}
        assert [entry["id"] for entry in (await call("list_clients"))["items"]] == ["C-1"]
        assert "Switzerland" in (await call("get_page", client_id="C-1", page_id="tax"))["markdown"]
        assert (await call("search", query={"text": "Roth"}))["clients"] == []
        assert "no client C-9" in await call("propose_fact", client_id="C-9", candidate=STEP)
        assert "due: Write" in await call("propose_fact", client_id="C-1", candidate=STEP | {"due": "soon"})

        # Through the API, the allowlist would save this one, and the second source would back it.
        first = await call("propose_fact", client_id="C-1", candidate=STEP)
        again = await call("propose_fact", client_id="C-1", candidate=STEP | {"source_ref": "another chat"})
        [card] = (await call("list_cards"))["items"]
        assert first["outcome"] == "ask advisor"
        assert again["outcome"] == "not stored"
        assert first["card"] == again["card"] == card["id"]
        assert [source["kind"] for source in card["new"]["sources"]] == ["assistant-proposal"]

        assert (await call("list_tasks", owed_by="advisor"))["items"] == []  # the proposal waits on its card
        [task] = (await call("list_tasks", client_id="C-1", due_by="2090-05-04"))["items"]
        assert task["text"] == "Sign the pledge"
        assert task["owed_by"] == "client"
        assert (await call("list_tasks", due_by="2090-05-03"))["items"] == []

        large = {"filters": [{"fields": ["held-away-assets"], "min_amount": 500_000}], "total": True}
        assert "CHF 600,000" in (await call("run_query", query=large))["sentence"]
        assert "no client C-9" in await call("run_query", query=large | {"clients": ["C-9"]})
        answer = await call("ask_question", question={"text": "Does he own a vineyard?", "client_id": "C-1"})
        assert [row["text"] for row in answer["rows"]] == ["Vineyard"]
        assert (await call("run_query", query=answer["query"]))["rows"] == answer["rows"]

        assert ("mcp page tax",) in remy.database.sql("select what from memory_read")
        remy.database.sql("update api_token set revoked_at = created_at")
        assert "revoked" in await call("list_clients")

    async def connect():
        async with Client(server) as client:
            await converse(client)

    asyncio.run(connect())
    assert env["REMY_TOKEN"].lower() not in remy.written()


def test_the_server_says_why_it_does_not_start(db, monkeypatch):
    for secret, reason in (("", "Set REMY_TOKEN"), ("remy_wrong", "unknown")):
        monkeypatch.setenv("REMY_TOKEN", secret)
        with pytest.raises(CommandError, match=reason):
            call_command("mcp")
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(CommandError, match="is an extra"):
        call_command("mcp")
