"""This module tells when a screening finding has the signatures that the policy asks for."""

from collections.abc import Sequence

from memory.check.question import Answer
from policies.rules.screening import Signer, Signing

# What two of a card's options mean on a screening finding. The third, "decline", means a false positive.
TRUE_MATCH = "add"
ESCALATE = "open"


def standing_signatures(answers: Sequence[Answer]) -> list[Answer]:
    """Return each person's latest signature since the finding was last settled. An escalation is not taken back."""
    latest: dict[tuple[str, bool], Answer] = {}
    for answer in answers:
        has_settled_it = answer.outcome != "stays open"
        if has_settled_it:
            latest.clear()
        else:
            is_escalation = answer.option == ESCALATE
            latest[answer.by, is_escalation] = answer
    return list(latest.values())


def missing_signers(option: str, signatures: Sequence[Answer], rule: Signing) -> list[Signer]:
    """Return the roles that have yet to sign for the option to hold."""
    required = rule.true_match if option == TRUE_MATCH else rule.false_positive
    agreeing_roles = [signature.role for signature in signatures if signature.option == option]
    dissenting = [signature for signature in signatures if signature.option != option]

    officers_needed = required.count("compliance")
    if dissenting:
        # Any dissent takes an officer to settle, and the officers who agree must outnumber those who object.
        officers_needed = max(officers_needed, _count_objecting_officers(dissenting) + 1)
    missing: list[Signer] = []
    for _ in range(officers_needed - agreeing_roles.count("compliance")):
        missing.append("compliance")

    # An advisor gives the remaining signatures, unless one has agreed already.
    further_signer: Signer = "advisor"
    if "advisor" in agreeing_roles:
        further_signer = "compliance"
    while len(agreeing_roles) + len(missing) < len(required):
        missing.append(further_signer)
    return missing


def _count_objecting_officers(dissenting: Sequence[Answer]) -> int:
    """Return how many compliance officers have signed for the other disposition. To escalate is not to object."""
    count = 0
    for signature in dissenting:
        if signature.role == "compliance" and signature.option != ESCALATE:
            count += 1
    return count
