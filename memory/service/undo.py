"""Undo is a further write, which puts back what an answer changed. The log keeps both.

A fact has three states here: `before` the revision that is undone, `after` it, and `now`.
"""

from collections.abc import Collection, Sequence
from functools import partial

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.judge import Judge
from memory.check.question import CONFLICT_KINDS, Answer, Question
from memory.check.slots import find_match
from memory.facts.fact import IN_FORCE, Fact
from memory.models.contents import Entry, FactRow
from memory.service import outcomes
from memory.service.answers import write_decision
from memory.service.checking import as_candidate
from memory.service.transaction import try_as_user
from memory.service.typed_cards import make_typed_card
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.store.journal import Payload
from policies.rules.schema import CONFIRMED_ADDRESSES

TOO_LATE = "This was undone already, or has changed since. Correct the fact on its page instead."


def undo_revision(user: User, client_id: str, revision: int, *, judge: Judge) -> str:
    """Take back a revision's answers, edit or change of tasks. Return the id of a card that is open again, or ""."""
    change = partial(_undo, revision=revision, judge=judge)
    return write_decision(user, client_id, change, judge=judge, needs_a_model=True)


def try_undo(user: User, client_id: str, revision: int, *, judge: Judge) -> None:
    """Raise whatever `undo_revision` would, and write nothing."""
    try_as_user(user, client_id, partial(_undo, revision=revision, judge=judge))


def _undo(draft: Draft, *, revision: int, judge: Judge) -> str:
    written = _load_undoable(draft, revision)
    answered = _questions_answered_in(written, revision)
    typed_ids = {question.new for question in answered if _came_with_its_answer(question, revision)}
    before = _facts_before(draft, written, revision, typed_ids)

    # What the revision created had no state before it, and is merged into the fact that it replaced.
    created = [fact for fact in written.facts if fact.id not in before]
    replaced_id = _id_replaced_by_edit(written.facts, created)
    for fact in created:
        before[fact.id] = fact.but(status="merged", successor=replaced_id)

    questions = [question for question in written.questions if not _has_moved_on(draft, question, revision)]
    _require_unchanged(draft, written.facts, questions, before)
    for after in written.facts:
        comes_back = after.status not in IN_FORCE and before[after.id].status in IN_FORCE
        if comes_back:
            _require_not_overtaken(draft, before[after.id], revision, judge)

    for after in written.facts:
        _put_fact_back(draft, before[after.id], after, revision, was_typed=after.id in typed_ids)
    for fact in created:
        _hand_back_sources(draft, fact, replaced_id)
    for question in questions:
        _put_question_back(draft, draft.question(question.id), revision)
    _mend_other_questions(draft, {question.id for question in questions})
    draft.log(Action.UNDID, details=[revision])
    return _first_reopened_card(draft, answered)


def revisions_built_upon(client_ids: Collection[str], revisions: Collection[int]) -> set[tuple[str, int]]:
    """Return the client and number of each of these revisions whose undo is refused because a fact has changed again.

    It is quick and asks no model. Only `try_undo` finds every reason.
    """
    rows = FactRow.objects.filter(client__in=client_ids)
    replaced = list(rows.filter(since__in=revisions).exclude(until=None))
    states = {}
    for row in rows.filter(fact_id__in={row.fact_id for row in replaced}):
        states[row.fact_id, row.until] = row

    built_upon = set()
    for after in replaced:
        before = states.get((after.fact_id, after.since))
        was_changed = before is None or not _are_alike(before.fact, after.fact)
        if was_changed and not _are_alike(states[after.fact_id, None].fact, after.fact):
            built_upon.add((after.client_id, after.since))
    return built_upon


def _load_undoable(draft: Draft, revision: int) -> Payload:
    """Return what the revision wrote, if it is of a kind that an advisor can take back."""
    entry = Entry.objects.filter(client=draft.client, revision=revision).first()
    if entry is None:
        raise NotFound("There is no such answer.")
    written = Payload.model_validate(entry.record["payload"])
    is_an_answer = bool(_questions_answered_in(written, revision))
    if not (is_an_answer or _acts_on_tasks(written) or _confirms_an_address(written)):
        raise NotFound("There is no such answer.")
    for fact in written.facts:
        if fact.status == "purged" or fact.field in draft.rules.schema.frozen:
            raise Refused("What this answer was about has been removed, or taken out of scope.")
    if any(question.form == "screening" for question in written.questions):
        raise Refused("A signature on a screening finding stands. Compliance can reopen the finding.")
    return written


def _acts_on_tasks(written: Payload) -> bool:
    actions = {change.action for change in written.changes}
    return bool(actions) and actions <= {Action.CLOSED, Action.CONFIRMED_OPEN, Action.CHANGED_TASK}


def _confirms_an_address(written: Payload) -> bool:
    return any(fact.field == CONFIRMED_ADDRESSES and fact.status == "current" for fact in written.facts)


def _questions_answered_in(written: Payload, revision: int) -> list[Question]:
    """Return the questions that a person answered in the revision. Those that Remy closed do not count."""
    answered = []
    for question in written.questions:
        if not question.answers:
            continue
        last = question.answers[-1]
        if last.option and last.revision == revision:
            answered.append(question)
    return answered


def _came_with_its_answer(question: Question, revision: int) -> bool:
    """Return whether the revision brought this typed card into the folder."""
    return question.typed and all(answer.undone or answer.revision == revision for answer in question.answers)


def _has_an_answer_in(question: Question, revision: int) -> bool:
    return any(answer.revision == revision for answer in question.answers)


def _facts_before(draft: Draft, written: Payload, revision: int, typed_ids: set[str]) -> dict[str, Fact]:
    """Return, by id, the facts that the revision changed as they were before it. A typed fact was on no page."""
    rows = FactRow.objects.filter(client=draft.client, until=revision)
    before = {row.fact_id: row.fact for row in rows}
    for fact in written.facts:
        if fact.id in typed_ids:
            before[fact.id] = fact.but(status="merged", successor="", challenges="")
    return before


def _question_before(draft: Draft, question_id: str, revision: int) -> Question | None:
    """Return the question as it was last written before the revision, or None if it did not exist."""
    entries = Entry.objects.filter(
        client=draft.client.id, revision__lt=revision, journal__contains=f'"id":"{question_id}"'
    )
    entry = entries.order_by("revision").last()
    if entry is None:
        return None
    questions = Payload.model_validate(entry.record["payload"]).questions
    return next(question for question in questions if question.id == question_id)


def _id_replaced_by_edit(written: Sequence[Fact], created: Sequence[Fact]) -> str:
    """Return the id of the fact in whose place an edit has put the created ones, or "" if there was none."""
    created_ids = {fact.id for fact in created}
    for fact in written:
        if fact.id in created_ids or fact.successor not in created_ids:
            continue
        # A challenger that the edit came to agree with has the same successor, but another source.
        if fact.source == created[0].source:
            return fact.id
    return ""


def _has_moved_on(draft: Draft, question: Question, revision: int) -> bool:
    """Return whether this is a neighbour's card that only showed the fact as similar, and has changed since."""
    if draft.question(question.id) == question or _has_an_answer_in(question, revision):
        return False
    before = _question_before(draft, question.id, revision)
    return before is not None and before.form not in CONFLICT_KINDS


def _are_alike(first: Fact, second: Fact) -> bool:
    """Return whether two states of a fact are the same, apart from what changes by itself as mail comes in."""
    blanks = {"sources": (), "disputed": False, "challenges": "", "part": 0}
    return first.but(**blanks) == second.but(**blanks)


def _answers_in_effect(question: Question) -> list[Answer]:
    return [answer for answer in question.answers if not answer.undone]


def _require_unchanged(
    draft: Draft, facts: Sequence[Fact], questions: Sequence[Question], before: dict[str, Fact]
) -> None:
    """Refuse if a fact that the revision changed, or the answers to one of its questions, have changed again."""
    for after in facts:
        was_changed = not _are_alike(after, before[after.id])
        if was_changed and not _are_alike(draft.fact(after.id), after):
            raise Refused(TOO_LATE)
    for question in questions:
        if _answers_in_effect(draft.question(question.id)) != _answers_in_effect(question):
            raise Refused(TOO_LATE)


def _require_not_overtaken(draft: Draft, fact: Fact, revision: int, judge: Judge) -> None:
    """Refuse to bring a fact back beside a later one that repeats or contradicts it."""
    schema = draft.rules.schema
    rows = FactRow.objects.filter(client=draft.client, status__in=IN_FORCE).exclude(field__in=schema.frozen)
    in_force_then = rows.filter(since__lte=revision).exclude(until__lte=revision)
    came_later = rows.filter(until=None).exclude(fact_id__in=in_force_then.values("fact_id"))
    match = find_match(fact, [row.fact for row in came_later], schema, judge)
    if match and match.relation != "similar":
        raise Refused(f"This has changed since: “{match.fact}” came in. Correct that on its page instead.")


def _put_fact_back(draft: Draft, before: Fact, after: Fact, revision: int, *, was_typed: bool) -> None:
    """Give a fact its earlier state, with the sources that it has gained since the revision."""
    now = draft.fact(before.id)
    if not _are_alike(now, after):
        return

    sources = []
    for source in before.sources:
        # The doubt about a sender comes back with the source that had it.
        if source in now.sources or source.as_from_a_known_sender() in now.sources:
            sources.append(source)
    for source in now.sources:
        if source not in after.sources:
            sources.append(source)
    restored = draft.put(before.but(sources=tuple(sources) or now.sources, part=now.part, disputed=now.disputed))

    because = f"undo of revision {revision}"
    if was_typed and after.status == "declined":  # Its words were never in the log, and stay out of it.
        draft.log(Action.ASKED_AGAIN, details=[after.id], because=because)
    elif _are_alike(before, after):
        return
    elif before.status == "merged":
        draft.log(Action.TOOK_BACK, restored, because=because)
    else:
        draft.log(Action.PUT_BACK, restored, details=[before.status], because=because)


def _hand_back_sources(draft: Draft, created: Fact, replaced_id: str) -> None:
    """Give the restored fact any source that has come in for its edited version since."""
    now = draft.fact(created.id)
    later_sources = tuple(source for source in now.sources if source not in created.sources)
    if later_sources and replaced_id:
        restored = draft.fact(replaced_id)
        draft.put(restored.with_sources_of(now.but(sources=later_sources)))


def _put_question_back(draft: Draft, question: Question, revision: int) -> None:
    """Give a question its earlier state, and mark the revision's answers to it as undone."""
    answers = _answers_once_undone(question, revision)
    if _came_with_its_answer(question, revision) and _has_an_answer_in(question, revision):
        _return_to_typed_card(draft, question.but(review_on=None, answers=answers))
        return

    before = _question_before(draft, question.id, revision)
    if before:
        draft.ask(before.but(answers=answers))
    elif question.state == "closed":
        draft.ask(question.but(answers=answers))
    else:
        outcomes.close_as_moot(draft, question, "not stored", "The edit that raised it was undone.")


def _answers_once_undone(question: Question, revision: int) -> tuple[Answer, ...]:
    answers = []
    for answer in question.answers:
        if answer.revision == revision:
            answers.append(answer.but(undone=True))
        else:
            answers.append(answer)
    return tuple(answers)


def _return_to_typed_card(draft: Draft, question: Question) -> None:
    """Close the question in the folder, and open it again as a typed card outside."""
    draft.ask(question.but(state="closed"))
    fact = draft.fact(question.new)
    candidate = as_candidate(draft, fact, draft.rules.schema.fields[fact.field])
    corrects = ""
    if question.form in CONFLICT_KINDS:
        corrects = question.stored
    draft.unsaved.append(make_typed_card(draft.client.id, candidate, question.but(state="open"), corrects))


def _mend_other_questions(draft: Draft, put_back_ids: set[str]) -> None:
    """Ask anew each question whose stored fact is out of force. A conflict cannot come back without its other side."""
    # Only a fact that this undo has touched, or that a reopened question names, can be out of force.
    touched_ids = set(draft.facts)
    for question_id in put_back_ids:
        touched_ids.update(draft.question(question_id).fact_ids)
    gone_ids = {fact.id for fact in draft.find(id=touched_ids) if fact.status not in IN_FORCE}
    if draft.unsettled(new=gone_ids):
        raise Refused(TOO_LATE)
    for question in draft.unsettled(stored=gone_ids):
        if question.id in put_back_ids and question.form in CONFLICT_KINDS:
            raise Refused(TOO_LATE)
        outcomes.ask_again(draft, question, None)


def _first_reopened_card(draft: Draft, answered: Sequence[Question]) -> str:
    """Return the id of the first card that the undo has opened again, or ""."""
    if draft.unsaved:
        return draft.unsaved[0].id
    for question in answered:
        if draft.question(question.id).state != "closed":
            return question.id
    return ""
