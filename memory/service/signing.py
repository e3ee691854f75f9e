"""A screening finding is settled by signatures, each with a reason, and in no other way."""

from datetime import timedelta

from django.contrib.auth.models import User

from memory.access import NotFound, Refused, clients_of, overseen_client
from memory.check.matching import Judge
from memory.check.question import Answer, Question
from memory.check.signatures import ESCALATE, standing, still_needed
from memory.facts.fact import ON_PAGE, TEXT_LIMIT, Fact
from memory.models.contents import QuestionRow
from memory.service.answering import Stale, seal_of
from memory.service.writing import require_present, write
from memory.store.changes import Action
from memory.store.draft import Draft
from policies.rules.conflict import DISPOSITIONS


def sign(user: User, client_id: str, card: str, option: str, *, reason: str, seen: str, judge: Judge) -> Question:
    """Whoever looks after the client signs as an advisor. Compliance reopens a settled finding by escalating it."""
    is_advisor = clients_of(user).filter(pk=client_id).exists()
    if not is_advisor:
        overseen_client(user, client_id)
    if option not in DISPOSITIONS:
        raise Refused(f"This card cannot be answered with “{option}”. It offers: {', '.join(DISPOSITIONS)}.")
    if not (any(map(str.isalnum, reason := " ".join(reason.split()))) and len(reason) <= TEXT_LIMIT):
        raise Refused(f"A screening finding needs a reason, of at most {TEXT_LIMIT} characters.")
    if judge.redact(reason) != reason:
        raise Refused("This reason touches a subject that the bank never stores.")

    def change(draft: Draft) -> Question:
        require_present(draft)
        if not QuestionRow.objects.filter(client=draft.client, pk=card, form="screening").exists():
            raise NotFound("There is no such finding.")
        question = draft.question(card)
        finding, last = draft.fact(question.new), question.last_answer
        if last and (last.by, last.option, last.note) == (draft.actor, option, reason):
            return question
        if finding.status not in ON_PAGE or seal_of(question, finding, None) != seen:
            raise Stale("This finding has changed, or someone else has signed it meanwhile.")
        if question.state == "closed" and (is_advisor or option != ESCALATE):
            raise Stale("This finding is settled. Compliance can reopen it.")
        signature = Answer(
            by=draft.actor,
            role="advisor" if is_advisor else "compliance",
            at=draft.now,
            option=option,
            outcome="stays open",
            revision=draft.revision,
            note=reason,
        )
        draft.log(Action.SIGNED, finding, details=[DISPOSITIONS[option], signature.role], because=reason)
        draft.ask(_weigh(draft, question, finding, signature))
        return draft.question(card)

    return write(client_id, user.get_username(), change)


def _weigh(draft: Draft, question: Question, finding: Fact, signature: Answer) -> Question:
    option, words = signature.option, standing([*question.answers, signature])
    cells = {name: value for name, value in finding.cells.items() if name not in ("signed_by", "reason")}
    if option == ESCALATE or still_needed(option, words, draft.rules.screening.signing[cells["category"]]):
        cells |= {"disposition": DISPOSITIONS[option]} if option == ESCALATE else {}
        draft.put(
            finding.but(status="held", confidence="unconfirmed", confirmation="proposed", confirmed_by="", cells=cells)
        )
        waits = any(word.role == "advisor" for word in words)
        review = draft.today + timedelta(draft.rules.conflict.display.review_after_days) if waits else None
        answers = (*question.answers, signature)
        return question.but(state="waiting" if waits else "open", review_on=review, answers=answers)

    signers = ", ".join(word.by for word in words if word.option == option)
    settled = finding.but(
        status="current" if option == "add" else "history",
        confidence="confirmed",
        confirmation="human-confirmed",
        confirmed_by=draft.actor,
        cells=cells | {"disposition": DISPOSITIONS[option], "signed_by": signers, "reason": signature.note},
    )
    because = f"screening-policy {draft.rules.versions['screening-policy']}"
    draft.log(Action.SETTLED_FINDING, draft.put(settled), details=[DISPOSITIONS[option]], because=because)
    final = signature.but(outcome="add" if option == "add" else "not stored")
    return question.but(state="closed", review_on=None, answers=(*question.answers, final))
