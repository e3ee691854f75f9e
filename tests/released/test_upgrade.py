"""Each archive is a data folder as a release wrote it, with what `facts` and `cards` printed. Never remake one."""

import json
import tarfile
from pathlib import Path

import pytest

from tests.databases import SQLite
from tests.support import Process

pytestmark = pytest.mark.slow
CHECK_SCHEDULES = """
from remy.jobs.scheduler import provide
from remy.models import DefaultSchedule, Schedule
from remy.jobs.tuning import set_default
provide()
set_default(DefaultSchedule(job="refresh", cadence="weekdays"))
found = [(one.in_words, one.zone, one.paused) for one in Schedule.objects.filter(job="refresh").order_by("advisor")]
assert found == [("Daily 04:30", "Asia/Singapore", False), ("Weekdays 02:00", "Europe/Zurich", True)], found
"""


def within(old, new):
    """Keys may have been added."""
    if isinstance(old, dict):
        return all(within(value, new[key]) for key, value in old.items())
    return len(old) == len(new) and all(map(within, old, new)) if isinstance(old, list) else old == new


@pytest.mark.parametrize("archive", sorted(Path(__file__).parent.glob("*.tar.xz")), ids=lambda path: path.name)
def test_a_released_data_folder_opens_whole(remy, archive, tmp_path):
    with tarfile.open(archive) as folder:
        folder.extractall(remy.home, filter="data")
    if not isinstance(remy.database, SQLite):  # the manual's move to PostgreSQL
        Process(remy.home, SQLite(remy.home))("backup", tmp_path / "move.tar.gz")
        remy("restore", tmp_path / "move.tar.gz")
    remy("verify")
    for command in ("facts", "cards"):
        assert within(json.loads((remy.home / f"{command}.json").read_text()), remy.as_anna(command))
    assert remy.script(CHECK_SCHEDULES).wait() == 0

    # The bank's copies of the policies know nothing of later settings.
    remy.put(
        "lists/list.csv", "id,schema,name,aliases,birth_date,countries,sanctions,dataset\n1,Person,Markus Frei,,,,P,L\n"
    )
    assert [len(remy.as_anna("monitor", job)["findings"]) for job in ("screening", "doc-expiry")] == [1, 1]
    assert [card["kind"] for card in remy.as_anna("cards")] == ["screening", "conflict"]
    remy("verify")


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


@pytest.mark.parametrize("archive", sorted(Path(__file__).parent.glob("*.tar.xz")), ids=lambda path: path.name)
def test_a_released_data_folder_shows_its_originals_and_a_reread_adds_only_what_it_missed(archive, tmp_path):
    remy = Process(tmp_path, SQLite(tmp_path))
    with tarfile.open(archive) as folder:
        folder.extractall(remy.home, filter="data")
    facts = remy.as_anna("facts")
    cards = remy.as_anna("cards")
    assert remy.script(OPEN_EVERY_SOURCE).wait() == 0

    assert remy.as_anna("reread", "--since", "2026-01-01")["items_read"] == 4
    after = remy.as_anna("facts")
    assert [fact for fact in after if fact in facts] == facts
    assert [fact["sources"][0]["quote"] for fact in after if fact not in facts] == ["I love sailing."]
    assert [card for card in remy.as_anna("cards") if "sailing" not in card["new"]["text"]] == cards

    pages = remy.files()
    remy.as_anna("reread", "--since", "2026-01-01")
    assert remy.files() == pages
    remy("reread", "--user", "anna", "--since", "March", status=2)
    remy("verify")
