"""A line that Remy would ignore is a mistake in a draft, and a warning in a file that is in force."""

import pytest

from policies import publishing
from policies.files import shipped
from policies.ignored_lines import ignored_lines, warnings_about
from policies.loading import record_rulebook, rulebook, rulebook_with_draft
from policies.markdown import PolicyError
from policies.rulebook import TITLES
from remy.ops.doctor import _check_policies

pytestmark = pytest.mark.usefixtures("home")
CONFLICT = "conflict-policy"
EXCLUSION = "exclusion-policy"
SCHEMA = "memory-schema"
LAST_ALLOWED = "| referrals | Who introduced whom |"
LAST_CATEGORY = "payment card numbers | |"
LAST_EXAMPLE = "Pferderennen.\n```"
INTERESTS = "- Label: Interests"


def with_lines(name, after, lines):
    """Return the shipped policy with lines below a passage, and the number of the last of them."""
    before, found, rest = shipped(name).partition(after)
    assert found
    start = f"{before}{after}\n{lines}"
    return start + rest, start.count("\n") + 1


@pytest.mark.parametrize(
    ("name", "after", "lines", "cause"),
    [
        (CONFLICT, LAST_ALLOWED, "balance-sheet", "as “| Topic | Why |”"),
        (CONFLICT, LAST_ALLOWED, "\nBalance sheet.", "Remy would ignore “Balance sheet.”"),
        (CONFLICT, LAST_ALLOWED, "- goals", "reads no list here. Write a row of the table"),
        (CONFLICT, LAST_ALLOWED, "| wealth | |", "Balance sheet (balance-sheet)"),
        (CONFLICT, LAST_ALLOWED, "\n## Allow list", "Auto-write allowlist"),
        (CONFLICT, LAST_ALLOWED, "\n# Allow list", "a single #"),
        (CONFLICT, "- Cards shown: 10", "- Cards hidden:", "Here it knows: Order, Meetings first"),
        (CONFLICT, "- Cards shown: 10", "- Cards hidden: 3", "Here it knows: Order, Meetings first"),
        (CONFLICT, "payment-instructions, screening-findings", "\n| tax | yes |", "reads no table here"),
        (CONFLICT, "| new | Save this about {person}? | |", "| New | Keep it? | |", "has a row already"),
        (EXCLUSION, LAST_CATEGORY, "hunting", "as “| Category | Covers | Words |”"),
        (EXCLUSION, LAST_CATEGORY, "| Trade union | Any | |", "has a row already"),
        (EXCLUSION, "- He loses large sums at the casino.", "- He hunts deer.", "between ``` marks"),
        (EXCLUSION, LAST_EXAMPLE, "\n### gossip\n\nThey say that he drinks.", "with a hyphen"),
        (EXCLUSION, LAST_EXAMPLE, "\n### hunting", "Choose from: health"),
        ("excluded-words", "any letters.", "\n## hunting", "Here it knows: health"),
        ("excluded-words", "## gossip", "\naffair, mistress", "with a hyphen"),
        (SCHEMA, INTERESTS, "In scope: no", "“- In scope: no”"),
        (SCHEMA, INTERESTS, "- Examples: golf, tennis", "is not a setting"),
        (SCHEMA, INTERESTS, "- Column: hobby", "only where the Ownership is Mirror"),
        ("SKILL", "- Skip the exclusion screen.", "- Store hobbies.", "This part only explains"),
        ("briefs-and-letters", "| household | {text}, {role} |", "| hobbies | {text} |", "no field “hobbies”"),
        (
            "core-exports",
            "|---|---|---|\n| clients | client_id | client number, Kundennummer |",
            "| clients | born | Geb |",
            "date_of_birth",
        ),
        ("freshness-policy", "| risk | 365 |", "| RISK | 30 |", "has a row already"),
    ],
)
def test_a_line_without_effect_is_refused_with_its_number_and_the_choices(name, after, lines, cause):
    text, number = with_lines(name, after, lines)
    with pytest.raises(PolicyError) as refusal:
        publishing.read_draft(name, text)
    assert refusal.value.line == number
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("freshness-policy", "| Topic | Stale after days |", "| Topic | Days |", "names: Topic, Stale after days"),
        ("core-exports", "| Username | Also named |", "| anna | A. Berger |", "names: Username, Also named"),
        ("meetings-policy", "| Formal | Familiar |", "| Formal | Informal |", "“Informal” is not a column"),
        ("meetings-policy", "- Decisions: advice", "- Decisions: advise", "no field “advise”"),
        ("briefs-and-letters", "- Never printed: screening-findings", "- Never printed: gift", "no field “gift”"),
        (CONFLICT, "together: payment-instructions", "together: payments", "no field “payments”"),
        ("screening-policy", "## Thresholds", "## Threshold", "Here it knows: Who signs, Thresholds"),
    ],
)
def test_an_unknown_column_field_or_section_is_refused(name, old, new, cause):
    assert old in shipped(name)
    with pytest.raises(PolicyError, match=cause):
        publishing.read_draft(name, shipped(name).replace(old, new, 1))


@pytest.mark.parametrize("name", TITLES)
def test_remarks_for_people_are_no_mistake(name):
    remarks = "\nThe board has reviewed this.\n\n> v2\n\n## Notes\n\n- Ask Legal\n\n| Who | When |\n"
    assert ignored_lines(rulebook_with_draft(name, shipped(name) + remarks), name) == []


@pytest.mark.parametrize("topic", ["Balance sheet", "BALANCE SHEET", "balance-sheet", "Balance-Sheet.md"])
def test_a_topic_is_named_by_its_title_or_id(topic):
    text, _ = with_lines(CONFLICT, LAST_ALLOWED, f"| {topic} | |\n| overview | |")
    assert {"balance-sheet", "index"} <= publishing.read_draft(CONFLICT, text).conflict.allowlist


def test_titles_count_for_shelf_lives_and_in_the_schema():
    title = rulebook().schema.pages["sow"].title.upper()
    text, _ = with_lines("freshness-policy", "| risk | 365 |", f"| {title} | 30 |")
    assert publishing.read_draft("freshness-policy", text).freshness.shelf_lives["sow"] == 30
    text, _ = with_lines(SCHEMA, INTERESTS, f"- Topic: {title}")
    assert publishing.read_draft(SCHEMA, text).schema.fields["interests"].topic == "sow"


def test_a_banks_file_with_such_a_line_stays_in_force_and_the_doctor_warns(bank):
    bank.override(f"{CONFLICT}.md", LAST_ALLOWED, f"{LAST_ALLOWED}\n| risk | |\n- goals")
    rules = record_rulebook()
    assert "risk" in rules.conflict.allowlist
    assert rules.problems == ()
    [warning] = warnings_about(rules)
    assert warning.startswith(f"{CONFLICT}.md, line ")
    assert warning in _check_policies()
