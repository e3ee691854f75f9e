import imaplib
import logging
import re
import socket
from contextlib import closing

import pytest

from memory.check.judge import ReaderUnavailable
from memory.reading.reader import Reader
from remy.models import Connection, Position
from remy.sources.connectors.add_and_test import try_out
from remy.sources.connectors.imap import session
from remy.sources.files.file import Limit
from remy.sources.run_report import Outage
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
    box = dovecot.Mailbox(server)
    yield box
    box.imap.shutdown()


@pytest.fixture
def connected(bank, box):
    return bank.connect("imap", box.url, PASSWORD)


def subjects(bank, client="C-1"):
    return sorted(fact.text for fact in bank.facts(client, field="interaction-log"))


def spy(monkeypatch, fail_at=()):
    """Return a list that gains each command that goes over the wire. The line drops at the given fetches."""
    sent = []
    real_send = imaplib.IMAP4.send

    def send(self, data):
        command = re.match(re.escape(self.tagpre) + rb"\d+ ((?:UID )?[A-Z]+)", data)
        if command:
            sent.append(command[1].decode())
            if sent[-1] == "UID FETCH" and sent.count("UID FETCH") in fail_at:
                self.sock.shutdown(socket.SHUT_RDWR)
        return real_send(self, data)

    monkeypatch.setattr(imaplib.IMAP4, "send", send)
    return sent


def test_a_paused_mailbox_is_reported_and_read_afterwards(bank, box, connected):
    box.deliver(bank.mail(SAILING, subject="Note"), "INBOX")
    Connection.objects.update(paused=True)
    mail = source(bank.refresh(), "mail")
    assert mail["status"] == "unavailable"
    assert "is paused" in mail["detail"]
    assert subjects(bank) == []
    Connection.objects.update(paused=False)
    assert bank.refresh().state == "complete"
    assert subjects(bank) == ["Note"]


def test_all_folders_are_read_but_drafts_and_bins_and_nothing_is_changed(bank, box, connected, monkeypatch):
    folders = ["INBOX", 'Kunden.M&APw-ller \\"alt\\"', "Unfertig", "Papierkorb", "Papierkorb.Alt", "Entw&APw-rfe"]
    for n, folder in enumerate(folders):
        box.deliver(bank.mail(SAILING, subject=f"Note {n}"), folder)
    box.deliver(bank.mail("Thank you.", subject="Sent", sender=ANNA, to=MARKUS), "Gesendete Elemente")
    sent = spy(monkeypatch)
    assert bank.refresh().items_read == 3
    assert subjects(bank) == ["Note 0", "Note 1", "Sent"]
    assert set(sent) <= {"CAPABILITY", "AUTHENTICATE", "LIST", "NAMESPACE", "EXAMINE", "UID SEARCH", "UID FETCH"}
    assert "UID SEARCH" in sent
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


def test_a_debug_log_holds_no_mail_folder_or_password(bank, box, connected, caplog):
    box.deliver(bank.mail(SAILING), "Kunden")
    caplog.set_level(logging.DEBUG)
    assert bank.refresh().items_read == 1
    for private in (SAILING, "Kunden", PASSWORD):
        assert private not in caplog.text


def test_a_later_run_fetches_only_what_is_new(bank, box, connected, monkeypatch):
    box.deliver(bank.mail(SAILING))
    bank.refresh()
    before = bank.files()
    sent = spy(monkeypatch)
    assert bank.refresh().items_read == 0
    assert bank.files() == before
    assert sent.count("UID FETCH") == 0
    box.deliver(bank.mail("Thank you."))
    assert bank.refresh().items_read == 1
    assert sent.count("UID FETCH") == 1


def test_a_mail_that_is_moved_renumbered_or_also_a_file_is_one_source(bank, box, connected):
    path = bank.mail(SAILING)
    content = path.read_bytes()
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
    monkeypatch.setattr("remy.sources.connectors.imap.mailbox.BATCH_SIZE", 2)
    for n in range(5):
        box.deliver(bank.mail(SAILING if n in (0, 4) else "Thank you.", subject=f"Note {n}", on=f"2026-03-0{n + 1}"))
    sent = spy(monkeypatch, drops)
    first = bank.refresh()
    second = bank.refresh()
    assert first.state == state
    assert second.state == "complete"
    assert sent.count("UID FETCH") == 5 + len(drops)
    assert len(subjects(bank)) == 5
    assert [len(card.new.sources) for card in bank.cards()] == [2]


@pytest.mark.parametrize("fetch_failure", ["no-after", "disconnect-immediately"])
def test_a_mail_that_the_server_cannot_read_stops_no_other_and_is_asked_for_again(bank, fetch_failure):
    with dovecot.running(fetch_failure) as server:
        box = dovecot.Mailbox(server)
        bank.connect("imap", box.url, PASSWORD)
        for subject in ("Before", "Damaged", "Later"):
            box.deliver(bank.mail("Thank you.", subject=subject))
        box.deliver(bank.mail("Thank you.", subject="Filed"), "Kunden")
        box.imap.logout()
        [damaged] = box.files_with("Damaged")
        damaged.chmod(0)
        for _ in range(2):
            assert "refuses 1 of a folder's mails" in source(bank.refresh(), "mail")["detail"]
            assert subjects(bank) == ["Before", "Filed", "Later"]
        [damaged] = box.files_with("Damaged")
        damaged.chmod(0o600)
        assert bank.refresh().state == "complete"
        assert subjects(bank) == ["Before", "Damaged", "Filed", "Later"]


def test_many_refused_mails_end_the_folders_turn_and_each_run_gets_further(bank, box, connected, monkeypatch):
    monkeypatch.setattr("remy.sources.connectors.imap.mailbox.MOST_REFUSED", 2)
    for subject in ("Damaged", "Damaged", "Damaged", "Whole"):
        box.deliver(bank.mail("Thank you.", subject=subject))
    for path in box.files_with("Damaged"):
        path.chmod(0)
    assert "refuses many mails" in source(bank.refresh(), "mail")["detail"]
    assert subjects(bank) == []
    assert "refuses 3 of" in source(bank.refresh(), "mail")["detail"]
    assert subjects(bank) == ["Whole"]


def test_the_cursor_waits_for_a_mail_that_could_not_be_stored(bank, box, connected, monkeypatch):
    box.deliver(bank.mail(SAILING))

    def down(*args):
        raise ReaderUnavailable("the model is away")

    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read", down)
        assert bank.refresh().state == "partial"
    assert bank.refresh().items_read == 1
    assert len(bank.cards()) == 1


def test_a_new_clients_recent_mail_is_found(bank, box, connected):
    box.deliver(bank.mail(SAILING, sender="Lea Roth <lea@roth.example>"))
    bank.refresh()
    bank.export(
        "clients", [*CLIENTS, {"client_id": "C-3", "name": "Lea Roth", "advisor": "anna", "email": "lea@roth.example"}]
    )
    bank.refresh()
    assert [card.client.id for card in bank.cards()] == ["C-3"]


def test_a_mail_past_the_limit_is_named_and_stops_no_other(bank, box, connected, monkeypatch):
    monkeypatch.setattr("remy.sources.connectors.imap.mailbox.FILE_SIZE", Limit(2000, "larger than 25 MB"))
    box.deliver(bank.mail("word " * 1000))
    box.deliver(bank.mail(SAILING))
    run = bank.refresh()
    assert run.items_read == 1
    assert "larger than" in run.problems[0]
    assert bank.refresh().state == "complete"


def test_the_certificate_is_checked(bank, box, server, monkeypatch):
    direct = bank.connect("imap", f"imaps://{box.user}@127.0.0.1:{server.tls_port}", PASSWORD)
    upgraded = bank.connect("imap", box.url, PASSWORD)
    monkeypatch.setattr(session, "is_loopback", lambda host: False)
    for connection in (direct, upgraded):
        _, words = try_out(connection)
        assert "certificate" in words
    monkeypatch.setenv("SSL_CERT_FILE", str(server.folder / "cert.pem"))
    for connection in (direct, upgraded):
        works, _ = try_out(connection)
        assert works


def test_no_command_uses_a_connection_whose_sign_in_has_failed(bank, box):
    connection = bank.connect("imap", box.url, "wrong")
    with closing(connection.open()) as mailbox:
        for _ in range(2):
            with pytest.raises(Outage, match="refused the user name or password"):
                mailbox.test("")


def test_a_silent_server_is_given_up(bank, settings):
    settings.REMY_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", 0)) as silent:
        bank.connect("imap", f"imap://anna@127.0.0.1:{silent.getsockname()[1]}", PASSWORD)
        status = source(bank.refresh(), "mail")
    assert status["status"] == "unavailable"
    assert "did not answer in time" in status["detail"]


def test_the_admin_adds_and_tests_a_source_and_cannot_send_another_secret(bank, box, monkeypatch):
    ada = Officer("ada", "admin")
    values = {"kind": "imap", "url": box.url, "advisor": bank.advisor.pk}
    mistakes = [
        {"secret_env": "REMY_SECRET_KEY"},
        {"secret_env": PASSWORD},
        {"url": "imap://anna:gehéim@127.0.0.1"},
        {"url": "imap://127.0.0.1"},
        {"advisor": ""},
    ]
    for mistake in mistakes:
        page = ada.post("remy/connection/add/", **values | {"secret_env": "REMY_SOURCE_ANNA"} | mistake).text
        assert "errorlist" in page
        assert "gehéim" not in page
        assert not Connection.objects.exists()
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
    output = remy("sources", "--test", status=1)
    assert "refused the user name or password" in output
    remy.env["MAIL_PASSWORD"] = PASSWORD
    assert remy.as_anna("refresh")["items_read"] == 1
    assert not any(secret in output + remy.written() for secret in (PASSWORD, "wrong 7c1e"))
