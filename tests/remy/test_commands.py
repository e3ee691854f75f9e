"""The command line and its JSON, as an outside script sees them."""

import os
import signal
from urllib.request import urlopen

import pytest

FACT_KEYS = """id client topic field text amount due status disputed said_by date basis confidence origin last_sync
confirmation sources"""


def test_a_night_and_a_morning_by_commands_alone(remy):
    remy.add_anna()
    remy.export_clients(date_of_birth="1961-04-03")
    remy.mail(
        "I am now tax resident in Portugal. We own a flat in Locarno worth CHF 900,000. I start chemotherapy soon.",
        subject="My diabetes",
    )
    run = remy.as_anna("refresh")
    assert run["items_read"] == 1
    assert {source["status"] for source in run["sources"]} == {"ok"}

    core, new = remy.as_anna("cards")
    assert core["kind"] == "core"
    assert core["stored"]["text"] == "Switzerland"
    assert core["new"]["text"] == "Portugal"
    assert core["stored"]["last_sync"]
    assert core["new"]["last_sync"] is None
    assert new["kind"] == "new"
    assert new["client"] == "C-1"
    assert new["options"] == ["add", "decline", "open", "exclude"]

    result = remy.as_anna("answer", "--with", "add", core["id"], new["id"], "nonesuch", status=1)
    assert list(result["answered"]) == [new["id"]]
    assert list(result["refused"]) == [core["id"], "nonesuch"]
    [flat] = [fact for fact in remy.as_anna("facts", "--client", "C-1") if fact["topic"] == "balance-sheet"]
    assert set(FACT_KEYS.split()) <= flat.keys()
    assert flat["amount"] == "CHF 900,000"
    assert flat["status"] == "current"
    assert flat["confidence"] == "confirmed"
    assert "chemotherapy" not in remy.written()
    assert "diabetes" not in remy.written()

    remy("verify")
    remy.path("tax").write_text("edited")
    assert "tax.md was changed by hand" in remy("verify", status=1)
    remy("verify", "--repair")


@pytest.mark.slow
def test_a_refusal_exits_with_1_and_a_wrong_call_with_2(remy):
    remy.add_anna()
    remy("adduser", "otto", "--name", "Otto Graf", "--email", "otto@bank.example")
    remy.export_clients()
    remy.put("anna/broken.eml", b"\0\1\2")
    remy.as_anna("refresh", status=1)
    assert remy("facts", "--user", "otto", "--client", "C-1", "--json", status=1) == {
        "error": "otto has no client C-1."
    }
    assert "cannot be a username" in remy("adduser", "core", "--name", "A B", "--email", "a@bank.example", status=1)
    assert "is in use" in remy("demo", status=1)
    remy("refresh", status=2)
    remy("nonesuch", status=2)


def test_the_migrations_match_the_models(remy):
    assert "No changes detected" in remy("makemigrations", "--check", "--dry-run")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_the_server_and_its_workers_stop_when_their_whole_group_is_signalled(remy, stop):
    with urlopen(remy.serve()) as response:
        assert b"Sign in" in response.read()
    os.killpg(remy.server.pid, stop)
    remy.server.communicate(timeout=120)  # it returns once no process holds the pipes
    assert remy.server.returncode is not None


@pytest.mark.slow
def test_a_day_on_the_command_line(remy):
    remy.add_anna()
    remy("adduser", "otto", "--name", "Otto Graf", "--email", "otto@bank.example", "--role", "advisor")
    remy.export_clients()
    remy.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": "2020-01-31"}])
    remy.as_anna("refresh")

    reply = remy("tell", "--user", "anna", "--client", "C-1", "He owns the yacht Zephyr. He has diabetes.")
    assert "Nothing is saved yet" in reply
    assert "was not stored" in reply
    assert "diabetes" not in remy.written()
    [card] = remy.as_anna("cards")
    remy.as_anna("answer", "--with", "decline", card["id"])
    remy.as_anna("undo", card["id"])
    remy.as_anna("answer", "--with", "add", card["id"])
    [fact] = remy.as_anna("tell", "Who owns a yacht?")["facts"]
    brief = remy.as_anna("brief", "--client", "C-1")
    assert remy("brief", "--user", "anna", "--client", "C-1", "--id", brief["id"]).strip() == brief["markdown"]
    assert "Zephyr" in brief["markdown"]
    assert remy.as_anna("letter", "--client", "C-1")["checked"] is True

    remy("forget", "--user", "otto", "--reason", "Not mine", fact["id"], status=1)
    remy.as_anna("forget", "--reason", "Asked to", fact["id"])
    assert remy.as_anna("search", "zephyr")["facts"] == []
    remy.as_anna("cover", "--deputy", "otto", "--from", "2020-01-01", "--until", "2020-01-02", status=1)
    remy.as_anna("handover", "--client", "C-1", "--to", "otto")
    remy.as_anna("brief", "--client", "C-1", status=1)
    remy("verify")
