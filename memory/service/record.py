"""This module records new facts: it puts each through the check, and carries out the outcome."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from memory.check.judge import Judge
from memory.check.slots import COMPARED
from memory.facts.fact import Fact, Source
from memory.service import outcomes
from memory.service.checking import CheckResult, check_fact
from memory.service.register_duplicates import add_row
from memory.service.transaction import require_writable, write_as_system, write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.store.journal import Mark

Tally = Counter[str]  # how many facts a run counts under each heading, most of which are outcomes
UNCHANGED = "unchanged"  # the heading for a fact about which there was nothing to decide


@dataclass(frozen=True)
class Recorded:
    """This says what became of the facts of one write."""

    results: list[CheckResult | None]  # one for each fact, in order; None where there was nothing to decide
    tally: Tally


def record_facts(
    client_id: str,
    facts: Sequence[Fact],
    *,
    judge: Judge,
    user: User | None = None,
    past: Sequence[Fact] = (),
    dropped: Sequence[Source] = (),
    marks: Iterable[tuple[str, str]] = (),
    may_corroborate: bool = True,
) -> Recorded:
    """Check the facts and carry out their outcomes in one write, as the user or else as Remy.

    `past` are facts that were over before Remy read them. They go to history, and raise no card.
    `dropped` names the sources that lost a passage to the screen, and `marks` are entries for the mining log.
    Without `may_corroborate`, a repeat is reported as such but gives the stored fact no further source.
    """
    mining_marks = [Mark(source=source, mark=mark) for source, mark in marks]
    keys = {fact.key for fact in facts}

    def change(draft: Draft) -> Recorded:
        require_writable(draft.client)
        for source in dropped:
            outcomes.log_exclusion(draft, source)
        draft.marks += mining_marks
        draft.load(key={"", *keys}, status=COMPARED)  # One query serves the checks of all the facts.

        for fact in past:
            _record_as_past(draft, fact, judge)
        results = []
        tally = Tally()
        for fact in facts:
            result = check_fact(draft, fact, judge)
            if result and (may_corroborate or result.outcome != "corroborate"):
                apply_result(draft, result)
            results.append(result)
            tally[_tally_heading(result)] += 1
        if dropped:
            tally["not stored"] += len(dropped)
        return Recorded(results, tally)

    if user:
        return write_as_user(user, client_id, change, needs_a_model=True)
    return write_as_system(client_id, change)


def _record_as_past(draft: Draft, fact: Fact, judge: Judge) -> None:
    """Put a fact in history, unless the check finds it excluded, barred or on file. It contradicts nothing."""
    result = check_fact(draft, fact, judge)
    if result is None:
        return
    if result.outcome not in ("add", "ask advisor"):
        apply_result(draft, result)
        return
    past = draft.put(fact.but(status="history", learned=draft.today))
    draft.log(Action.NOTED_AS_PAST, past, source=str(past.source), because="it was long past when Remy read it")


def record_in_draft(draft: Draft, fact: Fact, judge: Judge) -> str:
    """Check one fact and carry out its outcome. Return the heading under which a run counts it."""
    result = check_fact(draft, fact, judge)
    if result:
        apply_result(draft, result)
    return _tally_heading(result)


def _tally_heading(result: CheckResult | None) -> str:
    if result is None:
        return UNCHANGED
    is_a_register_row = result.outcome == "update" and result.fact.origin != "core-sync"
    if is_a_register_row:
        return "logged"
    return result.outcome


def apply_result(draft: Draft, result: CheckResult) -> None:
    """Carry out the outcome that the check has given a fact."""
    new = result.fact
    match = result.match
    because = result.evaluation.authority
    if result.outcome == "update":
        if match:
            outcomes.update(draft, new.but(confidence="confirmed"), match.fact, because)
        else:
            add_row(draft, new.but(confidence="confirmed"), because)
    elif result.outcome == "not stored":
        if match:
            draft.log(Action.IGNORED_REPEAT, details=[match.fact.id], source=str(new.source), because=because)
        else:
            outcomes.log_exclusion(draft, new.source)
    elif result.outcome == "corroborate" and match:
        outcomes.corroborate(draft, match.fact, new, because)
    elif result.outcome == "add":
        add_row(draft, new.but(confidence="probable"), because)
    else:
        outcomes.hold(draft, new, result.as_question())
