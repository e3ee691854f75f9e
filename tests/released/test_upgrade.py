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
