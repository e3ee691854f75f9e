from collections import Counter

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.properties.machine import Memory

COMMON = {"conflict card", "core card", "answer add", "sync", "undo"}
RARER = {"enriched card", "blank card", "answer update", "answer keep", "answer decline", "forget", "retract", "chat"}


@pytest.mark.parametrize(
    ("runs", "steps", "wanted"),
    [pytest.param(8, 20, COMMON, id="quick"), pytest.param(16, 40, COMMON | RARER, id="deep", marks=pytest.mark.slow)],
)
def test_the_promises_hold_whatever_happens_in_whatever_order(bank, runs, steps, wanted):
    reached = Counter()
    effort = settings(max_examples=runs, stateful_step_count=steps, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(seed(runs)(lambda: Memory(bank, reached)), settings=effort)
    assert not wanted - reached.keys(), "these runs prove too little"
