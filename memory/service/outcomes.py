"""What each outcome does to a draft, whether the check or a person decided it. None of them deletes anything."""

from typing import Any

from django.utils import timezone

from memory.check.evaluation import Evaluation, Match, evaluate
from memory.check.matching import same_value
from memory.check.question import KINDS, Answer, Outcome, Question
from memory.facts.fact import Fact, Status
from memory.service.writing import REMY
from memory.store.changes import Action
from memory.store.draft import Draft


def add(draft: Draft, fact: Fact, because: str) -> Fact:
    draft.log(Action.ADDED, fact, source=str(fact.source), because=because)
    return draft.put(fact.but(status="current", successor=""))


def update(draft: Draft, fact: Fact, old: Fact, because: str) -> Fact:
    fact = add(draft, fact, because)
    retire(draft, old, "history", Action.MOVED_TO_HISTORY, because, successor=fact)
    return fact


def corroborate(draft: Draft, stored: Fact, new: Fact, because: str) -> None:
    if (backed := stored.with_sources_of(new)) != stored:
        draft.log(Action.GAINED_SOURCE, draft.put(backed), source=str(new.source), because=because)


def question_on(fact: Fact, match: Match | None, evaluation: Evaluation) -> Question:
    return Question(new=fact.id, asked_at=timezone.now(), **_framing(match, evaluation))


def hold(draft: Draft, fact: Fact, question: Question) -> None:
    draft.put(fact)
    action = Action.HELD if fact.status == "held" else Action.QUESTIONED
    draft.log(action, fact, source=str(fact.source), because=question.evaluation.authority)
    draft.ask(question)


def retire(
    draft: Draft, fact: Fact, status: Status, action: Action, because: str, successor: Fact | None = None
) -> None:
    """Takes a fact out of force, and sees to the questions that concerned it."""
    draft.log(action, fact, because=because)
    take_out(draft, fact, status, successor)


def take_out(draft: Draft, fact: Fact, status: Status, successor: Fact | None = None) -> None:
    """Retire a fact, and leave its line in the log to the caller."""
    draft.put(fact.but(status=status, disputed=False, challenges="", successor=successor.id if successor else ""))
    for question in draft.unsettled():
        if question.new == fact.id:
            settle(draft, question, "not stored", "The fact is no longer in question.")
        elif question.stored == fact.id:
            reframe(draft, question, _match_with(draft, question, successor) if successor else None)


def _match_with(draft: Draft, question: Question, successor: Fact) -> Match:
    """Relate a question's fact to the successor of its stored one. What only resembled that contradicts nothing."""
    field = draft.rules.schema.fields.get(successor.field)
    if field and same_value(draft.fact(question.new), successor, field):
        return Match("same", successor)
    return Match("different" if question.form in KINDS else "similar", successor)


def reframe(draft: Draft, question: Question, match: Match | None) -> None:
    """Puts an unsettled question again, because what it was asked against has changed."""
    new = draft.fact(question.new)
    if question.stored:
        draft.put(draft.fact(question.stored))  # so that its dispute is looked at again
    if new.field in draft.rules.schema.frozen:  # it cannot be evaluated, and waits as a plain question
        return draft.ask(question.but(form="new", stored=""))
    evaluation = evaluate(new, client=draft.client.id, excluded=False, match=match, rules=draft.rules)
    if match and match.relation == "same":
        settle(draft, question, "corroborate", "The memory now says the same.")
        if new.status == "held":
            corroborate(draft, draft.fact(match.fact.id), new, evaluation.authority)
            retire(draft, new, "merged", Action.MERGED, evaluation.authority, draft.fact(match.fact.id))
    elif new.status == "current" and (match is None or match.relation != "different"):
        settle(draft, question, "corroborate", "Nothing contradicts it any more.")
    else:
        if evaluation.form is None:  # what was once put to a person is never saved behind their back
            evaluation = question.evaluation.but(form="new", stored="", options=_options(draft))
        draft.ask(question.but(**_framing(match, evaluation)))
    return None


def settle(draft: Draft, question: Question, outcome: Outcome, note: str) -> None:
    answer = Answer(by=REMY, at=draft.now, option="", outcome=outcome, revision=draft.revision, note=note)
    draft.ask(question.but(state="closed", answers=(*question.answers, answer)))
    draft.log(Action.CLOSED_QUESTION, details=[question.id, outcome], because=note)


def _options(draft: Draft) -> tuple[str, ...]:
    return tuple(button.option for button in draft.rules.conflict.buttons_on("new"))


def _framing(match: Match | None, evaluation: Evaluation) -> dict[str, Any]:
    return {"stored": match.fact.id if match else "", "form": evaluation.form, "evaluation": evaluation}
