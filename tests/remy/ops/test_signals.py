import signal
import subprocess

import pytest

from remy.ops import worker_supervisor
from remy.ops.worker_supervisor import end_cluster, exit_on_signals

STOPS = [signal.SIGINT, signal.SIGTERM]


@pytest.fixture
def own_handlers():
    handlers = {stop: signal.getsignal(stop) for stop in STOPS}
    yield
    for stop, handler in handlers.items():
        signal.signal(stop, handler)


@pytest.mark.parametrize("stop", STOPS)
def test_a_second_signal_does_not_cut_the_clean_up_short(own_handlers, stop):
    exit_on_signals()
    steps = []
    with pytest.raises(SystemExit):
        try:
            signal.raise_signal(stop)
        finally:
            signal.raise_signal(stop)
            steps.append("cleaned up")
    assert steps == ["cleaned up"]


def test_a_cluster_that_misses_the_signal_leaves_no_worker_behind(monkeypatch):
    """A shell stands in for django-q2, which misses a signal only in the instant in which it forks."""
    monkeypatch.setattr(worker_supervisor, "GRACE", 0.1)
    cluster = subprocess.Popen(["sh", "-c", "trap '' TERM; sleep 30 & echo started; wait"], stdout=subprocess.PIPE)
    assert cluster.stdout.readline() == b"started\n"

    end_cluster(cluster, descendants=set())

    cluster.communicate(timeout=10)  # The pipe stays open for as long as the worker lives.
    assert cluster.returncode == -signal.SIGKILL
