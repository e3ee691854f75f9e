"""A policy that is edited on disk, in a bank that requires a second approver."""

import pytest

from policies import files
from policies.loading import record_rulebook, rulebook
from policies.models import PolicyVersion, Proposal


@pytest.fixture
def bank(bank):
    bank.override("screening-policy.md", "Flag from: 0.8", "Flag from: 0.75")
    bank.override("governance-policy.md", "Second approver: optional", "Second approver: required")
    assert record_rulebook().governance.second_approver == "required"
    return bank


def threshold():
    return rulebook().screening.thresholds.flag_from


def test_an_edit_takes_effect_only_once_two_people_have_passed_it(bank, colin, carla):
    bank.override("screening-policy.md", "Flag from: 0.75", "Flag from: 0.99")
    assert threshold() == 0.75
    assert "screening-policy.md was changed on disk" in colin.get("").text
    draft = colin.get("policies/screening-policy/", **{"from": "disk"}).context["form"].initial["text"]
    colin.submit("screening-policy", draft)
    assert threshold() == 0.75
    carla.post(f"proposals/{Proposal.objects.get().pk}/", approve="")
    assert threshold() == 0.99
    assert rulebook().problems == ()


@pytest.mark.parametrize("name", ["screening-policy", "governance-policy"])
def test_deleting_the_banks_copy_is_a_change_too(bank, name):
    [path] = files.copies_of(name)
    text = path.read_text()
    path.unlink()
    assert rulebook().texts[name] == text
    assert f"{name}.md was deleted on disk" in rulebook().problems[0]
    path.write_text(text)


def test_the_rule_cannot_be_lifted_on_disk_along_with_another_change(bank):
    bank.override("governance-policy.md", "Second approver: required", "Second approver: optional")
    bank.override("freshness-policy.md", "# Freshness", "# Our freshness")
    assert rulebook().unapproved == ("freshness-policy", "governance-policy")
    assert rulebook().texts["freshness-policy"] == files.shipped("freshness-policy")
    bank.override("governance-policy.md", "Second approver: optional", "Second approver: required")
    files.copies_of("freshness-policy")[0].unlink()


def test_a_process_that_saw_the_file_before_its_approval_was_committed_follows_it(bank):
    bank.override("screening-policy.md", "Flag from: 0.75", "Flag from: 0.9")
    assert threshold() == 0.75
    text = files.copies_of("screening-policy")[0].read_text()
    PolicyVersion.build("screening-policy", text, 9, author="colin", approver="carla", reason="Tuning").save()
    assert threshold() == 0.9
