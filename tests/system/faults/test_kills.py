"""Real processes are killed on a real SQLite file. See `nursery` for what makes hundreds of them affordable."""

import os
import random
import signal
import time
from functools import partial

import pytest

from tests.system.faults import steps
from tests.system.faults.memories import of_clients, verified
from tests.system.faults.nursery import run, run_here

pytestmark = pytest.mark.slow
MOMENTS = int(os.environ.get("KILLS", 200))


def own_home(write, folder):
    return write.set_up(folder / str(os.getpid()))


def steps_of(write, folder):
    home = own_home(write, folder)
    return steps.steps_in(run(home, *write.args, fault=partial(steps.naming_steps, home)))


def after_a_kill(write, home):
    """The memory that the kill left, and that after the next run."""
    left = verified(home)
    if left == write.after and write.args[0] != "refresh":
        return left, left
    outcome = run_here(home, *write.args)
    assert outcome.status == 0, outcome
    return left, verified(home)


def kill_at_step(write, folder, point):
    home, (kill, number) = own_home(write, folder), point
    outcome = run(home, *write.args, fault=partial(kill, home, number))
    assert outcome.status in (-signal.SIGKILL, -signal.SIGXFSZ), outcome
    return after_a_kill(write, home)


def duration_of(write, folder):
    run_here(own_home(write, folder), *write.args)
    home, started = own_home(write, folder), time.monotonic()
    run(home, *write.args)
    return time.monotonic() - started


def kill_after(write, folder, delay):
    def kill(pid):
        time.sleep(delay)
        os.kill(pid, signal.SIGKILL)

    while run(home := own_home(write, folder), *write.args, meanwhile=kill).status != -signal.SIGKILL:
        delay *= 0.7  # it had finished
    return after_a_kill(write, home)


@pytest.mark.parametrize("name", ["answer", "mail", "handover"])
def test_a_write_killed_at_any_step_is_whole_or_absent_and_the_next_run_finishes_it(warm, writes, tmp_path, name):
    write = writes[name]
    names = warm(steps_of, write, tmp_path)
    assert {"COMMIT", "append .journal.jsonl", "append changes.md"} <= set(names)
    points = [(steps.killed_before, n) for n in range(len(names))]
    points += [(steps.killed_within, n) for n, step in enumerate(names) if step.startswith(("append", "write"))]
    print(f"{len(points)} kill points")

    is_whole = set()
    results = warm.map(partial(kill_at_step, write, tmp_path), points)
    for (kill, n), (left, finished) in zip(points, results, strict=True):
        where = f"{kill.__name__} step {n}, {names[n]}"
        assert of_clients(left) in (of_clients(write.before), of_clients(write.after)), where
        assert finished == write.after, where
        is_whole.add(of_clients(left) == of_clients(write.after))
    assert is_whole == {False, True}


def test_a_first_start_killed_before_it_has_recorded_a_migration_is_finished_by_the_next(warm, tmp_path):
    kill = partial(steps.killed_before, tmp_path, 1, among='INSERT INTO "django_migrations"')
    assert warm(run, tmp_path, "verify", fault=kill).status == -signal.SIGKILL
    warm(verified, tmp_path)


def test_the_book_has_what_makes_a_refresh_hard(writes):
    memory = writes["refresh"].after
    assert "conflict" in [form for form, *_ in memory["cards"]]
    assert [choices for choices, _ in memory["unfiled"]] == [["C-2", "C-3"]]
    assert memory["appointments"] == [("C-1", "Portfolio review", True)]
    assert "did not store a passage" in (writes["mail"].template / "kb/home/anna/clients/C-1/changes.md").read_text()


def test_a_refresh_killed_at_random_moments_ends_as_an_undisturbed_one(warm, writes, tmp_path):
    write, chance = writes["refresh"], random.Random(1)
    duration = min(warm.map(duration_of, [write] * 4, [tmp_path] * 4))
    delays = [chance.uniform(0, duration) for _ in range(MOMENTS)]
    stages = set()
    for left, finished in warm.map(partial(kill_after, write, tmp_path), delays):
        assert finished == write.after
        stages.add(tuple(left["clients"]))
    assert len(stages) > 3


def test_so_does_one_that_is_killed_again_and_again_with_the_real_encoder(warm, writes, remy):
    write = writes["refresh"]
    write.set_up(remy.home)
    for sign in (remy.path("tax"), remy.home / "kb/home/anna/clients/C-1/changes.md"):
        size = sign.stat().st_size if sign.exists() else 0
        process = remy.start(*write.args)
        while process.poll() is None and not (sign.exists() and sign.stat().st_size > size):
            time.sleep(0.001)
        process.kill()
        process.communicate()
    remy(*write.args)
    assert warm(verified, remy.home) == write.after
