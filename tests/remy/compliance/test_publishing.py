"""Compliance edits a policy in the admin, and each text that has been in force is kept."""

import pytest
from django.core.management import call_command

from policies import files, loading
from policies.loading import record_rulebook, rulebook
from policies.models import PolicyVersion, Proposal
from policies.publishing import in_force
from policies.rulebook import TITLES

NAME = "conflict-policy"
ALLOW_RISK = "| actions |", "| risk |"


def history(name=NAME):
    return list(PolicyVersion.objects.filter(name=name).order_by("number").values_list("author", "approver", "reason"))


def upgrade(monkeypatch, old, new):
    """Change one passage of the shipped conflict policy, as a new release would."""
    before = files.shipped
    changed = {NAME: before(NAME).replace(old, new)}
    monkeypatch.setattr(files, "shipped", lambda name: changed.get(name) or before(name))
    loading._load.cache_clear()  # as after the restart


@pytest.mark.parametrize("name", TITLES)
@pytest.mark.slow
def test_every_policy_can_be_previewed_and_published(colin, name):
    text = in_force(name).text + "\nReviewed by the board.\n"
    assert "<p>Reviewed by the board.</p>" in colin.post(f"policies/{name}/look/", pane="preview", text=text).text
    colin.submit(name, text)
    assert rulebook().texts[name] == files.copies_of(name)[0].read_text(encoding="utf-8") == text


def test_a_version_is_kept_with_its_author_and_reason_and_shows_its_difference(bank, colin):
    page = colin.publish(NAME, *ALLOW_RISK).text
    assert history() == [("", "", "Shipped with Remy"), ("colin", "", "Board decision")]
    assert "risk" in rulebook().conflict.allowlist
    assert "| risk | Small next steps" in page
    assert (bank.home / "kb" / ".remy" / "policies" / f"{NAME}-2.json.gz").exists()


@pytest.mark.parametrize(
    ("change", "more", "refusal"),
    [
        (("| actions |", "| acions |"), {}, "there is no topic “acions”"),
        (ALLOW_RISK, {"reason": "  "}, "This field is required"),
        (ALLOW_RISK, {"base": 7}, "Someone has published another version"),
        ((), {}, "in force already"),
    ],
)
def test_a_refused_edit_changes_nothing_and_keeps_what_was_typed(colin, change, more, refusal):
    text = colin.draft(NAME, *change)
    response = colin.submit(NAME, text, **more)
    assert refusal in response.text
    assert response.context["form"]["text"].value().splitlines() == text.splitlines()
    assert len(history()) == 1
    assert files.copies_of(NAME) == []


def test_a_mistake_is_named_with_its_line(colin):
    line = files.shipped(NAME).splitlines().index("- Review after days: 14") + 1
    page = colin.look(NAME, "preview", "after days: 14", "after days: soon").text
    assert f"ine {line}: “Review after days” should be a whole number" in page
    assert f'data-line="{line}"' in page


def test_a_draft_that_breaks_another_policy_is_refused(colin):
    colin.publish(NAME, *ALLOW_RISK)
    page = colin.submit("memory-schema", colin.draft("memory-schema", "### risk\n", "### risks\n")).text
    assert "Nothing was published" in page
    assert len(history("memory-schema")) == 1


def test_a_draft_is_compared_with_the_current_and_the_shipped_text(colin):
    colin.publish(NAME, *ALLOW_RISK)
    current = colin.look(NAME, "changes", "shown: 10", "shown: 12").text
    shipped = colin.look(NAME, "default", "shown: 10", "shown: 12").text
    assert "Cards shown: 12" in current
    assert "| risk |" not in current
    assert "Cards shown: 12" in shipped
    assert "| risk |" in shipped


def test_a_rollback_is_a_new_version(colin):
    colin.publish(NAME, *ALLOW_RISK)
    colin.publish(NAME, "| risk |", "| goals |")
    start = colin.get(f"policies/{NAME}/", **{"from": 2}).context["form"].initial
    colin.submit(NAME, start["text"], reason=start["reason"])
    assert "risk" in rulebook().conflict.allowlist
    assert history()[-1][2] == "Roll back to version 2"
    colin.submit(NAME, colin.get(f"policies/{NAME}/", **{"from": "default"}).context["form"].initial["text"])
    assert len(history()) == 5
    assert files.copies_of(NAME) == []


def test_a_required_second_approver_is_another_person(colin, carla):
    colin.publish("governance-policy", "Second approver: optional", "Second approver: Required")
    colin.submit(NAME, colin.draft(NAME, *ALLOW_RISK))
    address = f"proposals/{Proposal.objects.get().pk}/"
    assert "A second person must approve" in colin.post(address, approve="").text
    assert "risk" not in rulebook().conflict.allowlist
    assert "waits for approval" in carla.get("").text
    carla.post(address, approve="")
    assert "risk" in rulebook().conflict.allowlist
    assert history()[-1][:2] == ("colin", "carla")


def test_a_rejected_or_overtaken_proposal_cannot_be_approved(colin, carla):
    for topic in ("risk", "goals"):
        colin.submit(NAME, colin.draft(NAME, "| actions |", f"| {topic} |"), wants_approval="on")
    rejected, overtaken = (f"proposals/{proposal.pk}/" for proposal in Proposal.objects.order_by("pk"))
    carla.post(rejected, reject="")
    assert "decided already" in carla.post(rejected, approve="").text
    carla.publish(NAME, "shown: 10", "shown: 12")
    assert "Someone has published another version" in carla.post(overtaken, approve="").text
    assert "actions" in rulebook().conflict.allowlist


def test_the_banks_copy_survives_an_upgrade_and_the_admin_shows_the_new_default(colin, monkeypatch):
    colin.publish(NAME, *ALLOW_RISK)
    upgrade(monkeypatch, "Cards shown: 10", "Cards shown: 8")
    assert "risk" in rulebook().conflict.allowlist
    assert "An upgrade has changed the default" in colin.get("").text
    difference = colin.look(NAME, "upgrade").text
    assert "Cards shown: 8" in difference
    assert "| risk |" not in difference
    colin.publish(NAME)
    assert "An upgrade has changed the default" not in colin.get("").text


def test_a_policy_without_a_copy_follows_an_upgrade(colin, monkeypatch):
    upgrade(monkeypatch, *ALLOW_RISK)
    assert "risk" in record_rulebook().conflict.allowlist
    assert history() == [("", "", "Shipped with Remy")] * 2


def test_a_broken_file_on_disk_is_named_and_can_be_mended_in_the_editor(bank, colin):
    colin.publish(NAME, *ALLOW_RISK)
    bank.override(f"{NAME}.md", "## Questions", "## Queries")
    assert f"{NAME}.md, " in colin.get("").text
    assert "## Queries" in colin.get(f"policies/{NAME}/", **{"from": "disk"}).text
    assert "risk" in rulebook().conflict.allowlist
    colin.publish(NAME)
    assert rulebook().problems == ()


@pytest.mark.parametrize("occasion", ["page", "command", "run"])
def test_a_change_on_disk_becomes_a_version(bank, client, occasion):
    bank.override(f"{NAME}.md", *ALLOW_RISK)
    if occasion == "page":
        client.get("/clients/")
    elif occasion == "command":
        call_command("cards", "--user", "anna")
    else:
        bank.refresh()
    assert in_force(NAME).reason == "Changed on disk"


@pytest.mark.slow
def test_a_running_process_obeys_what_another_publishes_and_verify_names_a_broken_file(remy):
    remy.add_anna()
    waiting = remy.script(
        "import time\n"
        "assert 'risk' not in rulebook().conflict.allowlist\n"
        "(settings.REMY_HOME / 'ready').touch()\n"
        "sys.exit(not any('risk' in rulebook().conflict.allowlist or time.sleep(0.05) for _ in range(1200)))"
    )
    publishing = remy.script(
        "import time\n"
        "from policies.publishing import submit\n"
        "assert any((settings.REMY_HOME / 'ready').exists() or time.sleep(0.05) for _ in range(1200))\n"
        "text = rulebook().texts[sys.argv[1]].replace(*sys.argv[2:])\n"
        "submit(sys.argv[1], text, base=1, author='colin', reason='Trial')",
        NAME,
        *ALLOW_RISK,
    )
    assert publishing.wait() == 0
    assert waiting.wait() == 0
    remy.override(f"{NAME}.md", "## Questions", "## Queries")
    assert f"{NAME}.md, " in remy("verify", status=1)


def test_a_draft_that_is_sent_twice_is_one_version(colin):
    text = colin.draft("retention-policy", "Last days: 90", "Last days: 30")
    for _ in range(2):
        assert "Version 2 is in force." in colin.submit("retention-policy", text, base=1).text
