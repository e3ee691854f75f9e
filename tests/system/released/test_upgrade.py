"""What the users of a release have stored opens whole. `make.py` says what each archive holds."""

import gzip
import json
import shutil
import tarfile
from pathlib import Path

import pytest

from tests.databases import SQLite
from tests.support import Process

pytestmark = pytest.mark.slow
ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
REMOVED_WORDS = ("falconry", "kestrelhof", "tanner")
CHECK_THE_BANK = """
from django.contrib.auth.models import User
from memory.models import Removal
from policies.models import PolicyVersion
from remy.models import Schedule

rules = rulebook()
assert rules.problems == (), rules.problems
assert rules.conflict.display.review_after_days == 21
for path in (settings.REMY_HOME / "kb" / "client-wiki-policies").rglob("*.md"):
    assert rules.texts[path.stem] == path.read_text(), path.name
    assert PolicyVersion.latest()[path.stem].author == "colin", path.name

found = [(one.in_words, one.zone, one.paused) for one in Schedule.objects.filter(job="refresh").order_by("advisor")]
assert found == [("Daily 04:30", "Asia/Singapore", False), ("Daily 02:00", "Europe/Zurich", True)], found
assert sorted(User.objects.values_list("username", flat=True)) == ["anna", "colin", "otto", "sina"]
assert sorted(Removal.objects.values_list("kind", "reference")) == [("erasure", "DSR-7"), ("purge", "Case 2")]

found = list(Client.objects.order_by("pk").values_list("pk", "advisor__username", "hold", "archived"))
expected = [("C-1", "anna", "", False), ("C-2", "anna", "Court 11", False), ("C-3", "otto", "", False)]
assert found == [*expected, ("C-5", "anna", "", True)], found
"""
CHECK_THE_COVER = """
from memory.models import Cover
assert Cover.objects.get().deputy.username == "anna"
"""
OPEN_EVERY_SOURCE = """
from django.contrib.auth.models import User
from django.test import Client as Browser
browser = Browser(headers={"host": "127.0.0.1"})
browser.force_login(User.objects.get(username="anna"))
facts = [fact for fact in facts_of(Client.objects.get(pk="C-1")) if fact.source.kind == "email"]
assert facts
for fact in facts:
    page = browser.get(f"/clients/C-1/facts/{fact.id}/sources/0/").text
    assert "Read just now" in page, fact
    assert f">{fact.source.quote}</mark>" in page or not fact.source.quote, fact
"""


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def released(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path / "released", filter="data")
    for backup in (tmp_path / "released").glob("*.tar"):
        backup.with_suffix(".tar.gz").write_bytes(gzip.compress(backup.read_bytes()))
    return tmp_path / "released"


@pytest.fixture
def upgraded(remy, released, tmp_path):
    """Today's Remy on the release's data folder."""
    shutil.copytree(released / "home", remy.home)
    if not isinstance(remy.database, SQLite):  # the manual's move to PostgreSQL
        Process(remy.home, SQLite(remy.home))("backup", tmp_path / "move.tar.gz")
        remy("restore", tmp_path / "move.tar.gz")
        SQLite(remy.home).lose()
    return remy


def assert_kept(old, new):
    """A later release may add keys, and options to a card."""
    if isinstance(old, dict):
        for key, value in old.items():
            if key == "options":
                assert set(value) <= set(new[key])
            else:
                assert_kept(value, new[key])
    elif isinstance(old, list):
        assert len(new) == len(old)
        for pair in zip(old, new, strict=True):
            assert_kept(*pair)
    else:
        assert new == old


def assert_whole(remy, released):
    remy("verify")
    for user, printed in json.loads((released / "seen.json").read_text()).items():
        for command, old in printed.items():
            assert_kept(old, remy(command, "--user", user, "--json"))
    assert remy.script(CHECK_THE_BANK + CHECK_THE_COVER).wait() == 0
    written = remy.written()
    assert [word for word in REMOVED_WORDS if word in written] == []


def test_the_data_folder_opens_whole(upgraded, released):
    assert_whole(upgraded, released)
    assert "2030" in upgraded("search", "--user", "anna", "retire")


def test_the_knowledge_base_alone_restores_whole(remy, released):
    shutil.copytree(released / "home" / "kb", remy.home / "kb")
    remy("restore")
    assert_whole(remy, released)


def test_the_backup_restores_whole(remy, released):
    remy("restore", released / "backup.tar.gz")
    assert_whole(remy, released)


def assert_decisions_stand(remy):
    remy("verify")
    assert remy.script(CHECK_THE_BANK).wait() == 0
    assert "golf" not in json.dumps(remy.as_anna("facts"))
    written = remy.written()
    assert [word for word in REMOVED_WORDS if word in written] == []


def test_a_backup_from_before_the_releases_removals_brings_none_of_them_back(upgraded, released):
    said = upgraded("restore", released / "before-removals.tar.gz")
    for words in ("forgot fact", "“Case 2”", "“DSR-7”", "Court 11", "from advisor anna to otto", "archived"):
        assert words in said
    assert_whole(upgraded, released)


def test_without_a_newer_journal_it_stops_until_the_releases_further_words_are_given(upgraded, released):
    upgraded("prepare")
    ledger = upgraded.home / "kb" / ".remy" / "removals"
    shutil.move(ledger, released / "ledger")
    upgraded.database.lose()
    shutil.rmtree(upgraded.home)
    shutil.copytree(released / "ledger", ledger)
    ids = {json.loads(path.read_text())["kind"]: path.stem for path in ledger.glob("*.json")}

    said = upgraded("restore", released / "before-removals.tar.gz", status=1)
    assert f"--words {ids['purge']}" in said
    assert not (upgraded.home / "kb" / "home").exists()
    words = ["--words", ids["purge"], "Kestrelhof", "--words", ids["erasure"]]
    upgraded("restore", released / "before-removals.tar.gz", *words)
    assert_decisions_stand(upgraded)


def test_the_jobs_run_under_the_banks_own_policies_and_nothing_removed_returns(upgraded):
    cards = upgraded.as_anna("cards")
    upgraded.mail("I play golf every Sunday.", on="2026-04-01")
    assert upgraded.as_anna("refresh")["items_read"] == 1
    upgraded.as_anna("monitor", "screening")
    assert {card["id"] for card in upgraded.as_anna("cards")} == {card["id"] for card in cards}
    assert len(upgraded.as_anna("monitor", "doc-expiry")["findings"]) == 1
    written = upgraded.written()
    assert [word for word in REMOVED_WORDS if word in written] == []
    upgraded("verify")


def test_the_originals_open_and_a_reread_changes_no_fact_on_file(upgraded):
    facts = upgraded.as_anna("facts")
    assert upgraded.script(OPEN_EVERY_SOURCE).wait() == 0

    assert upgraded.as_anna("reread", "--since", "2026-01-01")["items_read"] == 6
    assert upgraded.as_anna("facts") == facts
    upgraded("reread", "--user", "anna", "--since", "March", status=2)
    upgraded("verify")
