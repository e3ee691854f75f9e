"""Undo is a further write, which puts back what an answer changed. The log keeps both."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.matching import Judge, find_match
from memory.check.question import KINDS, Answer, Question
from memory.facts.fact import IN_FORCE, Fact
from memory.models.contents import Entry, FactRow
from memory.service import outcomes
from memory.service.answering import write_decision
from memory.service.proposing import unsaved_card
from memory.service.recording import as_candidate
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.store.journal import Payload
from policies.rules.schema import CONFIRMED_ADDRESSES

TOO_LATE = "This was undone already, or has changed since. Correct the fact on its page instead."


def undo(user: User, client_id: str, revision: int, *, judge: Judge) -> str:
    """Take back the answers or the edit of a revision, or its "done". Return a card that is open again, if any."""

    def change(draft: Draft) -> str:
        done = _undoable(draft, revision)
        answered = _answered_in(done, revision)
        typed = {question.new for question in answered if _came_with_its_answer(question, revision)}
        rows = FactRow.objects.filter(client=client_id, until=revision)
        before = {row.fact_id: row.fact for row in rows}
        for fact in done.facts:
            if fact.id in typed:
                before[fact.id] = fact.but(status="merged", successor="", challenges="")
        created = [fact for fact in done.facts if fact.id not in before]
        replaced = _replaced_by_edit(done.facts, created)
        for fact in created:
            before[fact.id] = fact.but(status="merged", successor=replaced)
        questions = [question for question in done.questions if not _has_moved_on(draft, question, revision)]
        _require_unchanged(draft, done.facts, questions, before)
        for fact in done.facts:
            if fact.status not in IN_FORCE and before[fact.id].status in IN_FORCE:
                _require_not_overtaken(draft, before[fact.id], revision, judge)

        for after in done.facts:
            is_unspoken = after.status == "declined" and after.id in typed
            _put_back(draft, before[after.id], after, because=f"undo of revision {revision}", quietly=is_unspoken)
        for fact in created:
            _hand_back_sources(draft, fact, replaced)
        for question in questions:
            _put_question_back(draft, draft.question(question.id), revision)
        _mend_neighbours(draft, {question.id for question in questions})
        draft.log(Action.UNDID, details=[revision])
        reopened = [row.id for row in draft.unsaved]
        reopened += [question.id for question in answered if draft.question(question.id).state != "closed"]
        return reopened[0] if reopened else ""

    return write_decision(user, client_id, change, judge=judge, needs_a_model=True)


def _undoable(draft: Draft, revision: int) -> Payload:
    """Return what the revision wrote, if it is of a kind that an advisor can take back."""
    entry = Entry.objects.filter(client=draft.client, revision=revision).first()
    done = Payload.model_validate(entry.record["payload"]) if entry else None
    if not done or not (_answered_in(done, revision) or _closes_an_item(done) or _confirms_an_address(done)):
        raise NotFound("There is no such answer.")
    if any(fact.status == "purged" or fact.field in draft.rules.schema.frozen for fact in done.facts):
        raise Refused("What this answer was about has been removed, or taken out of scope.")
    if any(question.form == "screening" for question in done.questions):
        raise Refused("A signature on a screening finding stands. Compliance can reopen the finding.")
    return done


def _closes_an_item(done: Payload) -> bool:
    return [change.action for change in done.changes] == [Action.CLOSED]


def _confirms_an_address(done: Payload) -> bool:
    return any(fact.field == CONFIRMED_ADDRESSES and fact.status == "current" for fact in done.facts)


def _answered_in(done: Payload, revision: int) -> list[Question]:
    return [question for question in done.questions if _was_answered_in(question, revision)]


def _was_answered_in(question: Question, revision: int) -> bool:
    return bool(question.answers and question.answers[-1].option and question.answers[-1].revision == revision)


def _came_with_its_answer(question: Question, revision: int) -> bool:
    """Return whether the revision brought this typed card into the folder."""
    return question.typed and all(answer.undone or answer.revision == revision for answer in question.answers)


def _has_moved_on(draft: Draft, question: Question, revision: int) -> bool:
    """Return whether this is a neighbour's card that only showed the fact as similar, and has changed since."""
    if draft.question(question.id) == question or any(answer.revision == revision for answer in question.answers):
        return False
    earlier = _before(draft.client.id, question.id, revision)
    return earlier is not None and earlier.form not in KINDS


def _require_unchanged(
    draft: Draft, facts: Sequence[Fact], questions: Sequence[Question], before: dict[str, Fact]
) -> None:
    for fact in facts:
        was_moved = _standing(fact) != _standing(before[fact.id])
        if was_moved and _standing(draft.fact(fact.id)) != _standing(fact):
            raise Refused(TOO_LATE)
    for question in questions:
        if _in_effect(draft.question(question.id)) != _in_effect(question):
            raise Refused(TOO_LATE)


def _mend_neighbours(draft: Draft, put_back: set[str]) -> None:
    """Put anew each card whose stored fact is out of force. A conflict cannot come back without its other side."""
    concerned = {one for question in draft.unsettled() for one in (question.new, question.stored) if one}
    gone = {fact.id for fact in draft.find(id=concerned) if fact.status not in IN_FORCE}
    for question in draft.unsettled():
        is_lost_conflict = question.stored in gone and question.id in put_back and question.form in KINDS
        if question.new in gone or is_lost_conflict:
            raise Refused(TOO_LATE)
        if question.stored in gone:
            outcomes.reframe(draft, question, None)


def _replaced_by_edit(written: Sequence[Fact], created: Sequence[Fact]) -> str:
    """Return the id of the fact in whose place an edit has put the created ones, if there was one."""
    heirs = {fact.id for fact in created}
    # A challenger that the edit came to agree with has the same successor, but another source.
    forerunners = [fact for fact in written if fact.successor in heirs and fact.id not in heirs]
    return next((fact.id for fact in forerunners if fact.source == created[0].source), "")


def _hand_back_sources(draft: Draft, created: Fact, replaced: str) -> None:
    """Give the restored fact any source that has come in for its edited version since."""
    now = draft.fact(created.id)
    later = tuple(source for source in now.sources if source not in created.sources)
    if later and replaced:
        draft.put(draft.fact(replaced).with_sources_of(now.but(sources=later)))


def _in_effect(question: Question) -> list[Answer]:
    return [answer for answer in question.answers if not answer.undone]


def _put_question_back(draft: Draft, question: Question, revision: int) -> None:
    answers = tuple(one.but(undone=True) if one.revision == revision else one for one in question.answers)
    earlier = _before(draft.client.id, question.id, revision)
    if _came_with_its_answer(question, revision) and any(one.revision == revision for one in question.answers):
        reopened = question.but(state="open", review_on=None, answers=answers)
        draft.ask(reopened.but(state="closed"))
        fact = draft.fact(question.new)
        fact = as_candidate(draft, fact, draft.rules.schema.fields[fact.field])
        corrects = question.stored if question.form in KINDS else ""
        draft.unsaved.append(unsaved_card(draft.client.id, fact, reopened, corrects))
    elif earlier:
        draft.ask(earlier.but(answers=answers))
    elif question.state == "closed":
        draft.ask(question.but(answers=answers))
    else:
        outcomes.settle(draft, question, "not stored", "The edit that raised it was undone.")


def _standing(fact: Fact) -> Fact:
    """Without what changes by itself as mail comes in."""
    return fact.but(sources=(), disputed=False, challenges="", part=0)


def _require_not_overtaken(draft: Draft, fact: Fact, revision: int, judge: Judge) -> None:
    """Refuse to bring a fact back beside a later one that repeats or contradicts it."""
    schema = draft.rules.schema
    rows = FactRow.objects.filter(client=draft.client, status__in=IN_FORCE).exclude(field__in=schema.frozen)
    then = rows.filter(since__lte=revision).exclude(until__lte=revision)
    later = rows.filter(until=None).exclude(fact_id__in=then.values("fact_id"))
    match = find_match(fact, [row.fact for row in later], schema, judge)
    if match and match.relation != "similar":
        raise Refused(f"This has changed since: “{match.fact}” came in. Correct that on its page instead.")


def _put_back(draft: Draft, before: Fact, after: Fact, *, because: str, quietly: bool) -> None:
    now = draft.fact(before.id)
    later = tuple(source for source in now.sources if source not in after.sources)
    # The doubt about a sender comes back with the source that had it.
    kept = tuple(one for one in before.sources if one in now.sources or one.as_from_a_known_sender() in now.sources)
    if _standing(now) == _standing(after):
        restored = draft.put(before.but(sources=kept + later or now.sources, part=now.part, disputed=now.disputed))
        if quietly:
            draft.log(Action.ASKED_AGAIN, details=[after.id], because=because)
        elif _standing(before) != _standing(after):
            if before.status == "merged":
                draft.log(Action.TOOK_BACK, restored, because=because)
            else:
                draft.log(Action.PUT_BACK, restored, details=[before.status], because=because)


def _before(client_id: str, question_id: str, revision: int) -> Question | None:
    earlier = Entry.objects.filter(client=client_id, revision__lt=revision, journal__contains=f'"id":"{question_id}"')
    if not earlier.exists():
        return None
    questions = Payload.model_validate(earlier.latest("revision").record["payload"]).questions
    return next(question for question in questions if question.id == question_id)
