"""What a form writes into a policy is valid, says what was chosen, and leaves the rest alone."""

import pytest

from policies import editing
from policies.files import shipped
from policies.publishing import read_draft
from policies.rules.exclusion import Category

pytestmark = pytest.mark.usefixtures("home")
CONFLICTS = shipped("conflict-policy")
EXCLUSIONS = shipped("exclusion-policy")
HUNTING = Category(category="hunting", covers="Game | fowl", words=("jagd*",), examples=("He hunts.", "## Sie jagt."))


def categories_in(text):
    return {one.category: one for one in read_draft("exclusion-policy", text).exclusion.categories}


def test_an_unchanged_allowlist_is_written_as_it_was():
    schema = read_draft("conflict-policy", CONFLICTS).schema
    assert editing.with_allowlist(CONFLICTS, editing.allowlist_in(CONFLICTS, schema)) == CONFLICTS


@pytest.mark.parametrize("table", ["", "| Topic |\n|---|\n| Goals |\n", "|Why|Topic|\n|-|-|\n|a|tax|\n"])
def test_an_allowlist_is_written_over_any_table_or_none(table):
    start = CONFLICTS.index("| Topic | Why |")
    text = CONFLICTS[:start] + table + CONFLICTS[CONFLICTS.index("\n## Saved without asking") :]
    written = editing.with_allowlist(text, {"risk": "a | b\n## Cards"})
    assert read_draft("conflict-policy", written).conflict.allowlist == {"risk"}


def test_a_category_is_added_changed_and_removed():
    added = editing.with_category(EXCLUSIONS, HUNTING)
    assert categories_in(added)["hunting"] == HUNTING
    narrower = HUNTING.model_copy(update={"examples": ("I stalk deer.",), "counter_examples": ("I sail.",)})
    changed = editing.with_category(added, narrower)
    assert categories_in(changed)["hunting"] == narrower
    assert editing.without_category(changed, "hunting") == EXCLUSIONS


def test_a_shipped_category_is_changed_in_its_place():
    health = categories_in(EXCLUSIONS)["health"].model_copy(update={"words": ("spa",)})
    assert categories_in(editing.with_category(EXCLUSIONS, health)) == categories_in(EXCLUSIONS) | {"health": health}


def test_each_counter_example_is_added_once_under_its_own_lesson():
    text = editing.with_category(EXCLUSIONS, HUNTING)
    text = editing.with_category(text, HUNTING.model_copy(update={"category": "fishing"}))
    for entry in ("fact b1", "fact b2", "fact b1"):
        text = editing.with_counter_example(text, "hunting", entry)
    assert categories_in(text)["hunting"].counter_examples == ("fact b1", "fact b2")
    assert categories_in(text)["fishing"].counter_examples == ()
