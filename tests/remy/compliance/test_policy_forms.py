"""The editor says what has no effect, and two forms write its Markdown."""

import pytest

from policies.loading import rulebook
from policies.models import Proposal
from policies.publishing import in_force

CONFLICT = "conflict-policy"
EXCLUSION = "exclusion-policy"
LAST_ALLOWED = "| referrals | Who introduced whom |"
REQUIRED = "Second approver: optional", "Second approver: required"
BOATS = "#### family\n", "#### boats\n\nBoats.\n\n- Label: Boats\n- Ownership: Mined\n\n#### family\n"


def draft_of(response):
    return response.context["form"].initial["text"]


def test_the_editor_names_every_ignored_line_and_publishes_none(colin):
    change = LAST_ALLOWED, f"{LAST_ALLOWED}\ntax\n- goals"
    assert colin.look(CONFLICT, "preview", *change).text.count("Go there") == 2
    assert "Nothing was published" in colin.submit(CONFLICT, colin.draft(CONFLICT, *change)).text
    assert in_force(CONFLICT).number == 1


def test_the_editor_warns_of_ignored_lines_in_the_version_in_force(bank, colin):
    bank.override(f"{CONFLICT}.md", LAST_ALLOWED, f"{LAST_ALLOWED}\ntax")
    assert "Remy would ignore “tax”" in colin.get(f"policies/{CONFLICT}/").text
    assert "Remy would ignore “tax”" in colin.get("policies/").text


@pytest.mark.parametrize(
    ("name", "change", "note"),
    [
        ("SKILL", (), "“Reading” have no effect here"),
        (CONFLICT, (), "“Rules” have no effect here"),
        ("memory-schema", BOATS, "nothing is mined for it"),
    ],
)
def test_the_editor_says_what_needs_a_language_model(colin, settings, name, change, note):
    assert note in colin.look(name, "preview", *change).text
    settings.REMY_LLM_URL = "http://127.0.0.1:9/v1"  # never called
    settings.REMY_LLM_USES = "all"
    assert note not in colin.look(name, "preview", *change).text


def test_the_editor_says_that_a_new_sentence_changes_nothing(colin):
    change = LAST_ALLOWED, f"{LAST_ALLOWED}\n\nHobbies are saved without asking too."
    assert "is a remark for people" in colin.look(CONFLICT, "preview", *change).text
    assert "is a remark for people" not in colin.look(CONFLICT, "preview").text


def test_the_allowlist_form_makes_a_draft_that_waits_for_approval(colin, carla):
    colin.publish("governance-policy", *REQUIRED)
    ticks = {"allow-actions": "on", "allow-goals": "on", "why-goals": "Low risk"}
    text = draft_of(colin.post("policies/allowlist/", **ticks))
    assert "| goals | Low risk |" in text
    colin.submit(CONFLICT, text)
    assert "goals" not in rulebook().conflict.allowlist
    carla.post(f"proposals/{Proposal.objects.get().pk}/", approve="")
    assert rulebook().conflict.allowlist == {"actions", "goals"}


def test_a_never_stored_topic_is_added_and_removed_by_the_form(colin):
    topic = {"name": "Jagd & Fischerei", "covers": "Hunting", "words": "jagd*; angeln"}
    colin.submit(EXCLUSION, draft_of(colin.post("policies/never-stored/", **topic)))
    assert {"jagd*", "angeln"} <= set(rulebook().excluded_words)
    colin.submit(EXCLUSION, draft_of(colin.post("policies/never-stored/?topic=jagd-fischerei", remove="")))
    assert in_force(EXCLUSION).is_default


@pytest.mark.parametrize(
    ("typed", "error"),
    [({"name": "Health"}, "on the list already"), ({"name": "***"}, "Start the name"), ({"words": "a*"}, "anything")],
)
def test_the_form_names_a_bad_entry(colin, typed, error):
    assert error in colin.post("policies/never-stored/", **{"name": "Hunting", "covers": "Game"} | typed).text


def test_a_required_category_cannot_be_removed_by_the_form(colin):
    assert "text" not in colin.post("policies/never-stored/?topic=health", remove="").context["form"].initial


def test_a_lone_officer_cannot_require_a_second_approver(colin):
    page = colin.submit("governance-policy", colin.draft("governance-policy", *REQUIRED)).text
    assert "needs two members of compliance" in page
    assert not rulebook().governance.requires_second_approver


def test_an_officer_who_is_left_alone_is_told_how_to_get_an_approver(colin, carla):
    colin.publish("governance-policy", *REQUIRED)
    carla.user.is_active = False
    carla.user.save()
    assert "An admin can add another" in colin.get(f"policies/{CONFLICT}/").text
