"""Records what a better reader finds in items that were read before. It only ever adds what was missed."""

from collections.abc import Sequence

from memory.check.matching import Judge, find_match
from memory.facts.fact import ON_PAGE, Fact
from memory.service.recording import Tally, Weighed, carry_out, weigh
from memory.service.writing import REMY, require_writable, write
from memory.store.draft import Draft


def record_missed(client_id: str, facts: Sequence[Fact], *, judge: Judge) -> Tally:
    """Put through the check those of the statements that have not had their answer. Repeating this changes nothing."""

    def change(draft: Draft) -> Tally:
        require_writable(draft)
        tally = Tally()
        for fact in facts:
            tally[_consider_again(draft, fact, judge)] += 1
        return tally

    return write(client_id, REMY, change)


def _consider_again(draft: Draft, new: Fact, judge: Judge) -> str:
    if _is_about_another_client(draft, new):
        return "unchanged"
    weighed = weigh(draft, new, judge, is_reread=True)
    if weighed is None or _changes_nothing(weighed) or _is_out_of_date(draft, weighed, judge):
        return "unchanged"
    carry_out(draft, weighed)
    return weighed.evaluation.outcome


def _is_about_another_client(draft: Draft, new: Fact) -> bool:
    """Return whether the advisor has answered "Wrong client" for the item, and has not moved it back since."""
    if not any(_cites_item_of(fact, new) for fact in draft.find(status=["retracted"])):
        return False
    return not any(_cites_item_of(fact, new) for fact in draft.find(status=ON_PAGE))


def _cites_item_of(fact: Fact, new: Fact) -> bool:
    return any(source.is_from_item_of(new.source) for source in fact.sources)


def _changes_nothing(weighed: Weighed) -> bool:
    """Return whether the outcome would be no more than a line in the log, which every reread would write again."""
    new, match, evaluation = weighed
    if evaluation.outcome == "corroborate" and match:
        return _cites_item_of(match.fact, new) or match.fact.with_sources_of(new) == match.fact
    return evaluation.outcome == "not stored"


def _is_out_of_date(draft: Draft, weighed: Weighed, judge: Judge) -> bool:
    """Return whether the statement has expired, or something later has settled its subject."""
    new, match, _ = weighed
    if new.expires and new.expires < draft.today:
        return True
    if match and match.relation == "same":
        return False
    if match and match.relation == "different" and match.fact.confirmed_by:
        return match.fact.last_heard >= new.source.date
    return _repeats_a_replaced_value(draft, new, judge)


def _repeats_a_replaced_value(draft: Draft, new: Fact, judge: Judge) -> bool:
    replaced = []
    for earlier in draft.find(key=[""], status=["history"]):
        if earlier.successor and draft.fact(earlier.successor).last_heard >= new.source.date:
            replaced.append(earlier.but(status="current"))  # the matcher passes over history
    match = find_match(new, replaced, draft.rules.schema, judge)
    return match is not None and match.relation == "same"
