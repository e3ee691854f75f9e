"""These tests run real processes on one SQLite database and one folder."""

import pytest

# Records 15 facts of its own and 15 that the other writer has too, and adds every card that it sees.
WRITER = """
from django.contrib.auth.models import User
from memory.access import Refused
bank = Bank(settings.REMY_HOME, User.objects.get())
kind = sys.argv[1]
for n in range(15):
    bank.record(make_fact("interests", f"{kind} {n}"), make_fact("interests", f"both {n}", kind=kind))
    for card in bank.cards():
        bank.answer("add", card)
"""
# Records two facts in one write, and dies right after the step that its arguments name.
KILLED = """
from django.contrib.auth.models import User
from memory.store import commit, publish
module = {"commit": commit, "publish": publish}[sys.argv[1]]
step = sys.argv[2]
real = getattr(module, step)
def die_afterwards(*args, **kwargs):
    real(*args, **kwargs)
    os._exit(9)
setattr(module, step, die_afterwards)
Bank(settings.REMY_HOME, User.objects.get()).record(make_fact("interests", "golf"), make_fact("next-steps", "call"))
"""


@pytest.fixture
def remy(remy):
    remy.add_anna()
    remy.export_clients()
    remy.as_anna("refresh")
    return remy


@pytest.mark.slow
def test_two_writers_lose_nothing_and_double_nothing(remy):
    writers = [remy.script(WRITER, kind) for kind in ("email", "teams")]
    assert [writer.wait() for writer in writers] == [0, 0]
    facts = [fact for fact in remy.as_anna("facts") if fact["field"] == "interests"]
    expected = []
    for prefix in ("email", "teams", "both"):
        expected += [f"{prefix} {number}" for number in range(15)]
    assert sorted(fact["text"] for fact in facts) == sorted(expected)
    assert {len(fact["sources"]) for fact in facts if fact["text"].startswith("both")} == {2}
    assert remy.page("changes").count("relationship: added") == 45
    remy("verify")


@pytest.mark.slow
def test_a_process_killed_in_mid_write_leaves_all_of_it_or_nothing(remy):
    assert remy.script(KILLED, "commit", "_append_entry").wait() == 9
    remy("verify")
    assert "golf" not in remy.page("relationship")
    assert "golf" not in remy.page("changes")

    assert remy.script(KILLED, "publish", "replace").wait() == 9
    remy("verify")
    assert "golf" in remy.page("relationship")
    assert "call" in remy.page("actions")
