"""Carries out an advisor's answer to a question."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User

from memory.access import NotFound, Refused, clients_of
from memory.check.matching import Judge
from memory.check.question import Answer, Outcome, Question
from memory.facts.fact import Fact, Source, Status
from memory.facts.text import digest
from memory.facts.values import Amount, When
from memory.models import QuestionRow
from memory.service import outcomes
from memory.service.recording import require_writable
from memory.service.writing import write
from memory.store.draft import Draft

OUTCOMES: dict[str, Outcome] = {
    "add": "add",
    "update": "update",
    "keep": "corroborate",
    "decline": "not stored",
    "open": "stays open",
    "reported": "stays open",
}
WAITING_FOR = {"open": "to be checked with the client", "reported": "reported to the core system"}


class Stale(Refused):
    """The question is no longer the one that the advisor saw."""


@dataclass(frozen=True)
class Edit:
    """The advisor's own wording of a held fact. The judge screens it like any other text."""

    text: str
    amount: Amount | None
    due: When | None
    judge: Judge


def seal_of(question: Question, new: Fact, stored: Fact | None) -> str:
    """Changes whenever the card would ask something else. A further source does not change it."""
    return digest(question.form, len(question.answers), new.value, stored and (stored.id, stored.value))[:16]


def answer(user: User, question_id: str, option: str, *, seen: str, edit: Edit | None = None) -> Outcome:
    """`seen` is the seal of the card that was shown. Repeating one's own last answer changes nothing."""
    row = QuestionRow.objects.filter(client__in=clients_of(user), pk=question_id).first()
    if row is None:
        raise NotFound("There is no such card.")
    if edit and edit.judge.redact(edit.text) != edit.text:
        raise Refused("This wording touches a subject that the bank never stores. Nothing was saved.")

    def change(draft: Draft) -> Outcome:
        require_writable(draft)
        if draft.client.advisor != user:
            raise NotFound("There is no such card.")
        question = QuestionRow.objects.get(pk=question_id).question
        new, stored = draft.fact(question.new), draft.fact(question.stored) if question.stored else None
        if question.state == "closed" or seal_of(question, new, stored) != seen:
            last = question.answers[-1] if question.answers else None
            if last and (last.by, last.option, last.edited) == (draft.actor, option, edit is not None):
                return last.outcome
            raise Stale("This card was already answered." if question.state == "closed" else "This card has changed.")
        offered = [button.option for button in draft.rules.conflict.buttons_on(question.form)]
        if option not in offered or (edit and (option not in ("add", "update") or new.status != "held")):
            raise Refused(f"This card cannot be answered with “{option}”. It offers: {', '.join(offered)}.")
        _record(draft, question, option, edited=edit is not None)
        _carry_out(draft, option, _edited(draft, new, edit) if edit else new, stored, f"answer to {question.id}")
        return OUTCOMES[option]

    return write(row.client_id, user.get_username(), change)


def _record(draft: Draft, question: Question, option: str, *, edited: bool) -> None:
    note = WAITING_FOR.get(option, "")
    given = Answer(by=draft.actor, at=draft.now, option=option, outcome=OUTCOMES[option], edited=edited, note=note)
    review = draft.today + timedelta(days=draft.rules.conflict.display.review_after_days) if note else None
    draft.ask(question.but(state="waiting" if note else "closed", review_on=review, answers=(*question.answers, given)))


def _carry_out(draft: Draft, option: str, new: Fact, stored: Fact | None, because: str) -> None:
    # A fact that was current until a core system contradicted it has a past, so it goes to history.
    set_back: Status = "history" if new.status == "current" else "declined"
    match option, stored:
        case "add", _:
            outcomes.add(draft, _confirmed(new, draft.actor), because)
        case "update", Fact() as old:
            outcomes.update(draft, _confirmed(new, draft.actor), old, because)
        case "keep", Fact() as kept:
            kept = _vouched_for(draft, kept)
            draft.log("kept", kept, because=because)
            outcomes.retire(draft, new, set_back, "rejected", because, successor=kept)
        case "decline", _:
            outcomes.retire(draft, new, set_back, "declined", because, successor=stored if new.disputed else None)
        case _:
            draft.log(f"left open, {WAITING_FOR[option]},", new, because=because)


def _vouched_for(draft: Draft, kept: Fact) -> Fact:
    """The advisor's confirmation is the further source of a fact that they keep."""
    word = Source(kind="chat", ref=f"confirmed by {draft.actor} on {draft.today}", date=draft.today)
    kept = kept.with_sources_of(kept.but(sources=(word,)))
    return draft.put(_confirmed(kept, draft.actor) if kept.status == "current" and kept.origin != "core-sync" else kept)


def _confirmed(fact: Fact, actor: str) -> Fact:
    return fact.but(confidence="confirmed", confirmed_by=actor, confirmation=fact.confirmation and "human-confirmed")


def _edited(draft: Draft, fact: Fact, edit: Edit) -> Fact:
    draft.log("reworded", fact)
    return fact.but(text=edit.text, amount=edit.amount, due=edit.due, origin="advisor-entered")
