"""Signing in, the address, and what every part shares."""

import logging
import time
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core import serializers
from django.core.exceptions import ValidationError

from remy.sources import retries
from remy.sources.connectors.add_and_test import try_out
from tests.fakes import HANG_UP
from tests.remy.connectors.fake_graph import SECRET, TOKEN, error
from tests.remy.connectors.fake_tenant import ago
from tests.remy.connectors.graph_support import SAILING, connect, graph_fixture  # noqa: F401
from tests.support import source


@pytest.fixture
def mails(bank, graph):
    connect(bank, graph, "mail")
    return [graph.deliver(bank.mail("Thank you.", subject=f"Note {n}")) for n in range(3)]


def test_a_token_that_expires_in_mid_round_is_renewed(bank, graph, mails):
    graph.fail("$value", lambda: graph.tokens.append("another"), after=1)
    run = bank.refresh()
    assert run.state == "complete"
    assert run.items_read == 3
    assert len(graph.asked("/token")) == 2


def test_throttling_is_waited_out(bank, graph, mails, monkeypatch):
    waits = []
    monkeypatch.setattr(retries, "time", SimpleNamespace(sleep=waits.append))
    graph.fail("$value", error(429, "TooManyRequests", headers={"Retry-After": "2.128"}), after=1, times=2)
    assert bank.refresh().items_read == 3
    assert waits == [2.128, 2.128]


@pytest.mark.parametrize(("status", "tries"), [(401, 2), (429, retries.ATTEMPTS)])
def test_retries_are_bounded(bank, graph, mails, status, tries):
    graph.fail("$value", error(status, "No"), times=50)
    assert f"answered {status}" in source(bank.refresh(), "mail")["detail"]
    assert len(graph.asked("$value")) == tries


def test_after_a_long_throttling_no_other_folder_or_part_is_asked(bank, graph):
    connect(bank, graph, "mail,calendar,chats")
    graph.deliver(bank.mail("Thank you."), "sentitems")
    graph.fail("/delta", error(429, "TooManyRequests", headers={"Retry-After": "600"}))
    run = bank.refresh()
    assert graph.asked("/delta") == graph.requests[-1:]
    assert "asks Remy to wait" in source(run, "calendar")["detail"]
    assert bank.refresh().items_read == 1


@pytest.mark.parametrize("ending", ["/token", "/delta", "$value"])
@pytest.mark.parametrize("drop", [HANG_UP, (200, b"half", {"Content-Length": 999})], ids=["at once", "in the body"])
def test_a_dropped_connection_is_made_again(bank, graph, ending, drop):
    connect(bank, graph, "mail")
    graph.deliver(bank.mail("Thank you."))
    graph.fail(ending, drop, times=2)
    run = bank.refresh()
    assert run.state == "complete"
    assert run.items_read == 1


def test_a_silent_service_is_given_up(bank, graph, mails, settings):
    settings.REMY_TIMEOUT = 0.3
    graph.fail("$value", lambda: time.sleep(0.6))
    assert "did not answer within 0.3 seconds" in source(bank.refresh(), "mail")["detail"]
    settings.REMY_TIMEOUT = 30
    assert bank.refresh().items_read == 3


def test_a_link_to_another_host_is_not_followed(bank, graph, mails):
    graph.fail("/delta", (200, {"value": [], "@odata.nextLink": f"{graph.downloads.url}/v1.0/next"}))
    assert "another host" in source(bank.refresh(), "mail")["detail"]
    assert bank.refresh().items_read == 3
    assert graph.downloads.requests == []


def test_one_connection_serves_every_advisor_and_a_refused_mailbox_stops_no_other(bank, graph, otto):
    lea = {"client_id": "C-3", "name": "Lea Roth", "advisor": "otto"}
    bank.export("clients", [{"client_id": "C-1", "name": "Markus Frei", "advisor": "anna"}, lea])
    bank.connect("graph", graph.address(), SECRET, shared=True)
    graph.deliver(bank.mail(SAILING))
    graph.users.append({"id": "otto", "mail": "otto@bank.example", "userPrincipalName": "otto@bank.example"})
    refused = source(bank.refresh(otto), "mail")
    assert refused["status"] == "unavailable"
    assert "403" in refused["detail"]
    assert "Words of the service" not in refused["detail"]
    run = bank.refresh()
    assert run.state == "complete"
    assert run.items_read == 1


def test_secret_and_token_are_kept_nowhere_and_the_card_opens_the_mail(bank, graph, client, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    connect(bank, graph, "mail,files", drive="own")
    mail = graph.deliver(bank.mail(SAILING))
    graph.store("Markus Frei.txt", text="A note.")
    assert bank.refresh().items_read == 2
    monkeypatch.setenv("REMY_SOURCE_GRAPH", f"{SECRET}-old")
    assert "check the tenant, the client id and the secret" in source(bank.refresh(), "mail")["detail"]
    client.force_login(bank.advisor)
    page = client.get("/today/").text
    assert f'href="{mail["webLink"]}"' in page
    rows = serializers.serialize("json", [row for model in apps.get_models() for row in model._base_manager.all()])
    assert "$token" in rows
    everything = f"{page} {rows} {caplog.text} {bank.written()}".lower()
    assert SECRET.lower() not in everything
    assert TOKEN not in everything


def test_trying_it_out_says_which_parts_work(bank, graph):
    connection = bank.connect("graph", graph.address(drive="/sites/wealth/drive"), SECRET)
    graph.event("Review", ago(days=1))
    graph.chat("anna", "markus")
    works, words = try_out(connection)
    assert works
    assert "Mail: 2 folders" in words
    assert "Chats: 1 chats" in words
    assert "Files: the folder is" in words
    graph.serves_transcripts = False
    graph.fail("/chats", error(403, "Forbidden"))
    works, words = try_out(connection)
    assert not works
    assert "Mail: 2 folders" in words
    assert "Chat.Read.All" in words
    assert "Teams admin centre" in words


@pytest.mark.parametrize(
    "mistake",
    [{"tenant": ""}, {"parts": "mail,post"}, {"parts": "files"}, {"drive": "/me"}, {"login": "ftp://127.0.0.1"}],
)
def test_an_address_that_cannot_work_is_refused(bank, graph, mistake):
    with pytest.raises(ValidationError):
        bank.connect("graph", graph.address(**mistake), SECRET)
    assert not graph.requests
