"""A real PostgreSQL ends a connection in mid-write, and is stopped under a running server."""

import os
import shlex
import signal
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from tests.remy.connectors.postgres import BINARIES, PASSWORD, postgres
from tests.system.faults.book import REFRESH, deliver
from tests.system.faults.browser import Browser, fetch
from tests.system.faults.conftest import Warm
from tests.system.faults.memories import complaint_of, verified
from tests.system.faults.nursery import run, run_here

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not BINARIES, reason="PostgreSQL is not installed.")]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def owner():
    with postgres() as owner:
        owner.execute("CREATE DATABASE bank")
        yield owner


@pytest.fixture
def warm(owner, remy, recordings, writes):
    url = remy.env["DATABASE_URL"] = f"postgres://remy:{PASSWORD}@127.0.0.1:{owner.info.port}/bank"
    with Warm(recordings, 1, DATABASE_URL=url) as warm:
        warm(deliver, remy.home)
        yield warm


@contextmanager
def cut_off_before(number):
    """The server ends this process's connection just before one of its writes."""
    import psycopg
    from django.db import connection

    writes = count()

    def cut(execute, sql, *args):
        if not sql.lstrip().startswith("SELECT") and next(writes) == number:
            with psycopg.connect(os.environ["DATABASE_URL"]) as other:
                other.execute("SELECT pg_terminate_backend(%s, 10000)", [connection.connection.info.backend_pid])
        return execute(sql, *args)

    with connection.execute_wrapper(cut):
        yield


@contextmanager
def stopped(owner):
    data = Path(owner.execute("SHOW data_directory").fetchone()[0])
    pid_file, command = data / "postmaster.pid", shlex.split((data / "postmaster.opts").read_text())
    os.kill(int(pid_file.read_text().split()[0]), signal.SIGINT)
    until(lambda: not pid_file.exists())
    servers = []

    def start():
        user = data.owner() if os.geteuid() == 0 else None
        servers.append(subprocess.Popen(command, cwd=data.parent, user=user, stderr=subprocess.DEVNULL))

    try:
        yield start
    finally:
        for server in servers:
            server.send_signal(signal.SIGQUIT)
            server.wait()


def test_a_refresh_that_keeps_losing_its_connection_says_so_and_gets_there(warm, writes, remy):
    """Each attempt is cut off a little later than the last, and goes on from what that left."""
    for number in count(0, 2):
        outcome = warm(run, remy.home, *REFRESH, fault=partial(cut_off_before, number))
        memory = warm(verified, remy.home)
        if not outcome.status:
            break
        assert "its database" in complaint_of(outcome)
        assert "connection" in outcome.err
    assert number > 10
    assert memory == writes["refresh"].after


def test_a_server_and_its_worker_outlast_a_restart_of_the_database(warm, owner, remy):
    warm(run_here, remy.home, *REFRESH)
    browser = Browser(warm, remy)
    [card] = [card["id"] for card in warm(run_here, remy.home, "cards", *REFRESH[1:]).json if "Verbier" in str(card)]
    until(lambda: browser("health/")[0] == 200)

    with stopped(owner) as start:
        status, page = browser.accept(card)
        assert (status, "cannot reach its database" in page) == (503, True)
        assert '"database": "down"' in fetch(f"{browser.address}health/")[1]
        assert "Connection refused" in complaint_of(warm(run, remy.home, *REFRESH))
        time.sleep(3)  # for the worker to run into it
        start()
        until(lambda: browser("today/")[0] == 200)
        assert browser.accept(card)[0] == 200
        export = remy.home / "inbox" / "core" / "clients.csv"
        export.write_text(export.read_text().replace("Switzerland", "Monaco"))
        browser("refresh/", now="yes")
        until(lambda: "Monaco" in remy.page("tax"))
        remy.stop()
        remy.server = None
        warm(verified, remy.home)
