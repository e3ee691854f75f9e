"""This write records what a second reading of old items finds, unless it has had its answer or is out of date."""

from collections.abc import Sequence

from memory.check.judge import Judge
from memory.check.slots import find_match
from memory.facts.fact import ON_PAGE, Fact
from memory.service.checking import CheckResult, check_fact
from memory.service.record import UNCHANGED, Tally, apply_result
from memory.service.transaction import require_writable, write_as_system
from memory.store.draft import Draft


def record_missed(client_id: str, facts: Sequence[Fact], *, judge: Judge) -> Tally:
    """Record what a better reader finds in items that were read before.

    It only ever adds what was missed, so repeating it changes nothing.
    """

    def change(draft: Draft) -> Tally:
        require_writable(draft.client)
        tally = Tally()
        for fact in facts:
            heading = _record_if_missed(draft, fact, judge)
            tally[heading] += 1
        return tally

    return write_as_system(client_id, change)


def _record_if_missed(draft: Draft, new: Fact, judge: Judge) -> str:
    """Record a statement unless it has had its answer. Return the heading under which a run counts it."""
    if _is_about_another_client(draft, new):
        return UNCHANGED
    result = check_fact(draft, new, judge, is_reread=True)
    if result is None or _changes_nothing(result) or _is_out_of_date(draft, result, judge):
        return UNCHANGED
    apply_result(draft, result)
    return result.outcome


def _is_about_another_client(draft: Draft, new: Fact) -> bool:
    """Return whether the advisor has answered "Wrong client" for the item, and has not moved it back since."""
    was_retracted = any(_cites_item_of(fact, new) for fact in draft.find(status=["retracted"]))
    if not was_retracted:
        return False
    was_moved_back = any(_cites_item_of(fact, new) for fact in draft.find(status=ON_PAGE))
    return not was_moved_back


def _cites_item_of(fact: Fact, new: Fact) -> bool:
    return any(source.is_from_item_of(new.source) for source in fact.sources)


def _changes_nothing(result: CheckResult) -> bool:
    """Return whether the outcome would be no more than a line in the log, which every reread would write again."""
    if result.outcome == "corroborate" and result.match:
        stored = result.match.fact
        return _cites_item_of(stored, result.fact) or stored.with_sources_of(result.fact) == stored
    return result.outcome == "not stored"


def _is_out_of_date(draft: Draft, result: CheckResult, judge: Judge) -> bool:
    """Return whether the statement has expired, or something later has settled its subject."""
    new = result.fact
    match = result.match
    if new.expires and new.expires < draft.today:
        return True
    if match and match.relation == "same":
        return False
    if match and match.relation == "different" and match.fact.confirmed_by:
        return match.fact.last_heard >= new.source.date
    return _repeats_a_replaced_value(draft, new, judge)


def _repeats_a_replaced_value(draft: Draft, new: Fact, judge: Judge) -> bool:
    """Return whether the statement repeats a fact in history, and is no later than that fact's successor."""
    replaced = []
    for earlier in draft.find(key=[""], status=["history"]):
        if earlier.successor and draft.fact(earlier.successor).last_heard >= new.source.date:
            replaced.append(earlier.but(status="current"))  # The matcher passes over history.
    match = find_match(new, replaced, draft.rules.schema, judge)
    return match is not None and match.relation == "same"
