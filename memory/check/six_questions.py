"""This module asks the six questions of the conflict check, in order. The first yes decides the outcome.

    1. Is this a core system's own value?           Update
    2. Is the topic excluded?                       Not stored
    3. Same topic, same content?                    Corroborate
    4. Same topic, different content?               Ask advisor
    5. Was it said by the advisor?                  Ask advisor
    6. Is the topic on the auto-write allowlist?    Add
       None of them                                 Ask advisor

`conflict-policy.md` gives each question its wording, its outcome and its reason.
"""

import re
from dataclasses import dataclass
from typing import Literal

from memory.facts.fact import BY_ASSISTANT, BY_TOOL, SILENCED, Fact, Value
from policies.rulebook import Rulebook
from policies.rules.conflict import ConflictPolicy, Form, Option, Test, Unasked, Verdict
from policies.rules.schema import UNVERIFIED_MAIL, Field
from policies.rules.screening import FINDINGS

Relation = Literal["same", "different", "similar"]

# An IBAN (country, two check digits, then 11 to 30 letters or digits with optional spaces), or the word itself.
ACCOUNT_NUMBER = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}\b|\bIBAN\b", re.IGNORECASE)
REASON_IF_FROM_AN_ASSISTANT = "An AI assistant proposed it, and nothing that one proposes is saved without you."


@dataclass(frozen=True)
class Match:
    """A match is the known fact nearest to a new one. `similar` means that neither other relation could be shown."""

    relation: Relation
    fact: Fact


class Evaluation(Value):
    """An evaluation is the check's result, in the fixed format that SKILL.md defines."""

    policy: str
    client: str
    topic: str
    source: str
    new: str
    stored: str
    questions: tuple[tuple[str, bool], ...]  # each question that was asked, with its answer
    outcome: Verdict
    reason: str
    options: tuple[Option, ...] = ()
    form: Form | None = None  # of the card, if the advisor is asked
    listable: bool = False  # it would have been saved without asking, if its topic were on the allowlist

    @property
    def authority(self) -> str:
        """Return how the change log cites the question that decided."""
        return f"question {len(self.questions)} of {self.policy}"


def evaluate(new: Fact, *, client: str, excluded: bool, match: Match | None, rules: Rulebook) -> Evaluation:
    """Ask the six questions about a new fact, and return the outcome with its reason."""
    policy = rules.conflict
    field = rules.schema.fields[new.field]
    listable = _could_be_saved_unasked(new, field, match, policy)
    answers: dict[Test, bool] = {
        "own-value": is_own_value(new, field),
        "excluded": excluded,
        "same": _has_same_content(match),
        "different": _has_different_content(match, field),
        "said-by-advisor": new.is_advisors,
        "allowlisted": new.topic in policy.allowlist and listable,
    }

    asked = []
    outcome: Verdict
    for step in policy.steps:
        is_yes = answers[step.test]
        asked.append((step.question, is_yes))
        if is_yes:
            outcome = step.if_yes
            reason = step.reason
            break
    else:
        outcome = "ask advisor"
        reason = _reason_to_ask(new, field, match, policy)

    if outcome == "corroborate" and match and match.fact.status in SILENCED:
        outcome = "not stored"
        reason = policy.otherwise.reason_if_declined_before

    form = None
    options: tuple[Option, ...] = ()
    if outcome == "ask advisor":
        form = _form_of_card(new, field, match)
        options = options_on(form, policy)

    shown_new = "" if excluded else str(new)
    shown_stored = str(match.fact) if match else ""
    return Evaluation(
        policy=f"conflict-policy {rules.versions['conflict-policy']}",
        client=client,
        topic=f"{new.topic}, {field.label}",
        source=str(new.source),
        new=shown_new,
        stored=shown_stored,
        questions=tuple(asked),
        outcome=outcome,
        reason=reason,
        options=options,
        form=form,
        listable=listable,
    )


def is_own_value(new: Fact, field: Field) -> bool:
    """Return whether the fact comes from the system that owns its Mirror field (question 1).

    For the interaction log, the mailbox is such a system.
    """
    if field.ownership != "mirror":
        return False
    return new.origin == "core-sync" or field.lists(new.source.kind)


def _has_same_content(match: Match | None) -> bool:
    """Return whether the new fact repeats a known one (question 3)."""
    return match is not None and match.relation == "same"


def _has_different_content(match: Match | None, field: Field) -> bool:
    """Return whether the new fact contradicts a known one, or a core system (question 4)."""
    if field.ownership == "mirror":
        return True  # A blank in the core system is a value too.
    return match is not None and match.relation == "different"


def _could_be_saved_unasked(new: Fact, field: Field, match: Match | None, policy: ConflictPolicy) -> bool:
    """Return whether the fact needs no card, provided that its topic is on the allowlist (question 6)."""
    is_in_doubt = match is not None or bool(new.caution)
    if is_in_doubt or field.ownership == "mirror":
        return False
    if new.is_advisors or new.source.kind == BY_ASSISTANT:
        return False
    if _is_delicate(new, field, policy):
        return False
    return _is_sender_trusted(new, field, policy.unasked)


def _is_delicate(new: Fact, field: Field, policy: ConflictPolicy) -> bool:
    """Return whether the fact is about money, or is in a field whose facts a person must see one at a time."""
    if new.amount and not policy.unasked.with_an_amount:
        return True
    if names_an_account(new):
        return True
    return field.id == FINDINGS or field.id in policy.display.never_together


def _is_sender_trusted(new: Fact, field: Field, unasked: Unasked) -> bool:
    """Return whether the policy lets what this sender says be saved without asking."""
    source = new.source
    if source.is_suspect:
        return False
    if source.kind == BY_TOOL:  # Remy never sees the original, so the quote and the speaker are only claimed.
        return unasked.from_a_tool
    if field.registers or not source.is_an_item:  # That a file arrived is nobody's claim.
        return True
    if not source.doubt:
        return unasked.from_a_known_sender
    if source.doubt == "colleague":
        return unasked.from_a_colleague
    return unasked.from_an_unknown_sender


def _reason_to_ask(new: Fact, field: Field, match: Match | None, policy: ConflictPolicy) -> str:
    """Return why the advisor is asked, when all six answers were no."""
    reasons = policy.otherwise
    if match:
        return reasons.reason_if_in_doubt
    if new.source.kind == BY_ASSISTANT:
        return REASON_IF_FROM_AN_ASSISTANT

    is_on_allowlist = new.topic in policy.allowlist
    sender_matters = is_on_allowlist or field.id == UNVERIFIED_MAIL
    if sender_matters and not _is_sender_trusted(new, field, policy.unasked):
        return reasons.reason_if_sender
    if not is_on_allowlist:
        return reasons.reason
    if new.caution and not _is_delicate(new, field, policy):
        return new.caution
    return reasons.reason_if_money


def _form_of_card(new: Fact, field: Field, match: Match | None) -> Form:
    """Return the form in which the advisor is asked, which decides the card's wording and buttons."""
    if field.id == FINDINGS:
        return "screening"
    if field.id == UNVERIFIED_MAIL:
        if new.source.is_alarming:
            return "warning"
        return "sender"

    is_against_core = match is not None and match.fact.origin == "core-sync"
    if field.ownership == "mirror":
        if is_against_core:
            return "core"
        return "blank"

    if match and match.relation != "similar":
        if is_against_core:
            return "enriched"
        return "conflict"
    if match and not is_against_core:
        return "similar"
    if field.ownership == "agent-proposed":
        return "proposed"
    return "new"


def options_on(form: Form, policy: ConflictPolicy) -> tuple[Option, ...]:
    """Return the answers that the policy offers on a card of this form."""
    return tuple(button.option for button in policy.buttons_on(form))


def names_an_account(fact: Fact) -> bool:
    """Return whether the fact or its quote mentions a bank account."""
    return bool(ACCOUNT_NUMBER.search(f"{fact.text} {fact.source.quote}"))


def can_be_stated(field: Field) -> bool:
    """Return whether a person's word can go into the field. On a single core value it can only raise a card."""
    if field.registers or field.id == FINDINGS or field.ownership == "derived":
        return False
    is_core_table = field.ownership == "mirror" and bool(field.columns)
    return not is_core_table
