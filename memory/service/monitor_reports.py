"""This module writes what a monitor reports.

A monitor may revise its own proposals, and never what a person has confirmed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from memory.check.excluded_topics import redact_fact
from memory.check.judge import Judge
from memory.check.six_questions import Match
from memory.facts.fact import IN_FORCE, Fact, Source
from memory.models import Mined
from memory.service import namesakes, outcomes
from memory.service.checking import as_candidate, check_fact
from memory.service.record import UNCHANGED, Tally, apply_result
from memory.service.transaction import require_writable, write_as_system
from memory.store.change_log import REMY, Action
from memory.store.draft import Draft
from memory.store.journal import Mark
from memory.text.digests_and_ids import digest, new_id
from policies.rules.screening import FINDINGS

MARK_LENGTH = 40  # hexadecimal digits of a mark in the mining log


@dataclass
class Report:
    """A report is a monitor's view of one client, as it is now."""

    proposals: list[Fact] = field(default_factory=list)  # its own, each known by its key
    assessments: list[Fact] = field(default_factory=list)  # stored facts as it would have them, with its evidence
    lapsed: dict[str, str] = field(default_factory=dict)  # the ids of its proposals that have lost their cause, and why

    def __bool__(self) -> bool:
        return bool(self.proposals or self.assessments or self.lapsed)


def report(client_id: str, monitor: str, found: Report, *, judge: Judge) -> Tally:
    """Write a monitor's report on one client. Reporting the same again changes nothing."""

    def change(draft: Draft) -> Tally:
        require_writable(draft.client)
        tally = Tally()
        for proposal in found.proposals:
            heading = _record_proposal(draft, proposal, judge)
            tally[heading] += 1
        for assessed in found.assessments:
            for stored in draft.find(id=[assessed.id], status=IN_FORCE):
                heading = _record_assessment(draft, stored, assessed, judge)
                tally[heading] += 1
        for fact in draft.find(id=found.lapsed, status=IN_FORCE):
            if fact.monitor == monitor and not fact.confirmed_by:
                outcomes.retire(draft, fact, "history", Action.WITHDREW, found.lapsed[fact.id])
                tally["withdrawn"] += 1
        del tally[UNCHANGED]
        return tally

    return write_as_system(client_id, change, name=f"{REMY}'s {monitor} monitor")


def _record_proposal(draft: Draft, proposal: Fact, judge: Judge) -> str:
    """Record a proposal, or revise the one that has its key. Return the heading under which a run counts it."""
    known = draft.find(field=[proposal.field], key=[proposal.key])
    if proposal.field == FINDINGS:  # An earlier release let one be purged.
        known = [fact for fact in known if fact.status not in ("purged", "expired")]

    in_force = [fact for fact in known if fact.status in IN_FORCE]
    if in_force:
        stored = min(in_force, key=lambda fact: fact.status != "current")  # A current one goes before a held one.
        if proposal.is_namesake:  # Otherwise a change of the date on file would close a card unsigned.
            proposal = proposal.but(cells=proposal.cells | {"disposition": stored.cells["disposition"]})
        if _has_a_person_ruled_on(draft, stored):
            proposal = stored.but(sources=proposal.sources)  # It can only gain sources.
        return _record_assessment(draft, stored, proposal, judge)

    # What a person has turned down is not proposed again. What the monitor withdrew can be.
    if any(fact.status != "history" or fact.confirmed_by for fact in known):
        return UNCHANGED
    for fact in known:
        if fact.is_namesake:
            return _record_known_namesake(draft, fact, proposal)
    return _record_new_proposal(draft, proposal, judge)


def _record_known_namesake(draft: Draft, stored: Fact, proposal: Fact) -> str:
    """Judge a namesake again if anything about it has changed. Return the heading under which a run counts it."""
    if proposal.value == stored.value and not _sources_not_in(stored, proposal.sources):
        return UNCHANGED
    namesakes.judge_again(draft, stored, proposal)
    if proposal.is_namesake:
        return "revised"
    return "ask advisor"


def _has_a_person_ruled_on(draft: Draft, fact: Fact) -> bool:
    """Return whether somebody has confirmed or reworded the fact, or has answered its open question."""
    if fact.confirmed_by or fact.is_advisors:
        return True
    return any(question.new == fact.id and question.answers for question in draft.unsettled())


def _record_new_proposal(draft: Draft, proposal: Fact, judge: Judge) -> str:
    """Put a proposal through the check. One that is not stored gets a mark, so that this is logged only once."""
    mark = digest(proposal.field, proposal.key)[:MARK_LENGTH]
    if Mined.objects.filter(scope=draft.client.id, mark=mark).exists():
        return UNCHANGED
    result = check_fact(draft, proposal, judge)
    if result is None:
        return UNCHANGED
    if proposal.is_namesake and result.outcome == "ask advisor":
        namesakes.set_aside(draft, result.fact, result.as_question())
        return "namesakes"
    if result.outcome == "not stored":
        draft.marks.append(Mark(source=proposal.source.kind, mark=mark))
    apply_result(draft, result)
    return result.outcome


def _record_assessment(draft: Draft, stored: Fact, assessed: Fact, judge: Judge) -> str:
    """Bring a stored fact in line with a monitor's view of it. Return the heading under which a run counts it."""
    new_sources = _sources_not_in(stored, assessed.sources)
    has_same_value = assessed.value == stored.value
    if has_same_value and not new_sources:
        return UNCHANGED
    if new_sources:
        assessed = assessed.but(sources=new_sources)
    if redact_fact(assessed, draft.rules, judge) != assessed:
        return UNCHANGED

    revised = stored.but(
        text=assessed.text,
        amount=assessed.amount,
        due=assessed.due,
        cells=assessed.cells,
        sources=(*stored.sources, *new_sources),
    )
    if has_same_value:
        draft.put(revised)
        _log_new_sources(draft, revised, new_sources)
        return "corroborate"
    if stored.confirmed_by or stored.is_advisors:
        return _challenge(draft, stored, revised, new_sources)
    draft.put(revised)
    draft.log(Action.REVISED_PROPOSAL, revised, source=", ".join(map(str, new_sources)))
    return "revised"


def _sources_not_in(stored: Fact, sources: Sequence[Source]) -> tuple[Source, ...]:
    """Return those of the sources that repeat none of the stored fact's."""
    new_sources = []
    for source in sources:
        if not any(source.repeats(known) for known in stored.sources):
            new_sources.append(source)
    return tuple(new_sources)


def _log_new_sources(draft: Draft, fact: Fact, sources: Sequence[Source]) -> None:
    for source in sources:
        if source.note:
            draft.log(Action.NOTED, fact, details=[source.note], source=str(source))
        else:
            draft.log(Action.GAINED_SOURCE, fact, source=str(source))


def _challenge(draft: Draft, stored: Fact, revised: Fact, new_sources: Sequence[Source]) -> str:
    """Raise a conflict with a fact that a person stands behind, unless one is open or this one was raised before."""
    if stored.disputed:
        return UNCHANGED
    for earlier in draft.find(field=[stored.field]):
        if earlier.value == revised.value and all(source in earlier.sources for source in new_sources):
            return UNCHANGED

    challenger = revised.but(id=new_id(), basis="firm-inferred", origin="source-file")
    challenger = as_candidate(draft, challenger, draft.rules.schema.fields[stored.field])
    match = Match("different", stored)
    evaluation = outcomes.evaluate_against(draft, challenger, match)
    outcomes.hold(draft, challenger, outcomes.new_question(challenger, match, evaluation))
    return evaluation.outcome
