import signal

import pytest

from remy.ops.worker_supervisor import exit_on_signals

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
