"""Undo is a further write, which puts back what an answer changed. The log keeps both."""

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.question import Question
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Entry, FactRow
from memory.service.writing import write_as
from memory.store.draft import Draft
from memory.store.journal import Payload

TOO_LATE = "This was undone already, or has changed since. Correct the fact on its page instead."


def undo(user: User, client_id: str, revision: int) -> str:
    """Takes back the answers of a revision, or its "done". Returns a card that is open again, if any."""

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
        moved = [fact for fact in done.facts if _standing(fact) != _standing(before[fact.id])]
        if any(_standing(draft.fact(fact.id)) != _standing(fact) for fact in moved) or any(
            draft.question(question.id).answers != question.answers for question in done.questions
        ):
            raise Refused(TOO_LATE)
        returning = [before[fact.id] for fact in moved if fact.status not in IN_FORCE]
        if any(_is_overtaken(draft, fact, revision) for fact in returning):
            raise Refused(TOO_LATE)
        for after in done.facts:
            _put_back(draft, before[after.id], after, because=f"undo of revision {revision}")
        for question in done.questions:
            answers = (one.but(undone=True) if one.revision == revision else one for one in question.answers)
            draft.ask(_before(client_id, question.id, revision).but(answers=tuple(answers)))
        concerned = {one for question in draft.unsettled() for one in (question.new, question.stored) if one}
        if any(fact.status not in IN_FORCE for fact in draft.find(id=concerned)):
            raise Refused(TOO_LATE)
        draft.log(f"undid revision {revision}")
        return next(iter(answered), "")

    return write_as(user, client_id, change)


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
            draft.log(f"put back as {before.status}", restored, because=because)


def _before(client_id: str, question_id: str, revision: int) -> Question:
    earlier = Entry.objects.filter(client=client_id, revision__lt=revision, journal__contains=f'"id":"{question_id}"')
    questions = Payload.model_validate(earlier.latest("revision").record["payload"]).questions
    return next(question for question in questions if question.id == question_id)
