"""What a monitor writes. It may revise its own proposals, and never what a person has confirmed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from memory.check.evaluation import Match, evaluate
from memory.check.matching import Judge
from memory.facts.fact import IN_FORCE, Fact, Source
from memory.models import Mined
from memory.service import outcomes
from memory.service.recording import Tally, as_candidate, carry_out, screen, weigh
from memory.service.writing import REMY, require_writable, write
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.store.journal import Mark
from memory.text.strings import digest, new_id
from policies.rules.screening import FINDINGS


@dataclass
class Report:
    """A monitor's view of one client, as it is now."""

    proposals: list[Fact] = field(default_factory=list)  # its own, each known by its key
    assessments: list[Fact] = field(default_factory=list)  # stored facts as it would have them, with its evidence
    lapsed: dict[str, str] = field(default_factory=dict)  # the ids of its proposals that have lost their cause, and why

    def __bool__(self) -> bool:
        return bool(self.proposals or self.assessments or self.lapsed)


def report(client_id: str, monitor: str, found: Report, *, judge: Judge) -> Tally:
    """Reporting the same again changes nothing."""

    def change(draft: Draft) -> Tally:
        require_writable(draft)
        tally = Tally(_propose(draft, new, judge) for new in found.proposals)
        for assessed in found.assessments:
            for stored in draft.find(id=[assessed.id], status=IN_FORCE):
                tally[_assess(draft, stored, assessed, judge)] += 1
        for fact in draft.find(id=found.lapsed, status=IN_FORCE):
            if fact.monitor == monitor and not fact.confirmed_by:
                outcomes.retire(draft, fact, "history", Action.WITHDREW, found.lapsed[fact.id])
                tally["withdrawn"] += 1
        del tally["unchanged"]
        return tally

    return write(client_id, f"{REMY}'s {monitor} monitor", change)


def _propose(draft: Draft, new: Fact, judge: Judge) -> str:
    known = draft.find(field=[new.field], key=[new.key])
    if new.field == FINDINGS:  # an earlier release let one be purged
        known = [fact for fact in known if fact.status not in ("purged", "expired")]
    for stored in sorted((fact for fact in known if fact.status in IN_FORCE), key=lambda fact: fact.status):
        is_answered = any(question.new == stored.id and question.answers for question in draft.unsettled())
        is_its_own = not (stored.confirmed_by or stored.is_advisors or is_answered)
        return _assess(draft, stored, new if is_its_own else stored.but(sources=new.sources), judge)
    if any(fact.status != "history" or fact.confirmed_by for fact in known):
        return "unchanged"  # a person has turned it down. What the monitor withdrew can come again.
    mark = digest(new.field, new.key)[:40]
    if Mined.objects.filter(scope=draft.client.id, mark=mark).exists() or not (weighed := weigh(draft, new, judge)):
        return "unchanged"
    if weighed.evaluation.outcome == "not stored":  # so that it is logged once
        draft.marks.append(Mark(source=new.source.kind, mark=mark))
    carry_out(draft, weighed)
    return weighed.evaluation.outcome


def _assess(draft: Draft, stored: Fact, assessed: Fact, judge: Judge) -> str:
    further = tuple(source for source in assessed.sources if not any(map(source.repeats, stored.sources)))
    if assessed.value == stored.value and not further:
        return "unchanged"
    assessed = assessed.but(sources=further or assessed.sources)
    if screen(draft, assessed, judge) != assessed:
        return "unchanged"
    values = {name: getattr(assessed, name) for name in ("text", "amount", "due", "cells")}
    revised = stored.but(**values, sources=(*stored.sources, *further))
    if assessed.value == stored.value:
        for source in further:
            draft.put(revised)
            if source.note:
                draft.log(Action.NOTED, revised, details=[source.note], source=str(source))
            else:
                draft.log(Action.GAINED_SOURCE, revised, source=str(source))
        return "corroborate"
    if not (stored.confirmed_by or stored.is_advisors):
        draft.log(Action.REVISED_PROPOSAL, draft.put(revised), source=", ".join(map(str, further)))
        return "revised"
    return _challenge(draft, stored, revised, further)


def _challenge(draft: Draft, stored: Fact, revised: Fact, further: Sequence[Source]) -> str:
    earlier = (fact for fact in draft.find(field=[stored.field]) if fact.value == revised.value)
    if stored.disputed or any(all(source in fact.sources for source in further) for fact in earlier):
        return "unchanged"
    rival = revised.but(id=new_id(), basis="firm-inferred", origin="source-file")
    rival = as_candidate(draft, rival, draft.rules.schema.fields[stored.field])
    match = Match("different", stored)
    evaluation = evaluate(rival, client=draft.client.id, excluded=False, match=match, rules=draft.rules)
    outcomes.hold(draft, rival, outcomes.question_on(rival, match, evaluation))
    return evaluation.outcome
