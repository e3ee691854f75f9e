from collections import Counter

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from remy.accounts.users import add_user
from tests.system.properties.machine import Memory
from tests.system.properties.oversight import OverseenMemory, Staff

COMMON = {"conflict card", "core card", "answer add", "sync", "undo"}
RARER = {"enriched card", "blank card", "answer update", "answer keep", "answer decline", "forget", "retract", "chat"}
OVERSIGHT = {"purge", "erase", "hold", "sign", "handover", "restore"}


def run(machine, runs, steps):
    effort = settings(max_examples=runs, stateful_step_count=steps, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(seed(runs)(machine), settings=effort)


@pytest.mark.parametrize(
    ("runs", "steps", "wanted"),
    [pytest.param(8, 20, COMMON, id="quick"), pytest.param(16, 40, COMMON | RARER, id="deep", marks=pytest.mark.slow)],
)
def test_the_promises_hold_whatever_happens_in_whatever_order(bank, runs, steps, wanted):
    reached = Counter()
    run(lambda: Memory(bank, reached), runs, steps)
    assert not wanted - reached.keys(), "these runs prove too little"


@pytest.mark.parametrize(
    ("runs", "steps", "wanted"),
    [
        pytest.param(3, 10, OVERSIGHT, id="quick"),
        pytest.param(
            16, 40, OVERSIGHT | {"forget", "retract", "exclude", "lift", "archive"}, id="deep", marks=pytest.mark.slow
        ),
    ],
)
def test_they_hold_too_through_removals_holds_signatures_handovers_and_restores(bank, anna, otto, runs, steps, wanted):
    colin = add_user("colin", name="Colin Kern", email="colin@bank.example", role="compliance")
    sina = add_user("sina", name="Sina Roth", email="sina@bank.example", role="security")
    reached = Counter()
    run(lambda: OverseenMemory(bank, reached, Staff([anna, otto], colin, sina)), runs, steps)
    assert not wanted - reached.keys(), "these runs prove too little"
