"""Keeps a django-q2 cluster running. One whose idle worker is killed can hang for good, and is then replaced."""

import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event
from types import FrameType

import psutil
from django.conf import settings
from django.db import DatabaseError, connection

from memory.models import Pulse
from memory.queries.runs import worker
from remy.jobs import scheduler

logger = logging.getLogger(__name__)
GRACE = 5  # seconds that a cluster has to end before it is killed
LOOK_EVERY = 1  # seconds


def supervise(stop: Event) -> None:
    """Start a cluster, and another whenever it ends or hangs, until told to stop."""
    while not stop.is_set():
        try:
            scheduler.install()
            _run_cluster(stop)
        except DatabaseError:
            logger.exception("The worker cannot reach the database, and will try again.")
            connection.close()
        stop.wait(LOOK_EVERY)


def _run_cluster(stop: Event) -> None:
    """Start a cluster, and watch it until it ends, hangs or is told to stop. None of its processes is left behind."""
    # The cluster forks, and a fork of a process that has loaded the encoder hangs. So it starts afresh.
    command = [sys.executable, "-m", "remy", "qcluster"]
    environment = os.environ | {"REMY_HOME": str(settings.REMY_HOME)}
    cluster = subprocess.Popen(command, cwd=settings.PACKAGE.parent, env=environment)
    descendants: set[psutil.Process] = set()
    started = time.monotonic()
    try:
        while cluster.poll() is None and not stop.wait(LOOK_EVERY):
            descendants = {process for process in descendants if process.is_running()}
            descendants.update(_descendants_of(cluster))
            has_had_time_to_start = time.monotonic() - started > Pulse.PATIENCE.total_seconds()
            if has_had_time_to_start and not worker().is_alive:
                logger.error("The worker has stopped taking tasks, and is started again.")
                return
    finally:
        end_cluster(cluster, descendants)


def _descendants_of(cluster: subprocess.Popen[bytes]) -> list[psutil.Process]:
    """Return the processes that the cluster has started. Once it has ended, they cannot be found any more."""
    if cluster.poll() is None:
        with suppress(psutil.Error):
            return psutil.Process(cluster.pid).children(recursive=True)
    return []


def end_cluster(cluster: subprocess.Popen[bytes], descendants: set[psutil.Process]) -> None:
    """Ask the cluster to end, and then kill whatever is left of it."""
    cluster.terminate()
    with suppress(subprocess.TimeoutExpired):  # a second signal, as when the whole group gets one, can wedge it
        cluster.wait(GRACE)
    # A cluster that is just starting misses the signal, and starts its workers meanwhile.
    descendants.update(_descendants_of(cluster))
    cluster.kill()
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()


def exit_on_signals() -> None:
    """Make SIGINT and SIGTERM raise SystemExit, so that what is running can clean up."""

    def leave(signum: int, frame: FrameType | None) -> None:
        # A second signal, which `make` or an impatient Ctrl-C sends, would cut the clean-up short and leave a worker.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise SystemExit

    signal.signal(signal.SIGINT, leave)  # a shell starts a background job with this one ignored
    signal.signal(signal.SIGTERM, leave)
