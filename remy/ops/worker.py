"""Keeps a django-q2 cluster running. One whose idle worker is killed can hang for good, and is then replaced."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event

import psutil
from django.conf import settings
from django.db import DatabaseError, connection

from memory.models import Pulse
from memory.queries.runs import worker
from remy.jobs import scheduler

logger = logging.getLogger(__name__)
GRACE, LOOK_EVERY = 5, 1  # seconds


def supervise(stop: Event) -> None:
    while not stop.is_set():
        try:
            scheduler.install()
            _watch(stop)
        except DatabaseError:
            logger.exception("The worker cannot reach the database, and will try again.")
            connection.close()
        stop.wait(LOOK_EVERY)


def _watch(stop: Event) -> None:
    # The cluster forks, and a fork of a process that has loaded the encoder hangs. So it starts afresh.
    command, env = [sys.executable, "-m", "remy", "qcluster"], os.environ | {"REMY_HOME": str(settings.REMY_HOME)}
    cluster, family = subprocess.Popen(command, cwd=settings.PACKAGE.parent, env=env), set[psutil.Process]()
    started = time.monotonic()
    try:
        while cluster.poll() is None and not stop.wait(LOOK_EVERY):
            with suppress(psutil.Error):
                family = set(filter(psutil.Process.is_running, family))
                family.update(psutil.Process(cluster.pid).children(recursive=True))
            if time.monotonic() - started > Pulse.PATIENCE.total_seconds() and not worker().is_alive:
                logger.error("The worker has stopped taking tasks, and is started again.")
                return
    finally:
        cluster.terminate()
        with suppress(subprocess.TimeoutExpired):  # a second signal, as when the whole group gets one, can wedge it
            cluster.wait(GRACE)
        cluster.kill()
        for process in family:
            with suppress(psutil.Error):
                process.kill()
