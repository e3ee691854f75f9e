"""A screening finding is settled by signatures, each with a reason, and in no other way."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from memory.access import NotFound, Refused, clients_of, overseen_client
from memory.check.judge import Judge
from memory.check.question import Answer, Question, seal_of
from memory.check.who_must_sign_a_finding import ESCALATE, TRUE_MATCH, missing_signers, standing_signatures
from memory.facts.fact import ON_PAGE, TEXT_LIMIT, Fact
from memory.models import Client
from memory.models.contents import QuestionRow
from memory.service.answers import Stale, review_date
from memory.service.transaction import write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft
from policies.rules.conflict import DISPOSITIONS
from policies.rules.screening import Signer


def sign(user: User, client_id: str, card: str, option: str, *, reason: str, seen: str, judge: Judge) -> Question:
    """Sign a screening finding, and return its question as it then stands. Repeating this changes nothing.

    Compliance reopens a settled finding by escalating it.
    """
    role = _role_of(user, client_id)
    if option not in DISPOSITIONS:
        raise Refused(f"This card cannot be answered with “{option}”. It offers: {', '.join(DISPOSITIONS)}.")
    reason = _clean_reason(reason, judge)

    def change(draft: Draft) -> Question:
        if not QuestionRow.objects.filter(client=draft.client, pk=card, form="screening").exists():
            raise NotFound("There is no such finding.")
        question = draft.question(card)
        last = question.last_answer
        if last and last.by == draft.actor and last.option == option and last.note == reason:
            return question

        finding = draft.fact(question.new)
        if finding.status not in ON_PAGE or seal_of(question, finding, None) != seen:
            raise Stale("This finding has changed, or someone else has signed it meanwhile.")
        is_reopening = role == "compliance" and option == ESCALATE
        if question.state == "closed" and not is_reopening:
            raise Stale("This finding is settled. Compliance can reopen it.")

        signature = Answer(
            by=draft.actor,
            role=role,
            at=draft.now,
            option=option,
            outcome="stays open",
            revision=draft.revision,
            note=reason,
        )
        draft.log(Action.SIGNED, finding, details=[DISPOSITIONS[option], role], because=reason)
        _add_signature(draft, question, finding, signature)
        return draft.question(card)

    return write_as_user(user, client_id, change, access=_signer_access, needs_a_model=True)


def _role_of(user: User, client_id: str) -> Signer:
    """Return the role in which the user signs: as an advisor if they look after the client. Refuse an outsider."""
    if clients_of(user).filter(pk=client_id).exists():
        return "advisor"
    overseen_client(user, client_id)
    return "compliance"


def _signer_access(user: User, client: Client) -> None:
    """Let in whoever has a role to sign in, even for an archived client."""
    _role_of(user, client.id)


def _clean_reason(reason: str, judge: Judge) -> str:
    """Return the reason on one line. Refuse one that says nothing, is too long or cannot be stored."""
    reason = " ".join(reason.split())
    has_words = any(character.isalnum() for character in reason)
    if not has_words or len(reason) > TEXT_LIMIT:
        raise Refused(f"A screening finding needs a reason, of at most {TEXT_LIMIT} characters.")
    if judge.redact(reason) != reason:
        raise Refused("This reason touches a subject that the bank never stores.")
    return reason


def _add_signature(draft: Draft, question: Question, finding: Fact, signature: Answer) -> None:
    """Add the signature, and settle the finding if it was the last that the policy asks for."""
    signatures = standing_signatures([*question.answers, signature])
    cells = dict(finding.cells)
    # A finding that was settled before still has these.
    cells.pop("signed_by", None)
    cells.pop("reason", None)

    if signature.option == ESCALATE:
        cells["disposition"] = DISPOSITIONS[ESCALATE]
        is_settled = False
    else:
        rule = draft.rules.screening.signing[cells["category"]]
        is_settled = not missing_signers(signature.option, signatures, rule)

    if is_settled:
        _settle_finding(draft, question, finding.but(cells=cells), signature, signatures)
    else:
        _leave_finding_open(draft, question, finding.but(cells=cells), signature, signatures)


def _leave_finding_open(
    draft: Draft, question: Question, finding: Fact, signature: Answer, signatures: Sequence[Answer]
) -> None:
    """Hold the finding for further signatures. Once an advisor has signed, its card waits for compliance."""
    draft.put(finding.but(status="held", confidence="unconfirmed", confirmation="proposed", confirmed_by=""))
    answers = (*question.answers, signature)
    if any(standing.role == "advisor" for standing in signatures):
        draft.ask(question.but(state="waiting", review_on=review_date(draft), answers=answers))
    else:
        draft.ask(question.but(state="open", review_on=None, answers=answers))


def _settle_finding(
    draft: Draft, question: Question, finding: Fact, signature: Answer, signatures: Sequence[Answer]
) -> None:
    """Make a true match current, or move a false positive to history, and close the question."""
    if signature.option == TRUE_MATCH:
        status = "current"
        outcome = "add"
    else:
        status = "history"
        outcome = "not stored"

    disposition = DISPOSITIONS[signature.option]
    signers = [standing.by for standing in signatures if standing.option == signature.option]
    settled = finding.but(
        status=status,
        confidence="confirmed",
        confirmation="human-confirmed",
        confirmed_by=draft.actor,
        cells=finding.cells | {"disposition": disposition, "signed_by": ", ".join(signers), "reason": signature.note},
    )
    draft.put(settled)
    because = f"screening-policy {draft.rules.versions['screening-policy']}"
    draft.log(Action.SETTLED_FINDING, settled, details=[disposition], because=because)
    answers = (*question.answers, signature.but(outcome=outcome))
    draft.ask(question.but(state="closed", review_on=None, answers=answers))
