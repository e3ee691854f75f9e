import json

import pytest

from remy.sources.connectors.add_and_test import try_out
from tests.fakes import HANG_UP
from tests.remy.connectors.fake_graph import error
from tests.remy.connectors.fake_tenant import USER_ID, ago, stamp, vtt
from tests.remy.connectors.graph_support import SAILING, connect, graph_fixture  # noqa: F401
from tests.support import source

TALK = vtt(("Anna Berger", "Good morning."), ("Markus Frei", SAILING))


def test_a_chat_is_the_clients_by_the_address_in_its_member_list(bank, graph):
    connect(bank, graph, "chats")
    chat = graph.chat("anna", "sailor")
    graph.post(chat, None, "<systemEventMessage/>", ago(days=4))
    graph.post(chat, "anna", "Good morning.", ago(days=3))
    graph.post(chat, "sailor", SAILING, ago(days=2))
    assert bank.refresh().items_read == 2
    [card] = bank.cards()
    assert card.client.id == "C-1"
    assert card.new.basis == "client-stated"
    assert card.new.source.link == chat["webUrl"]


def test_a_later_run_reads_only_new_messages_even_a_late_one_and_an_export_adds_nothing(bank, graph):
    connect(bank, graph, "chats")
    chat = graph.chat("anna", "markus")
    first = graph.post(chat, "markus", SAILING, ago(days=3))
    graph.post(chat, "markus", "Thank you.", ago(minutes=10))
    bank.refresh()
    bank.put("anna/chat.json", json.dumps({"value": chat["messages"]}))
    graph.post(chat, "markus", "See you.", ago(minutes=20))
    assert bank.refresh().items_read == 1
    assert graph.asked("/messages")[-1].query["$filter"].split()[-1] > first["lastModifiedDateTime"]
    first["lastModifiedDateTime"] = stamp(ago())  # a reaction
    assert bank.refresh().items_read == 0
    assert [len(card.new.sources) for card in bank.cards()] == [1]


@pytest.mark.parametrize(
    ("answer", "times"), [(error(403, "Forbidden"), 1), (error(502, "BadGateway"), 4), (HANG_UP, 4), ((200, {}), 1)]
)
def test_a_failing_chat_stops_no_other_and_is_read_later(bank, graph, answer, times):
    connect(bank, graph, "chats")
    for who in ("markus", "julia"):
        graph.post(graph.chat("anna", who), who, "Thank you.", ago(days=1))
    graph.fail("/messages", answer, times=times)
    first = bank.refresh()
    assert first.state == "partial"
    assert first.items_read == 1
    second = bank.refresh()
    assert second.state == "complete"
    assert second.items_read == 1


def test_a_chat_of_another_tenant_is_noted_and_is_no_fault(bank, graph):
    connection = connect(bank, graph, "chats")
    graph.post(graph.chat("markus", "anna", tenant="a-clients-tenant"), "markus", "Hello.", ago(days=1))
    graph.post(graph.chat("anna", "julia"), "julia", "Thank you.", ago(days=1))
    run = bank.refresh()
    assert run.state == "complete"
    assert run.items_read == 1
    assert "another organisation hosts" in source(run, "teams")["detail"]
    works, _ = try_out(connection)
    assert works


def test_transcripts_need_the_object_id_and_say_so(bank, graph):
    graph.serves_users = False
    graph.transcribe(graph.event("Review", ago(days=1), isOrganizer=False), ago(days=1), TALK)
    by_name = connect(bank, graph, "transcripts", mailbox="u4711@bank.example")
    assert "grant User.ReadBasic.All" in source(bank.refresh(), "teams")["detail"]
    by_name.delete()
    connect(bank, graph, "transcripts", mailbox=USER_ID)
    assert bank.refresh().items_read == 1


def test_a_transcript_that_appears_later_is_found_once(bank, graph):
    connect(bank, graph, "transcripts")
    event = graph.event("Review", ago(hours=9))
    assert bank.refresh().items_read == 0
    graph.transcribe(event, ago(hours=9), TALK)
    assert bank.refresh().items_read == 1
    bank.put("anna/review.vtt", TALK)
    assert bank.refresh().items_read == 0
    assert len(graph.asked("/content")) == 1
    [card] = bank.cards()
    assert card.new.basis == "client-stated"
    assert card.new.source.link == event["webLink"]


def test_each_transcript_of_a_series_is_read_once_and_none_of_a_private_meeting(bank, graph):
    connect(bank, graph, "transcripts")
    starts = [ago(days=days) for days in (23, 16, 9, 2)]
    master, occurrences = graph.series("Weekly", starts)
    occurrences[1]["sensitivity"] = "private"
    for n, start in enumerate(starts):
        graph.transcribe(master, start, vtt(("Anna Berger", f"Welcome to round {n}.")))
    assert [bank.refresh().items_read for _ in range(3)] == [3, 0, 0]
    assert len(graph.asked("/content")) == 3
    assert len({fact.date for fact in bank.facts() if fact.source.kind == "transcript"}) == 3


def test_without_speakers_nothing_is_client_stated(bank, graph):
    connect(bank, graph, "transcripts")
    graph.names_speakers = False
    graph.transcribe(graph.event("Review", ago(days=1)), ago(days=1), vtt(("Anna Berger", f"Markus Frei: {SAILING}")))
    assert "names of speakers" in source(bank.refresh(), "teams")["detail"]
    on_cards = [card.new for card in bank.cards()]
    assert {fact.basis for fact in [*bank.facts(), *on_cards] if fact.source.kind == "transcript"} == {"observed"}


def test_transcripts_that_are_switched_off_are_asked_for_once_and_read_later(bank, graph):
    connect(bank, graph, "transcripts")
    graph.serves_transcripts = False
    graph.transcribe(graph.event("Review", ago(days=20)), ago(days=20), TALK)
    graph.event("Another", ago(days=1))
    assert "Teams admin centre" in source(bank.refresh(), "teams")["detail"]
    assert len(graph.asked("/transcripts")) == 1
    graph.serves_transcripts = True
    assert bank.refresh().items_read == 1


@pytest.mark.parametrize(("is_organizer", "status"), [(False, "ok"), (True, "unavailable")])
def test_a_refused_meeting_is_a_fault_only_if_it_is_the_advisors_own(bank, graph, is_organizer, status):
    connect(bank, graph, "transcripts")
    graph.event("Review", ago(days=1), isOrganizer=is_organizer)
    graph.fail("/onlineMeetings", error(403, "Forbidden"))
    assert source(bank.refresh(), "teams")["status"] == status
