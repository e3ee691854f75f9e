"""The conflict check: six questions, put in order until one is answered yes. It reads nothing and writes nothing."""

import re
from dataclasses import dataclass
from typing import Literal

from memory.facts.fact import BY_ASSISTANT, SILENCED, Fact, Value
from policies.rulebook import Rulebook
from policies.rules.conflict import Form, Option, Test, Unasked, Verdict
from policies.rules.schema import UNVERIFIED_MAIL, Field
from policies.rules.screening import FINDINGS

Relation = Literal["same", "different", "similar"]
ACCOUNT_NUMBER = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}\b|\bIBAN\b", re.IGNORECASE)
FROM_AN_ASSISTANT = "An AI assistant proposed it, and nothing that one proposes is saved without you."


@dataclass(frozen=True)
class Match:
    """The known fact nearest to a new one. `similar` means that neither of the other two could be shown."""

    relation: Relation
    fact: Fact


class Evaluation(Value):
    """The fixed answer that SKILL.md defines."""

    policy: str
    client: str
    topic: str
    source: str
    new: str
    stored: str
    questions: tuple[tuple[str, bool], ...]
    outcome: Verdict
    reason: str
    options: tuple[Option, ...] = ()
    form: Form | None = None
    listable: bool = False  # it would have been saved without asking, if its topic were on the allowlist

    @property
    def authority(self) -> str:
        return f"question {len(self.questions)} of {self.policy}"


def evaluate(new: Fact, *, client: str, excluded: bool, match: Match | None, rules: Rulebook) -> Evaluation:
    policy, field = rules.conflict, rules.schema.fields[new.field]
    relation = match.relation if match else None
    listed = new.topic in policy.allowlist
    has_a_sum = bool(new.amount) and not policy.unasked.with_an_amount
    is_delicate = has_a_sum or names_an_account(new) or field.id in (FINDINGS, *policy.display.never_together)
    is_trusted = is_sender_trusted(new, field, policy.unasked)
    is_assistants = new.source.kind == BY_ASSISTANT
    is_in_doubt = bool(match or new.caution)
    listable = not (is_delicate or is_assistants or is_in_doubt or new.is_advisors or field.ownership == "mirror")
    listable &= is_trusted
    answers: dict[Test, bool] = {
        "own-value": is_own_value(new, field),
        "excluded": excluded,
        "same": relation == "same",
        "different": relation == "different" or field.ownership == "mirror",  # a blank in the core is a value too
        "said-by-advisor": new.is_advisors,
        "allowlisted": listed and listable,
    }

    questions = []
    outcome: Verdict = "ask advisor"
    for step in policy.steps:
        questions.append((step.question, answers[step.test]))
        if answers[step.test]:
            outcome, reason = step.if_yes, step.reason
            break
    else:
        reasons = policy.otherwise
        reason = reasons.reason_if_in_doubt if match else reasons.reason_if_money if listed else reasons.reason
        if is_assistants and not match:
            reason = FROM_AN_ASSISTANT
        elif (listed or field.id == UNVERIFIED_MAIL) and not (match or is_trusted):
            reason = reasons.reason_if_sender
        elif listed and new.caution and not (match or is_delicate):
            reason = new.caution
    if outcome == "corroborate" and match and match.fact.status in SILENCED:
        outcome, reason = "not stored", policy.otherwise.reason_if_declined_before

    form = form_of(new, field, match) if outcome == "ask advisor" else None
    return Evaluation(
        policy=f"conflict-policy {rules.versions['conflict-policy']}",
        client=client,
        topic=f"{new.topic}, {field.label}",
        source=str(new.source),
        new="" if excluded else str(new),
        stored=str(match.fact) if match else "",
        questions=tuple(questions),
        outcome=outcome,
        reason=reason,
        options=tuple(button.option for button in policy.buttons_on(form)) if form else (),
        form=form,
        listable=listable,
    )


def is_sender_trusted(new: Fact, field: Field, unasked: Unasked) -> bool:
    """Return whether the policy lets what this sender says be saved without asking."""
    source = new.source
    if source.is_suspect:
        return False
    if field.registers or not source.is_an_item:  # that a file arrived is nobody's claim
        return True
    if not source.doubt:
        return unasked.from_a_known_sender
    if source.doubt == "colleague":
        return unasked.from_a_colleague
    return unasked.from_an_unknown_sender


def names_an_account(fact: Fact) -> bool:
    return bool(ACCOUNT_NUMBER.search(f"{fact.text} {fact.source.quote}"))


def is_own_value(new: Fact, field: Field) -> bool:
    """Only its system of record speaks for a Mirror field. For the interaction log, the mailbox is one."""
    return field.ownership == "mirror" and (new.origin == "core-sync" or new.source.kind in field.registers)


def form_of(new: Fact, field: Field, match: Match | None) -> Form:
    against_core = match is not None and match.fact.origin == "core-sync"
    if field.id == FINDINGS:
        return "screening"
    if field.id == UNVERIFIED_MAIL:
        return "warning" if new.source.is_alarming else "sender"
    if field.ownership == "mirror":
        return "core" if against_core else "blank"
    if match is None or (against_core and match.relation == "similar"):
        return "proposed" if field.ownership == "agent-proposed" else "new"
    if match.relation == "similar":
        return "similar"
    return "enriched" if against_core else "conflict"
