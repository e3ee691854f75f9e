"""When a screening finding has the signatures that the policy asks for."""

from collections.abc import Sequence

from memory.check.question import Answer
from policies.rules.screening import Signer, Signing

ESCALATE = "open"


def standing(answers: Sequence[Answer]) -> list[Answer]:
    """Each person's latest word since the finding was last settled. An escalation is not taken back."""
    start = max((n for n, answer in enumerate(answers, 1) if answer.outcome != "stays open"), default=0)
    return list({(answer.by, answer.option == ESCALATE): answer for answer in answers[start:]}.values())


def still_needed(option: str, words: Sequence[Answer], rule: Signing) -> list[Signer]:
    """Who has yet to sign, for the option to hold."""
    required = rule.true_match if option == "add" else rule.false_positive
    agreeing = [word.role for word in words if word.option == option]
    others = [word for word in words if word.option != option]
    objections = sum(word.role == "compliance" and word.option != ESCALATE for word in others)
    officers = max(required.count("compliance"), objections + 1 if others else 0) - agreeing.count("compliance")
    missing: list[Signer] = ["compliance"] * max(officers, 0)
    further: Signer = "compliance" if "advisor" in agreeing else "advisor"
    return missing + [further] * (len(required) - len(agreeing) - len(missing))
