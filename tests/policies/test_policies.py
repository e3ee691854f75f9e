"""A bank's copy of a policy takes effect at once, unless it has a mistake."""

import pytest

from policies.loading import record_rulebook, rulebook
from policies.models import PolicyVersion
from tests.support import make_fact

CONFLICT = "conflict-policy.md"
SCHEMA = "memory-schema.md"


@pytest.fixture
def bank(bank):
    bank.sync(name="Markus Frei")
    return bank


def test_the_shipped_policies_are_valid(bank):
    assert rulebook().problems == ()
    assert len(rulebook().schema.pages) == 20


def test_the_banks_allowlist_overrides_the_shipped_one_without_a_restart(bank):
    bank.record(make_fact("interests", "golf"))
    bank.override(CONFLICT, "| actions |", "| Relationship.md |")
    bank.record(make_fact("interests", "tennis"), make_fact("next-steps", "call"))
    assert bank.standing("interests") == {"golf": "held", "tennis": "current"}
    assert bank.standing("next-steps") == {"call": "held"}
    assert "conflict-policy bank-" in bank.page("changes")


def test_the_policy_words_the_questions_and_the_buttons(bank):
    bank.override(CONFLICT, "| new | add | 1 | Save |", "| new | add | 1 | Keep it for {person} |")
    bank.override(CONFLICT, "| new | open | 4 | Ask the client |\n", "")
    bank.override(CONFLICT, "Did the advisor enter it?", "Typed by you?")
    bank.record(make_fact("interests", "golf"))
    [card] = bank.cards()
    assert [button.label for button in card.buttons] == ["Keep it for Markus Frei", "Don't store"]
    assert ("Typed by you?", False) in card.question.evaluation.questions


def test_the_policy_orders_the_cards(bank):
    bank.record(make_fact("interests", "golf"), make_fact("tax-residence", "Portugal"))
    assert [card.kind for card in bank.cards()] == ["core", "new"]
    bank.override(CONFLICT, "Order: screening, conflict, core, attribution, new", "Order: New, Core")
    assert [card.kind for card in bank.cards()] == ["new", "core"]


def test_a_field_added_to_the_schema_holds_facts(bank):
    bank.override(
        SCHEMA, "#### tax-advisor", "#### boat\n\n- Label: Boat\n- Ownership: Mined\n- Holds: one\n\n#### tax-advisor"
    )
    bank.accept(make_fact("boat", "Zephyr"))
    bank.record(make_fact("boat", "Aurora"))
    assert "## Boat (mined)\n\n- **Zephyr**" in bank.page("tax")
    assert [card.kind for card in bank.cards()] == ["conflict"]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (CONFLICT, "subject? | Ask advisor", "subject? | Update", "can only end in: ask advisor"),
        (CONFLICT, "keeps? | Not stored", "keeps? | Add", "can only end in: not stored"),
        (CONFLICT, "| core | keep |", "| core | update |", "cannot offer “update”"),
        (
            CONFLICT,
            "| excluded | Is it something the bank never keeps? | Not stored |",
            "| same | Again? | Corroborate |",
            "in this order",
        ),
        (CONFLICT, "Has this changed?", "Right, {persn}?", "there is no {persn}"),
        (CONFLICT, "| actions |", "| acions |", "there is no topic “acions”"),
        (CONFLICT, "| actions |", "| actions | x |", "3 cells, but the header has 2"),
        (CONFLICT, "Review after days: 14", "Review after days: soon", "“Review after days” should be a whole number"),
        ("exclusion-policy.md", "| health |", "| wealth |", "“health” cannot be removed"),
        ("exclusion-policy.md", "- screening-findings", "- interests", "neither a structured core field"),
        ("exclusion-policy.md", "Drop from: 0", "Drop from: 1", "“Drop from” should be less than"),
        (SCHEMA, "- Enriches: spending", "- Enriches: spend", "there is no field “spend”"),
        (SCHEMA, "- Export: household", "- Export: kin", "the export “kin”"),
        (SCHEMA, "- Label: Gifts", "- Lable: Gifts", "“Lable” is not a setting"),
    ],
)
def test_an_invalid_policy_is_named_with_its_line_and_takes_no_effect(bank, name, old, new, cause):
    bank.override(name, old, new)
    [problem] = rulebook().problems
    assert problem.startswith(f"{name}, ")
    assert "line " in problem
    assert cause in problem
    assert rulebook().versions[name.removesuffix(".md")].startswith("shipped-")


def test_the_last_valid_copy_stays_in_force_and_the_run_says_so(bank):
    bank.override(CONFLICT, "| actions |", "| risk |")
    assert "risk" in record_rulebook().conflict.allowlist
    bank.override(CONFLICT, "## Questions", "## Queries")
    run = bank.refresh()
    assert "risk" in rulebook().conflict.allowlist
    assert run.state == "partial"
    assert run.sources[-1]["name"] == "policies"


def test_reading_the_rules_writes_nothing(bank):
    bank.override(CONFLICT, "| actions |", "| risk |")
    files_before = bank.files()
    assert "risk" in rulebook().conflict.allowlist
    assert PolicyVersion.latest()["conflict-policy"].number == 1
    assert bank.files() == files_before


def test_a_version_is_recorded_before_a_write_cites_it(bank):
    bank.override(CONFLICT, "| actions |", "| risk |")
    bank.record(make_fact("interests", "golf"))
    version = PolicyVersion.latest()["conflict-policy"]
    assert version.number == 2
    assert f"conflict-policy {version.label}" in bank.page("changes")
