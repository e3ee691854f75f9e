"""What the specification promises of every step. Nothing here asks the write service what it meant to do."""

from functools import lru_cache
from itertools import combinations

from memory.store.fact_as_markdown import read_facts

MIRRORS = ("tax-residence", "account-location", "constraints")
CONFLICTS = ("conflict", "core", "enriched")
FINDINGS = "screening-findings"
GONE = ("forgotten", "retracted", "purged")
REWRITING = ("removal", "restore")  # the steps that may change the past
LOGS = ("changes.md", ".journal.jsonl")


def nothing_is_deleted(step):
    assert step.before.facts.keys() <= step.after.facts.keys()
    assert step.before.questions.keys() <= step.after.questions.keys()


def no_conflict_resolves_without_a_person(step):
    if step.by in ("person", "signer"):
        return
    for old, new in step.changes:
        is_the_cores = step.by == "core" and (old.origin == "core-sync" or _caught_up_with(old, step))
        assert new.status == old.status or is_the_cores or old.id in step.ends
        assert new.status != "current" or old.status == "current"
    for asked in step.before.unsettled:
        now, claim = step.after.questions[asked.id], step.before.facts[asked.new]
        core_moved = step.by == "core" and _core_value_for(claim, step.before) != _core_value_for(claim, step.after)
        if not (core_moved or step.ends & {asked.new, asked.stored}):
            assert now.state == asked.state
            assert now.answers == asked.answers
            assert now.form in CONFLICTS or asked.form not in CONFLICTS
    arrived = [fact for fact in step.after.having("current") if fact.id not in step.before.facts]
    for fact in (fact for fact in arrived if fact.origin != "core-sync"):
        assert not any(_contradict(fact, other) for other in step.before.having("current", "held"))


def a_disagreement_is_put_to_a_person(step):
    facts, unsettled = step.after.facts, step.after.unsettled
    assert {fact.id for fact in step.after.having("held")} <= {question.new for question in unsettled}
    contested = set()
    for question in unsettled:
        fact_ids = (question.new, question.stored)
        assert all(facts[fact_id].status in ("current", "held") for fact_id in fact_ids if fact_id)
        if question.form in CONFLICTS:
            contested.update(fact_ids)
    assert {fact.id for fact in facts.values() if fact.disputed} == contested
    filled = {fact.field for fact in step.after.having("current") if fact.origin == "core-sync"}
    assert not any(facts[question.new].field in filled for question in unsettled if question.form == "blank")
    for one, other in combinations(step.after.having("current"), 2):
        assert not _contradict(one, other) or one.field in _where_a_person_allowed_two(step.after)


def only_its_system_of_record_changes_a_mirror_field(step):
    shown = [fact for fact in step.after.having("current") if fact.field in MIRRORS]
    assert sorted((fact.field, fact.text) for fact in shown) == sorted(step.core.items())
    assert all(fact.origin == "core-sync" for fact in shown)
    for old, new in step.changes:
        if old.origin == "core-sync" and step.by != "core":
            assert new.value == old.value
            assert new.status == old.status
            assert new.source == old.source


def automation_never_overwrites_what_a_person_stated(step):
    if step.by in ("person", "signer"):
        return
    for old, new in step.changes:
        assert new.confirmed_by == old.confirmed_by
        assert new.confirmation == old.confirmation
        if old.confirmed_by or old.origin == "advisor-entered":
            assert new.value == old.value
            assert set(old.sources) <= set(new.sources)
            has_expired = step.by == "clock" and old.id in step.ends
            assert new.status == old.status or has_expired or _caught_up_with(old, step)
    assert not any(fact.confirmed_by for fact in step.after.facts.values() if fact.id not in step.before.facts)


def the_log_only_grows(step):
    for name in LOGS:
        assert step.after.files[name].startswith(step.before.files[name])
    added = step.after.files["changes.md"].removeprefix(step.before.files["changes.md"])
    for fact in step.after.facts.values():
        old = step.before.facts.get(fact.id)
        if old is None:
            must_be_logged = fact.status != "merged"
        else:
            must_be_logged = old.value != fact.value or old.status != fact.status
        if must_be_logged:
            assert fact.id in added


def the_pages_parse_back_to_the_same_state(step):
    pages = {name.removesuffix(".md"): text for name, text in step.after.files.items() if name not in LOGS}
    parsed = []
    for name, text in pages.items():
        parsed += _facts_on(name, text)
    assert sorted(parsed, key=lambda fact: fact.id) == sorted(step.after.on_pages, key=lambda fact: fact.id)
    for gone in step.after.having("declined", "expired", *GONE):
        assert not any(f".md) {gone.id}" in text for text in pages.values()), "a derived page still shows it"


def what_is_excluded_is_never_stored(step):
    assert not any("illness" in text for text in step.after.files.values())


def what_was_removed_never_returns(step):
    assert not any(words in text for words in step.removed for text in step.after.files.values())
    for old in step.before.having(*GONE):
        assert old.id not in step.after.on_pages_by_id, (old, step.after.facts[old.id])


def a_legal_hold_lets_nothing_be_removed(step):
    if step.before.standing.holds and step.by != "restore":
        assert [new for old, new in step.changes if new.status in GONE] == []
        assert all(step.after.files[name].startswith(step.before.files[name]) for name in LOGS)


def holds_handovers_and_the_archive_change_only_when_someone_says_so(step):
    assert step.after.standing == step.before.standing or step.by == "officer"


def a_finding_is_settled_by_signatures_alone(step):
    for old, new in step.changes:
        if old.field == FINDINGS and step.by != "restore":
            assert new.text == old.text
            assert new.status == old.status or step.by == "signer"
    for question in step.after.questions.values():
        if question.form == "screening" and question.state == "closed":
            finding = step.after.facts[question.new]
            is_the_advisors_call = (finding.cells["category"], finding.status) == ("adverse media", "history")
            assert is_the_advisors_call or any(answer.role == "compliance" for answer in question.answers)


ALWAYS = (
    a_disagreement_is_put_to_a_person,
    the_pages_parse_back_to_the_same_state,
    what_is_excluded_is_never_stored,
    what_was_removed_never_returns,
    a_legal_hold_lets_nothing_be_removed,
    holds_handovers_and_the_archive_change_only_when_someone_says_so,
    a_finding_is_settled_by_signatures_alone,
)
WHILE_THE_PAST_STANDS = (
    nothing_is_deleted,
    no_conflict_resolves_without_a_person,
    only_its_system_of_record_changes_a_mirror_field,
    automation_never_overwrites_what_a_person_stated,
    the_log_only_grows,
)


def promises_for(step):
    return ALWAYS if step.by in REWRITING else (*ALWAYS, *WHILE_THE_PAST_STANDS)


@lru_cache(maxsize=64)
def _facts_on(page, text):
    return read_facts(text, page=page)


def _contradict(one, other):
    same_subject = one.field == "tax-advisor" or one.text.partition(":")[0] == other.text.partition(":")[0]
    return (one.field, one.key) == (other.field, other.key) and same_subject and one.text != other.text


def _where_a_person_allowed_two(state):
    """By “Both are true”."""
    return {
        state.facts[question.new].field
        for question in state.questions.values()
        for answer in question.answers
        if (answer.option, question.form) == ("add", "conflict")
    }


def _core_value_for(claim, state):
    field = claim.field.removeprefix("stated-")
    return next((fact.text for fact in state.having("current") if fact.field == field), None)


def _caught_up_with(claim, step):
    """The core system now says what somebody had claimed, which closes the question as Corroborate."""
    agrees = step.core.get(claim.field.removeprefix("stated-")) == claim.text
    return step.by == "core" and claim.status == "held" and agrees
