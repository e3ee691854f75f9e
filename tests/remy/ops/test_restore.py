import json
import shutil
import tarfile

import pytest

from tests.support import Process

pytestmark = [pytest.mark.slow, pytest.mark.slow]
HISTORY = """
from django.contrib.auth.models import User
from remy.jobs.default_schedules import create_missing_schedules
from remy.models import Schedule
from remy.accounts.users import add_user
from remy.ops.settings_copy import file_away
anna = User.objects.get()
anna.set_password("correct horse"); anna.save()
for name, role in (("colin", "compliance"), ("sina", "security")):
    add_user(name, name=f"{name} Kern", email=f"{name}@bank.example", role=role)
bank = Bank(settings.REMY_HOME, anna)
bank.export_clients(managed_assets="CHF 5,000,000")
bank.override("conflict-policy.md", "Review after days: 14", "Review after days: 21")
for card in bank.night("I plan to retire in 2030. I am passionate about falconry and fly my hawk every weekend."):
    bank.answer("add", card)
bank.answer("decline", *bank.night("I collect old wristwatches.", on="2026-03-03"))
bank.answer("add", *bank.night("My good friend Markus Frei is a lawyer.", sender="Julia Senn <julia@senn.example>"))
bank.night("I now plan to retire in 2032.", on="2026-03-09")
bank.night("Markus rang. He wants to buy a flat in Locarno for CHF 900,000.", sender="desk@bank.example")
bank.say("He plays the cello every evening.")
create_missing_schedules()
Schedule.objects.filter(job="drift").update(paused=True)
file_away()
"""
REMOVE = """
from django.contrib.auth.models import User
colin, sina = User.objects.get(username="colin"), User.objects.get(username="sina")
if sys.argv[1] == "erasure":
    service.erase(sina, service.request_erasure(colin, "C-1", names=[], reference="DSR-7").id)
else:
    [fact] = facts_of(Client.objects.get(pk="C-1"), words__contains="falconry")
    service.purge(colin, "C-1", [fact.id], reference="Case 2")
"""
TABLES = {
    "memory_factrow": "client_id, fact_id, since, until, data",
    "memory_entry": "client_id, revision, at, hash, journal, log, log_end",
    "memory_pagerow": "client_id, name, version, body",
    "memory_answerrow": "question_id, verdict",
    "policies_policyversion": "name, number, label, at",
    "remy_schedule": "job, paused",
    "auth_user": "id, username, email",
}


@pytest.fixture(scope="module")
def lived_in(tmp_path_factory):
    remy = Process(tmp_path_factory.mktemp("lived-in") / "home")
    remy.add_anna()
    assert remy.script(HISTORY).wait() == 0
    remy("backup", remy.home.parent / "backup.tar.gz")
    remy.state = state_of(remy)
    remy.backup = remy.home.parent / "backup.tar.gz"
    assert "falconry" in remy.written()
    assert sorted(card["kind"] for card in remy.state["cards"]) == ["attribution", "conflict", "new"]
    return remy


@pytest.fixture
def live(remy, lived_in):
    shutil.copytree(lived_in.home, remy.home)
    remy.database.take_from(lived_in.database)
    return remy


def rows(remy, table, columns="count(*)"):
    return sorted(remy.database.sql(f"select {columns} from {table}"), key=str)


def state_of(remy):
    printed = {command: remy.as_anna(command) for command in ("facts", "cards")}
    return printed | {table: rows(remy, table, columns) for table, columns in TABLES.items()}


def test_the_knowledge_base_alone_brings_everything_back_and_nothing_is_asked_twice(live, lived_in):
    before = live.files()
    live.database.lose()
    assert "remy restore" in live("refresh", "--user", "anna", status=1)
    live("restore")
    assert state_of(live) == lived_in.state
    assert live.files() == before
    live.mail("I collect old wristwatches.", on="2026-04-01")
    live.as_anna("refresh")
    assert live.as_anna("cards") == lived_in.state["cards"]
    assert "pbkdf2" not in str(rows(live, "auth_user", "password"))
    assert live("verify", "--json")["ok"] is True


def test_a_backup_fills_an_empty_home_with_passwords_chat_and_read_log_too(remy, lived_in):
    remy("restore", lived_in.backup)
    assert all(rows(remy, table) != [(0,)] for table in ("cards_message", "memory_read"))
    assert state_of(remy) == lived_in.state
    assert "pbkdf2" in str(rows(remy, "auth_user", "password"))
    remy("verify")


@pytest.mark.parametrize(
    ("removal", "way"),
    [("erasure", "backup"), ("erasure", "old folders"), ("erasure", "old home"), ("purge", "backup")],
)
def test_what_was_removed_stays_removed(live, lived_in, removal, way):
    assert live.script(REMOVE, removal).wait() == 0
    if way == "backup":
        live("restore", lived_in.backup)
    elif way == "old folders":
        shutil.copytree(lived_in.home / "kb", live.home / "kb", dirs_exist_ok=True)
        live("restore")
    else:
        shutil.copytree(lived_in.home / "kb", live.home / "kb", dirs_exist_ok=True)
        live.database.take_from(lived_in.database)
    live("refresh", "--user", "anna")
    live("verify")
    assert "falconry" not in live.written()
    if removal == "erasure":
        assert "markus" not in live.written()


def test_a_rollback_keeps_what_it_undoes_and_reads_newer_mail_again(live, lived_in):
    live.mail("I sing in a chamber choir.", on="2026-04-01")
    live.as_anna("refresh")
    assert live("restore", lived_in.backup, "--json")["rebuilt"] == 1
    assert live.as_anna("facts") == lived_in.state["facts"]
    assert ["choir" in path.read_text() for path in (live.home / "set-aside").glob("*/*")] == [True]
    live.as_anna("refresh")
    assert "choir" in json.dumps(live.as_anna("cards"))
    live("verify")


def test_a_doctored_journal_is_named_and_left_as_it_is(live):
    journal = live.path("index").with_name(".journal.jsonl")
    doctored = journal.read_text().replace("2030", "2029")
    journal.write_text(doctored)
    live.database.lose()
    assert "C-1 was not restored: the journal's chain breaks" in live("restore", status=1)
    assert "remy restore" in live("refresh", "--user", "anna", status=1)
    assert {fact["client"] for fact in live.as_anna("facts")} == {"C-2"}
    assert journal.read_text() == doctored


def test_a_damaged_backup_changes_nothing(live, lived_in, tmp_path):
    cut = tmp_path / "cut.tar.gz"
    cut.write_bytes(lived_in.backup.read_bytes()[:-300])
    before = live.files()
    assert "Nothing was changed" in live("restore", cut, status=1)
    assert "exists already" in live("backup", cut, status=1)
    assert live.files() == before


WRITER = """
from django.contrib.auth.models import User
bank = Bank(settings.REMY_HOME, User.objects.get(username="anna"))
for n in itertools.count():
    bank.record(make_fact("next-steps", f"step {n}"))
    (settings.REMY_HOME / "started").touch()
"""


def test_a_backup_that_is_taken_during_writes_is_whole(live, tmp_path):
    writer = live.script(WRITER)
    copy = Process(tmp_path / "copy")
    try:
        while not (live.home / "started").exists():
            assert writer.poll() is None
        live("backup", tmp_path / "busy.tar.gz")
        assert writer.poll() is None
    finally:
        writer.kill()
    copy("restore", tmp_path / "busy.tar.gz")
    assert copy("verify", "--json") == {"ok": True, "problems": [], "set_aside": []}
    with tarfile.open(tmp_path / "busy.tar.gz") as archive:
        assert archive.extractfile("kb/home/anna/clients/C-1/actions.md").read().decode() == copy.page("actions")


def test_the_doctor_names_what_is_wrong(live):
    live.override("freshness-policy.md", "| goals | 365 |", "| goals | soon |")
    live("connect", "imap", "imap://anna@127.0.0.1", "--user", "anna", "--secret-env", "UNSET_VARIABLE")
    checks = {check["name"]: check["ok"] for check in live("doctor", "--json", status=1)["checks"]}
    assert [name for name, ok in checks.items() if ok] == ["storage", "database", "model", "users"]
    assert len(checks) == 8
    (live.home / "junk").write_bytes(b"x" * 5000)
    live.env["DATABASE_URL"] = f"sqlite:///{live.home}/junk"
    assert "cannot use its database" in live("doctor", status=1)


def test_a_journal_that_ends_before_its_pages_is_not_taken_for_whole(live):
    journal = live.path("index").with_name(".journal.jsonl")
    journal.write_bytes(journal.read_bytes()[:-30])
    settings = live.home / "kb/.remy/bank.jsonl.gz"
    settings.write_bytes(settings.read_bytes()[:-20])
    live.database.lose()
    output = live("restore", status=1)
    assert "C-1 was not restored: the journal ends before" in output
    assert "bank.jsonl.gz in kb" in output


def test_another_banks_backup_is_refused(remy, lived_in):
    remy.add_anna()
    remy.export_clients()
    remy.as_anna("refresh")
    assert "another bank" in remy("restore", lived_in.backup, status=1)
