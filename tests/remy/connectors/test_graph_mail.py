import pytest

from remy.sources.files.file import Limit
from tests.remy.connectors.fake_graph import GONE, error
from tests.remy.connectors.fake_tenant import ago, stamp
from tests.remy.connectors.graph_support import SAILING, connect, graph_fixture, subjects  # noqa: F401
from tests.support import ANNA, MARKUS, source


@pytest.fixture(autouse=True)
def connected(bank, graph):
    connect(bank, graph, "mail")


def test_all_folders_are_read_but_drafts_and_bins(bank, graph):
    graph.folders |= {"Clients": "inbox", "Frei": "Clients", "Old": "deleteditems"}
    for folder in graph.folders.keys() - {"sentitems"}:
        graph.deliver(bank.mail("Thank you.", subject=folder), folder)
    graph.deliver(bank.mail("Thank you.", subject="Sent", sender=ANNA, to=MARKUS), "sentitems")
    graph.deliver(bank.mail("Thank you.", subject="Unsent"), isDraft=True)
    graph.deliver(bank.mail("Thank you.", subject="Ancient"), receivedDateTime=stamp(ago(days=4000)))
    assert bank.refresh().state == "complete"
    assert subjects(bank) == ["Clients", "Frei", "Sent", "inbox"]
    assert len(graph.asked("$value")) == 4


def test_a_later_run_fetches_only_what_is_new(bank, graph):
    mail = graph.deliver(bank.mail(SAILING))
    bank.refresh()
    before = bank.files()
    graph.mark_read(mail)
    graph.move(mail, "sentitems")
    assert bank.refresh().items_read == 0
    assert bank.files() == before
    assert len(graph.asked("$value")) == 1
    graph.deliver(bank.mail("Thank you."))
    assert bank.refresh().items_read == 1
    assert len(graph.asked("$value")) == 2
    assert len(graph.asked("/delta")) == 2


def test_a_copy_or_a_file_of_a_mail_is_the_same_source(bank, graph):
    content = graph.deliver(bank.mail(SAILING))["mime"]
    bank.refresh()
    graph.deliver(bank.put("anna/copy.eml", content), "sentitems")
    bank.put("anna/copy.eml", content)
    assert bank.refresh().items_read == 0
    assert [len(card.new.sources) for card in bank.cards()] == [1]


@pytest.mark.parametrize(("outages", "status", "read_first", "read_later"), [(0, "ok", 6, 0), (1, "partial", 5, 1)])
def test_an_outage_in_mid_round_loses_nothing_and_repeats_nothing(bank, graph, outages, status, read_first, read_later):
    for n in range(5):
        graph.deliver(bank.mail(SAILING if n in (0, 4) else "Thank you.", subject=f"Note {n}", on=f"2026-03-0{n + 1}"))
    graph.deliver(bank.mail("Thank you.", subject="Elsewhere"), "sentitems")
    graph.fail("$value", error(503, "ServiceUnavailable"), after=3, times=4 * outages)
    first = bank.refresh()
    second = bank.refresh()
    assert source(first, "mail")["status"] == status
    assert second.state == "complete"
    assert first.items_read == read_first
    assert second.items_read == read_later
    assert len(subjects(bank)) == 6
    assert [len(card.new.sources) for card in bank.cards()] == [2]
    assert len(graph.asked("id-inbox/messages/delta")) == 1


def test_a_long_import_goes_in_steps(bank, graph, settings):
    settings.REMY_STEP_SECONDS = 0
    for n in range(5):
        graph.deliver(bank.mail("Thank you.", subject=f"Note {n}"))
    assert bank.refresh().items_read == 5
    assert len(graph.asked("$value")) == 5
    assert len(graph.asked("id-inbox/messages/delta")) == 1


@pytest.mark.parametrize("expiry", ["410", "SyncStateNotFound"])
def test_a_forgotten_link_means_a_full_round_and_no_second_question(bank, graph, expiry):
    graph.deliver(bank.mail(SAILING))
    bank.refresh()
    graph.deliver(bank.mail("Thank you."))
    graph.forget_links(expiry)
    run = bank.refresh()
    assert run.state == "complete"
    assert run.items_read == 1
    assert len(bank.cards()) == 1
    assert len(graph.asked("/delta")) == 4


def test_a_mail_that_is_gone_or_cannot_be_had_stops_no_other(bank, graph, monkeypatch):
    monkeypatch.setattr("remy.sources.connectors.graph.client.FILE_SIZE", Limit(2000, "larger than 25 MB"))
    gone, broken, _ = (graph.deliver(bank.mail(text)) for text in ("Hello.", "Hello.", "word " * 1000))
    graph.deliver(bank.mail(SAILING))
    graph.fail(f"{gone['id']}/$value", GONE, times=9)
    graph.fail(f"{broken['id']}/$value", error(500, "ErrorMimeContentConversionFailed"), times=9)
    run = bank.refresh()
    assert run.items_read == 1
    assert len(run.problems) == 2
    assert bank.refresh().state == "complete"


def test_a_mail_that_is_always_refused_is_named_and_asked_for_again(bank, graph, settings):
    settings.TIME_ZONE = "UTC"
    received = ago(days=3)
    broken = graph.deliver(bank.mail("Thank you.", subject="Broken"), receivedDateTime=stamp(received))
    graph.deliver(bank.mail("Thank you.", subject="Beside it"))
    graph.fail(f"{broken['id']}/$value", error(500, "ErrorInternalServerError"), times=8)
    [problem] = source(bank.refresh(), "mail")["problems"]
    assert f"500 Internal Server Error for the mail of {received:%Y-%m-%d %H:%M}." in problem
    graph.deliver(bank.mail("Thank you.", subject="Later"))
    assert source(bank.refresh(), "mail")["problems"] == [problem]
    assert subjects(bank) == ["Beside it", "Later"]
    assert bank.refresh().state == "complete"
    assert subjects(bank) == ["Beside it", "Broken", "Later"]


@pytest.mark.slow
def test_many_refused_mails_end_the_run_but_hold_up_no_other_for_good(bank, graph, monkeypatch):
    monkeypatch.setattr("remy.sources.connectors.graph.mail.MOST_REFUSED_MAILS", 1)
    for number in range(3):
        broken = graph.deliver(bank.mail("Thank you.", subject=f"Broken {number}"))
        graph.fail(f"{broken['id']}/$value", error(500, "ErrorInternalServerError"), times=99)
    graph.deliver(bank.mail("Thank you.", subject="Sound"))
    assert "further mails wait" in source(bank.refresh(), "mail")["detail"]
    assert len(graph.asked("$value")) == 4
    for _ in range(5):
        bank.refresh()
    assert subjects(bank) == ["Sound"]
