"""With real django-q2 clusters, in processes of their own."""

import json
import os
import signal
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest
from filelock import FileLock

from memory.text.digests_and_ids import digest

pytestmark = pytest.mark.slow
# Each process reads how far its clock is ahead from a file, so that days can pass for the whole cluster.
CLUSTER = """
import datetime
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
ahead = lambda: datetime.timedelta(seconds=float((settings.REMY_HOME / "clock").read_text()))
timezone.now = lambda: datetime.datetime.now(datetime.UTC) + ahead()
from django_q.models import Schedule
Schedule._meta.get_field("next_run").default = timezone.now
from django_q.conf import Conf
Conf.POLL, Conf.GUARD_CYCLE = 0.1, 0.1
from django_q.cluster import Stat, scheduler
Stat.save = lambda stat: scheduler()  # so it looks at its schedules in each cycle, and not twice a minute
from remy.jobs.scheduler import install
install()
call_command("qcluster")
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Clusters:
    def __init__(self, remy):
        self.remy = remy
        self.processes = []

    def sql(self, query):
        return self.remy.database.sql(query)

    def start(self, count=1):
        self.processes += [psutil.Process(self.remy.script(CLUSTER).pid) for _ in range(count)]

    def set_clock(self, moment):
        (self.remy.home / "next").write_text(str(moment.timestamp() - time.time()))
        (self.remy.home / "next").replace(self.remy.home / "clock")

    def reach(self, moment):
        """Waits for a tick at that time, and for whatever it has started."""
        self.set_clock(moment)
        stamp = f"{moment:%Y-%m-%d %H:%M:%S}"
        until(lambda: self.sql(f"select 1 from memory_pulse where at >= '{stamp}'"))
        until(lambda: not self.sql(f"select 1 from remy_schedule where not paused and next_run <= '{stamp}'"))
        until(lambda: not self.sql("select 1 from memory_run where state in ('queued', 'running')"))

    def only(self, job, moment):
        self.reach(moment)
        until(lambda: self.sql("select 1 from remy_schedule"))
        self.sql(f"update remy_schedule set paused = job != '{job}'")

    def runs(self):
        return self.sql("select job, substr(cast(started_at as text), 6, 11), state from memory_run order by id")

    def kill(self):
        while self.processes:
            for process in [cluster := self.processes.pop(), *cluster.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.kill()
            cluster.wait()


@pytest.fixture
def clusters(remy):
    remy.add_anna()
    remy.export_clients()
    yield (clusters := Clusters(remy))
    clusters.kill()


@pytest.mark.parametrize(
    ("eve", "expected"),
    [
        (datetime(2026, 3, 27, 23, tzinfo=UTC), ["03-28 01:30", "03-29 01:30", "03-30 00:30"]),
        (datetime(2026, 10, 23, 23, tzinfo=UTC), ["10-24 00:30", "10-25 00:30", "10-26 01:30"]),
    ],
)
def test_two_clusters_run_a_due_job_once_a_night_across_a_change_of_clocks(clusters, eve, expected):
    clusters.set_clock(eve)
    clusters.start(2)
    clusters.only("refresh", eve)
    clusters.sql("update remy_schedule set at = '02:30:00', next_run = null")
    clusters.reach(eve + timedelta(minutes=10))
    until(lambda: not clusters.sql("select 1 from remy_schedule where not paused and next_run is null"))
    for night in range(3):
        for half_hours in range(2, 8):
            clusters.reach(eve + timedelta(days=night, minutes=30 * half_hours))
    assert clusters.runs() == [("refresh", started, "complete") for started in expected]


def test_after_three_days_down_each_due_job_runs_once(clusters):
    clusters.set_clock(start := datetime(2026, 6, 2, 12, tzinfo=UTC))
    clusters.start()
    clusters.reach(start)
    until(lambda: clusters.sql("select 1 from remy_schedule"))
    clusters.kill()
    clusters.set_clock(later := start + timedelta(days=3))
    clusters.start(2)
    for minutes in (0, 2, 4):
        clusters.reach(later + timedelta(minutes=minutes))
    assert [job for job, *_ in clusters.runs()] == [
        "refresh",
        "screening",
        "drift",
        "doc-expiry",
        "actions",
        "in-flight",
    ]


@pytest.mark.parametrize("whole_cluster", [False, True])
def test_a_run_whose_worker_is_killed_is_finished_by_another(clusters, remy, whole_cluster):
    clusters.set_clock(start := datetime(2026, 6, 2, 12, tzinfo=UTC))
    clusters.start()
    clusters.only("refresh", start)
    with FileLock(remy.home / "locks" / f"client-{digest('C-2')[:24]}"):  # so the run stands still between two clients
        clusters.set_clock(start + timedelta(days=1))
        until(remy.path("tax").exists)
        holds_the_run = lambda process: any("/run-" in file.path for file in process.open_files())  # noqa: E731
        [worker] = filter(holds_the_run, clusters.processes[0].children(recursive=True))
        clusters.kill() if whole_cluster else worker.kill()
    clusters.start(whole_cluster)
    clusters.reach(start + timedelta(days=1, minutes=2))
    assert clusters.sql("select state, attempts from memory_run") == [("complete", 2)]
    assert [remy.page("changes", client).count("## Revision") for client in ("C-1", "C-2")] == [1, 1]
    remy("verify")


def health(address):
    try:
        return json.load(urlopen(f"{address}health/"))["worker"]
    except HTTPError as error:
        return json.load(error)["worker"]


def test_serve_runs_what_is_due_and_replaces_a_cluster_that_dies(clusters, remy):
    address = remy.serve()
    until(lambda: health(address) == "ok" and clusters.sql("select 1 from remy_schedule"))
    [cluster] = psutil.Process(remy.server.pid).children()
    time.sleep(1.5)  # for the server to see the cluster's children
    family = cluster.children(recursive=True)
    os.kill(cluster.pid, signal.SIGKILL)
    clusters.sql("update remy_schedule set next_run = '2026-01-01 00:00:00' where job = 'refresh'")
    until(remy.path("tax").exists)
    assert not any(process.is_running() and process.status() != "zombie" for process in family)
