"""Undo is a further write, which puts back what an answer changed. The log keeps both."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.question import Answer, Question
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Entry, FactRow
from memory.service import outcomes
from memory.service.writing import write_as
from memory.store.draft import Draft
from memory.store.journal import Payload

TOO_LATE = "This was undone already, or has changed since. Correct the fact on its page instead."


def undo(user: User, client_id: str, revision: int) -> str:
    """Takes back the answers or the edit of a revision, or its "done". Returns a card that is open again, if any."""

    def change(draft: Draft) -> str:
        entry = Entry.objects.filter(client=client_id, revision=revision).first()
        done = Payload.model_validate(entry.record["payload"]) if entry else None
        answered = (
            [q.id for q in done.questions if q.answers and q.answers[-1].option and q.answers[-1].revision == revision]
            if done
            else []
        )
        if not done or not (answered or [one.what for one in done.changes] == ["closed"]):
            raise NotFound("There is no such answer.")
        if any(fact.status == "purged" or fact.field in draft.rules.schema.frozen for fact in done.facts):
            raise Refused("Compliance has removed what this answer was about, or taken it out of scope.")
        if any(question.form == "screening" for question in done.questions):
            raise Refused("A signature on a screening finding stands. Compliance can reopen the finding.")
        rows = FactRow.objects.filter(client=client_id, until=revision)
        before = {row.fact_id: row.fact for row in rows}
        created = [fact for fact in done.facts if fact.id not in before]
        replaced = _replaced_by_edit(done.facts, created)
        for fact in created:
            before[fact.id] = fact.but(status="merged", successor=replaced)
        moved = [fact for fact in done.facts if _standing(fact) != _standing(before[fact.id])]
        if any(_standing(draft.fact(fact.id)) != _standing(fact) for fact in moved) or any(
            _in_effect(draft.question(question.id)) != _in_effect(question) for question in done.questions
        ):
            raise Refused(TOO_LATE)
        returning = [before[fact.id] for fact in moved if fact.status not in IN_FORCE]
        if any(_is_overtaken(draft, fact, revision) for fact in returning):
            raise Refused(TOO_LATE)
        for after in done.facts:
            _put_back(draft, before[after.id], after, because=f"undo of revision {revision}")
        for fact in created:
            _hand_back_sources(draft, fact, replaced)
        for question in done.questions:
            _put_question_back(draft, draft.question(question.id), revision)
        concerned = {one for question in draft.unsettled() for one in (question.new, question.stored) if one}
        if any(fact.status not in IN_FORCE for fact in draft.find(id=concerned)):
            raise Refused(TOO_LATE)
        draft.log(f"undid revision {revision}")
        reopened = (question_id for question_id in answered if draft.question(question_id).state != "closed")
        return next(reopened, "")

    return write_as(user, client_id, change)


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
    if earlier:
        draft.ask(earlier.but(answers=answers))
    elif question.state == "closed":
        draft.ask(question.but(answers=answers))
    else:
        outcomes.settle(draft, question, "not stored", "The edit that raised it was undone.")


def _standing(fact: Fact) -> Fact:
    """Without what changes by itself as mail comes in."""
    return fact.but(sources=(), disputed=False, challenges="", part=0)


def _is_overtaken(draft: Draft, fact: Fact, revision: int) -> bool:
    """Whether something has come into its field since, which the check never weighed against it."""
    field = draft.rules.schema.fields[fact.field]
    fields = [field.id, field.enriches or field.id]
    rows = FactRow.objects.filter(client=draft.client, field__in=fields, status__in=IN_FORCE)
    then = rows.filter(since__lte=revision).exclude(until__lte=revision)
    since = rows.filter(until=None).exclude(fact_id__in=then.values("fact_id"))
    return (since.filter(key=fact.key) if fact.key else since).exists()


def _put_back(draft: Draft, before: Fact, after: Fact, because: str) -> None:
    now = draft.fact(before.id)
    later = tuple(source for source in now.sources if source not in after.sources)
    kept = tuple(source for source in before.sources if source in now.sources)
    if _standing(now) == _standing(after):
        restored = draft.put(before.but(sources=kept + later or now.sources, part=now.part, disputed=now.disputed))
        if _standing(before) != _standing(after):
            what = "took back" if before.status == "merged" else f"put back as {before.status}"
            draft.log(what, restored, because=because)


def _before(client_id: str, question_id: str, revision: int) -> Question | None:
    earlier = Entry.objects.filter(client=client_id, revision__lt=revision, journal__contains=f'"id":"{question_id}"')
    if not earlier.exists():
        return None
    questions = Payload.model_validate(earlier.latest("revision").record["payload"]).questions
    return next(question for question in questions if question.id == question_id)
