import imaplib
import socket

import pytest

from memory.check.matching import ReaderUnavailable
from memory.reading.reader import Reader
from remy.models import Connection, Position
from remy.sources.connectors import imap
from remy.sources.connectors.imap import session
from remy.sources.connectors.setup import try_out
from remy.sources.files import limits
from tests.remy.compliance.conftest import Officer
from tests.remy.connectors import dovecot
from tests.remy.connectors.dovecot import PASSWORD
from tests.support import ANNA, CLIENTS, MARKUS, source

pytestmark = pytest.mark.slow
SAILING = "I love sailing on the lake."


@pytest.fixture(scope="module")
def server():
    with dovecot.running() as server:
        yield server


@pytest.fixture
def box(server):
    yield (box := dovecot.Mailbox(server))
    box.imap.shutdown()


@pytest.fixture
def connected(bank, box):
    return bank.connect("imap", box.url, PASSWORD)


def subjects(bank, client="C-1"):
    return sorted(fact.text for fact in bank.facts(client, field="interaction-log"))


def spy(monkeypatch, fail_at=()):
    """The commands that Remy sends. The line drops at the given fetches."""
    sent, original = [], imaplib.IMAP4._command

    def command(self, name, *args):
        sent.append(" ".join([name, *map(str, args[:1])]) if name == "UID" else name)
        if sent[-1] == "UID FETCH" and sent.count("UID FETCH") in fail_at:
            self.sock.shutdown(socket.SHUT_RDWR)
        return original(self, name, *args)

    monkeypatch.setattr(imaplib.IMAP4, "_command", command)
    return sent


def test_a_paused_mailbox_is_reported_and_read_afterwards(bank, box, connected):
    box.deliver(bank.mail(SAILING, subject="Note"), "INBOX")
    Connection.objects.update(paused=True)
    mail = source(bank.refresh(), "mail")
    assert (mail["status"], "is paused" in mail["detail"], subjects(bank)) == ("unavailable", True, [])
    Connection.objects.update(paused=False)
    assert (bank.refresh().state, subjects(bank)) == ("complete", ["Note"])


def test_all_folders_are_read_but_drafts_and_bins_and_nothing_is_changed(bank, box, connected, monkeypatch):
    folders = ["INBOX", 'Kunden.M&APw-ller \\"alt\\"', "Unfertig", "Papierkorb", "Papierkorb.Alt", "Entw&APw-rfe"]
    for n, folder in enumerate(folders):
        box.deliver(bank.mail(SAILING, subject=f"Note {n}"), folder)
    box.deliver(bank.mail("Thank you.", subject="Sent", sender=ANNA, to=MARKUS), "Gesendete Elemente")
    sent = spy(monkeypatch)
    assert (bank.refresh().items_read, subjects(bank)) == (3, ["Note 0", "Note 1", "Sent"])
    assert set(sent) <= {"CAPABILITY", "AUTHENTICATE", "LIST", "NAMESPACE", "EXAMINE", "UID SEARCH", "UID FETCH"}
    assert b"Seen" not in box.flags()
    assert "kunden" not in str(list(Position.objects.values())).lower()


def test_no_view_or_shared_folder_brings_mail_that_is_skipped_deleted_or_a_colleagues(bank, box):
    bank.connect("imap", f"{box.url}?skip=Family", PASSWORD)
    for folder in ("INBOX", "Family", "Papierkorb", "Desk.Otto", "Old"):
        box.deliver(bank.mail("Thank you.", subject=f"In {folder}"), folder)
    box.imap.select("Old")
    box.imap.store("1", "+FLAGS", "\\Deleted")
    assert int(box.imap.select("Ansicht.Alles", readonly=True)[1][0]) >= 4
    assert bank.refresh().state == "complete"
    assert subjects(bank) == ["In INBOX"]


def test_a_later_run_fetches_only_what_is_new(bank, box, connected, monkeypatch):
    box.deliver(bank.mail(SAILING))
    bank.refresh()
    before, sent = bank.files(), spy(monkeypatch)
    assert (bank.refresh().items_read, bank.files(), sent.count("UID FETCH")) == (0, before, 0)
    box.deliver(bank.mail("Thank you."))
    assert (bank.refresh().items_read, sent.count("UID FETCH")) == (1, 1)


def test_a_mail_that_is_moved_renumbered_or_also_a_file_is_one_source(bank, box, connected):
    content = (path := bank.mail(SAILING)).read_bytes()
    box.deliver(path, "Clients")
    bank.refresh()
    box.imap.delete("Clients")
    for folder in ("Clients", "Archive"):
        box.deliver(bank.put("anna/copy.eml", content), folder)
    box.deliver(bank.mail("Thank you.", subject="After"), "Clients")
    bank.put("anna/copy.eml", content)
    assert bank.refresh().items_read == 1
    assert [len(card.new.sources) for card in bank.cards()] == [1]


@pytest.mark.parametrize(("drops", "state"), [([3], "complete"), ([3, 4, 5], "partial")])
def test_an_outage_in_mid_run_loses_nothing_and_repeats_nothing(bank, box, connected, monkeypatch, drops, state):
    monkeypatch.setattr(imap, "PAGE", 2)
    for n in range(5):
        box.deliver(bank.mail(SAILING if n in (0, 4) else "Thank you.", subject=f"Note {n}", on=f"2026-03-0{n + 1}"))
    sent = spy(monkeypatch, drops)
    first, second = bank.refresh(), bank.refresh()
    assert (first.state, second.state, sent.count("UID FETCH")) == (state, "complete", 5 + len(drops))
    assert (len(subjects(bank)), [len(card.new.sources) for card in bank.cards()]) == (5, [2])


def test_the_cursor_waits_for_a_mail_that_could_not_be_stored(bank, box, connected, monkeypatch):
    box.deliver(bank.mail(SAILING))

    def down(*args):
        raise ReaderUnavailable("the model is away")

    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read", down)
        assert bank.refresh().state == "partial"
    assert (bank.refresh().items_read, len(bank.cards())) == (1, 1)


def test_a_new_clients_recent_mail_is_found(bank, box, connected):
    box.deliver(bank.mail(SAILING, sender="Lea Roth <lea@roth.example>"))
    bank.refresh()
    bank.export(
        "clients", [*CLIENTS, {"client_id": "C-3", "name": "Lea Roth", "advisor": "anna", "email": "lea@roth.example"}]
    )
    bank.refresh()
    assert [card.client.id for card in bank.cards()] == ["C-3"]


def test_a_mail_past_the_limit_is_named_and_stops_no_other(bank, box, connected, monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", limits.Limit(2000, "larger than 25 MB"))
    box.deliver(bank.mail("word " * 1000))
    box.deliver(bank.mail(SAILING))
    run = bank.refresh()
    assert (run.items_read, "larger than" in run.problems[0], bank.refresh().state) == (1, True, "complete")


def test_the_certificate_is_checked(bank, box, server, monkeypatch):
    direct = bank.connect("imap", f"imaps://{box.user}@127.0.0.1:{server.tls_port}", PASSWORD)
    upgraded = bank.connect("imap", box.url, PASSWORD)
    monkeypatch.setattr(session, "is_loopback", lambda host: False)
    assert ["certificate" in try_out(one)[1] for one in (direct, upgraded)] == [True, True]
    monkeypatch.setenv("SSL_CERT_FILE", str(server.folder / "cert.pem"))
    assert [try_out(one)[0] for one in (direct, upgraded)] == [True, True]


def test_a_silent_server_is_given_up(bank, settings):
    settings.REMY_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", 0)) as silent:
        bank.connect("imap", f"imap://anna@127.0.0.1:{silent.getsockname()[1]}", PASSWORD)
        status = source(bank.refresh(), "mail")
    assert (status["status"], "did not answer in time" in status["detail"]) == ("unavailable", True)


def test_the_admin_adds_and_tests_a_source_and_cannot_send_another_secret(bank, box, monkeypatch):
    ada, values = Officer("ada", "admin"), {"kind": "imap", "url": box.url, "advisor": bank.advisor.pk}
    mistakes = [
        {"secret_env": "REMY_SECRET_KEY"},
        {"secret_env": PASSWORD},
        {"url": "imap://anna:gehéim@127.0.0.1"},
        {"url": "imap://127.0.0.1"},
        {"advisor": ""},
    ]
    for mistake in mistakes:
        page = ada.post("remy/connection/add/", **values | {"secret_env": "REMY_SOURCE_ANNA"} | mistake).text
        assert ("errorlist" in page, "gehéim" in page, Connection.objects.exists()) == (True, False, False)
    ada.post("remy/connection/add/", **values, secret_env="REMY_SOURCE_ANNA")
    key = Connection.objects.get().pk
    assert "REMY_SOURCE_ANNA is not set" in ada.post("remy/connection/", test=key).text
    monkeypatch.setenv("REMY_SOURCE_ANNA", PASSWORD)
    assert "would read 2 folders" in ada.post("remy/connection/", test=key).text
    ada.post("remy/connection/", remove=key)
    assert not Connection.objects.exists()


def test_from_the_command_line_and_the_secret_is_kept_nowhere(remy, box):
    remy.add_anna()
    remy.export_clients()
    box.deliver(remy.mail(SAILING))
    remy("connect", "imap", box.url, "--user", "anna", "--secret-env", "MAIL_PASSWORD")
    remy.env["MAIL_PASSWORD"] = "wrong 7c1e"
    said = remy("sources", "--test", status=1)
    assert "refused the user name or password" in said
    remy.env["MAIL_PASSWORD"] = PASSWORD
    assert remy.as_anna("refresh")["items_read"] == 1
    assert not any(secret in said + remy.written() for secret in (PASSWORD, "wrong 7c1e"))
