"""These functions do to a draft what each outcome means, whether the check or a person decided it.

None of them deletes anything. Each `because` is the reason that the change log gives.
"""

from django.utils import timezone

from memory.check.question import CONFLICT_KINDS, Answer, Outcome, Question
from memory.check.six_questions import Evaluation, Match, evaluate, options_on
from memory.check.slots import has_same_value
from memory.facts.fact import Fact, Source, Status
from memory.store.change_log import REMY, Action
from memory.store.draft import Draft


def add(draft: Draft, fact: Fact, because: str) -> Fact:
    """Make a fact current, and return it as it is stored."""
    draft.log(Action.ADDED, fact, source=str(fact.source), because=because)
    return draft.put(fact.but(status="current", successor=""))


def update(draft: Draft, fact: Fact, old: Fact, because: str) -> None:
    """Make a fact current, and move the one that it replaces to history."""
    added = add(draft, fact, because)
    move_to_history(draft, old, because, successor=added)


def corroborate(draft: Draft, stored: Fact, new: Fact, because: str) -> None:
    """Give a stored fact those sources of a new one that it does not have yet."""
    corroborated = stored.with_sources_of(new)
    if corroborated != stored:
        draft.put(corroborated)
        draft.log(Action.GAINED_SOURCE, corroborated, source=str(new.source), because=because)


def log_exclusion(draft: Draft, source: Source) -> None:
    """Note in the log that a passage of the source was not stored, without saying what it was."""
    because = f"exclusion-policy {draft.rules.versions['exclusion-policy']}"
    draft.log(Action.EXCLUDED_PASSAGE, source=str(source), because=because)


def hold(draft: Draft, fact: Fact, question: Question) -> None:
    """Store a fact as it is, with an open question about it."""
    draft.put(fact)
    action = Action.HELD if fact.status == "held" else Action.QUESTIONED
    draft.log(action, fact, source=str(fact.source), because=question.evaluation.authority)
    draft.ask(question)


def evaluate_against(draft: Draft, fact: Fact, match: Match | None) -> Evaluation:
    """Ask the six questions about a fact that has passed the screen, and whose match is known."""
    return evaluate(fact, client=draft.client.id, excluded=False, match=match, rules=draft.rules)


def new_question(fact: Fact, match: Match | None, evaluation: Evaluation) -> Question:
    """Return the question that an evaluation leaves to the advisor."""
    assert evaluation.form is not None, "only the outcome 'ask advisor' leaves a question"
    return Question(
        new=fact.id, stored=_id_of(match), form=evaluation.form, evaluation=evaluation, asked_at=timezone.now()
    )


def move_to_history(draft: Draft, fact: Fact, because: str, successor: Fact | None = None) -> None:
    """Retire a fact to its page's history."""
    retire(draft, fact, "history", Action.MOVED_TO_HISTORY, because, successor)


def retire(
    draft: Draft, fact: Fact, status: Status, action: Action, because: str, successor: Fact | None = None
) -> None:
    """Take a fact out of force, log that, and see to the questions that concerned it."""
    draft.log(action, fact, because=because)
    retire_unlogged(draft, fact, status, successor)


def retire_unlogged(draft: Draft, fact: Fact, status: Status, successor: Fact | None = None) -> None:
    """Retire a fact, and leave its line in the log to the caller."""
    successor_id = successor.id if successor else ""
    draft.put(fact.but(status=status, disputed=False, challenges="", successor=successor_id))
    for question in draft.unsettled(new=[fact.id]):
        close_as_moot(draft, question, "not stored", "The fact is no longer in question.")
    for question in draft.unsettled(stored=[fact.id]):
        ask_again(draft, question, _match_with_successor(draft, question, successor))


def _match_with_successor(draft: Draft, question: Question, successor: Fact | None) -> Match | None:
    """Relate a question's fact to the successor of its stored one. What only resembled that contradicts nothing."""
    if successor is None:
        return None
    field = draft.rules.schema.fields.get(successor.field)
    if field and has_same_value(draft.fact(question.new), successor, field):
        return Match("same", successor)
    if question.form in CONFLICT_KINDS:
        return Match("different", successor)
    return Match("similar", successor)


def ask_again(draft: Draft, question: Question, match: Match | None) -> None:
    """Put an unsettled question against another match, or close it if that leaves nothing to ask."""
    new = draft.fact(question.new)
    if question.stored:
        draft.put(draft.fact(question.stored))  # so that its dispute is looked at again
    if new.field in draft.rules.schema.frozen:  # It cannot be evaluated, and waits as a plain question.
        draft.ask(question.but(form="new", stored=""))
        return

    evaluation = evaluate_against(draft, new, match)
    if match and match.relation == "same":
        close_as_moot(draft, question, "corroborate", "The memory now says the same.")
        if new.status == "held":
            corroborate(draft, draft.fact(match.fact.id), new, evaluation.authority)
            retire(draft, new, "merged", Action.MERGED, evaluation.authority, draft.fact(match.fact.id))
        return

    is_contradicted = match is not None and match.relation == "different"
    if new.status == "current" and not is_contradicted:
        close_as_moot(draft, question, "corroborate", "Nothing contradicts it any more.")
        return

    if evaluation.form is None:  # What was once put to a person is never saved behind their back.
        evaluation = question.evaluation.but(form="new", stored="", options=options_on("new", draft.rules.conflict))
    draft.ask(question.but(stored=_id_of(match), form=evaluation.form, evaluation=evaluation))


def close_as_moot(draft: Draft, question: Question, outcome: Outcome, note: str) -> None:
    """Close a question in Remy's name, because it no longer needs a person's answer."""
    answer = Answer(by=REMY, at=draft.now, option="", outcome=outcome, revision=draft.revision, note=note)
    draft.ask(question.but(state="closed", answers=(*question.answers, answer)))
    draft.log(Action.CLOSED_QUESTION, details=[question.id, outcome], because=note)


def _id_of(match: Match | None) -> str:
    if match is None:
        return ""
    return match.fact.id
