"""A change's action and policy come back from the wording that a journal stores."""

import tarfile
from pathlib import Path

import pytest

from memory.models import Client
from memory.store.change_log import Action, Change, PolicyReference, action_of
from memory.store.journal import complete_lines, replay
from memory.store.ledger_files import stored_steps
from policies.loading import rulebook
from tests.support import make_fact

RELEASED = sorted((Path(__file__).parents[2] / "system" / "released").glob("*.tar.xz"))


def changes_in_archive(path):
    changes = []
    with tarfile.open(path) as archive:
        for member in archive:
            if member.name.endswith("/.journal.jsonl"):
                lines = complete_lines(archive.extractfile(member).read().decode())
                for step in replay(lines).steps:
                    changes += step.payload.changes
    return changes


@pytest.mark.parametrize("action", Action)
def test_each_wording_gives_its_action_back(action):
    assert action_of(action.format("x1", "y2")) is action


@pytest.mark.parametrize(
    ("wording", "action"),
    [
        ("forgot", Action.FORGOT),
        ("signed “true match” as compliance on", Action.SIGNED),
        ("closed", Action.CLOSED),
        ("lost a source for", Action.LOST_SOURCE),
        ("removed words from earlier revisions", Action.REMOVED_WORDS),
    ],
)
def test_the_stored_wordings_that_purge_undo_and_restore_depend_on_keep_their_actions(wording, action):
    assert Change.model_validate({"what": wording}).action is action


@pytest.mark.parametrize("archive", RELEASED, ids=lambda path: path.name)
def test_every_change_that_a_release_wrote_has_a_known_action(archive):
    changes = changes_in_archive(archive)
    assert changes
    assert [change.what for change in changes if change.action is Action.UNKNOWN] == []


def test_the_journal_stores_the_wording_and_not_the_action():
    change = Change(action=Action.FORGOT, what="forgot")
    assert change.model_dump(exclude_defaults=True) == {"what": "forgot"}


def test_a_change_that_the_check_decided_names_the_policy_and_the_question(bank):
    bank.sync(tax_residence="Switzerland")
    bank.record(make_fact("interests", "Keeps bees"))
    [change] = stored_steps(Client.objects.get(pk="C-1"))[-1].payload.changes
    assert change.action is Action.HELD
    assert change.policy == PolicyReference("conflict-policy", rulebook().versions["conflict-policy"], question=6)


def test_a_reason_without_a_policy_names_none():
    assert Change(action=Action.FORGOT, what="forgot", because="It was wrong").policy is None


def test_only_a_removal_of_words_names_a_removal():
    assert Change(action=Action.REMOVED_WORDS, what="", because="purge k3f9").removal == "k3f9"
    assert Change(action=Action.FORGOT, what="", because="purge k3f9").removal == ""
