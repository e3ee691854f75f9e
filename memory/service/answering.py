"""Carries out an advisor's answer to a question."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.evaluation import names_an_account
from memory.check.matching import Judge, ReaderUnavailable
from memory.check.question import KINDS, Answer, Outcome, Question
from memory.check.succession import by_slot, others_in_slot
from memory.facts.fact import Fact, Source, Status
from memory.models import Unsaved
from memory.models.contents import QuestionRow
from memory.service import outcomes
from memory.service.proposing import take_in, update_cards
from memory.service.writing import write_as
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.text.strings import digest
from policies.rulebook import Rulebook
from policies.rules.conflict import EXCLUDE

T = TypeVar("T")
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
class Reply:
    card: str
    option: str
    seen: str  # the seal of the card that was shown


def seal_of(question: Question, new: Fact, stored: Fact | None, behind: Iterable[str] = ()) -> str:
    """Changes whenever the card would ask something else. A further source does not change it."""
    against = stored and (stored.id, stored.value)
    return digest(question.form, len(question.answers), new.value, against, sorted(behind))[:16]


def is_plain(question: Question, new: Fact, rules: Rulebook) -> bool:
    """Whether it may be answered along with others."""
    adds = question.form == "new" or (question.form == "proposed" and new.is_advisors)
    if new.source.is_suspect:
        return False
    return adds and new.field not in rules.conflict.display.never_together and not names_an_account(new)


def answer(user: User, client_id: str, replies: Sequence[Reply], *, judge: Judge) -> list[Answer]:
    """One card, or several plain additions, in one write. Repeating one's own last answer changes nothing."""
    typed = Unsaved.objects.filter(client=client_id, pk__in=[reply.card for reply in replies])

    def change(draft: Draft) -> list[Answer]:
        take_in_typed(draft, [reply.card for reply in replies], judge)
        return [_answer(draft, reply, alone=len(replies) == 1) for reply in replies]

    return write_decision(user, client_id, change, judge=judge, typed=list(typed))


def write_decision(
    user: User,
    client_id: str,
    change: Callable[[Draft], T],
    *,
    judge: Judge,
    typed: Sequence[Unsaved] = (),
    needs_a_model: bool = False,
) -> T:
    """Write what an advisor has decided, and bring up to date the typed cards that were asked against it.

    `typed` are the cards that it answers. If they turn out stale, they are put anew and stay out of the folder.
    """

    def noting_facts(draft: Draft) -> tuple[T, set[str]]:
        return change(draft), set(draft.facts)

    try:
        result, touched = write_as(user, client_id, noting_facts, needs_a_model=needs_a_model or bool(typed))
    except Stale:
        waiting = Unsaved.objects.filter(pk__in=[row.id for row in typed])
        update_cards(user, client_id, list(waiting), judge, settle=True)
        raise
    outdated = [row for row in Unsaved.objects.filter(client=client_id) if row.question.stored in touched]
    with suppress(ReaderUnavailable, Refused):  # the decision stands, and each card is checked again at its answer
        update_cards(user, client_id, outdated, judge, settle=False)
    return result


def take_in_typed(draft: Draft, card_ids: Sequence[str], judge: Judge) -> None:
    """Put those of the cards that the advisor typed in the draft, where they are answered like any other."""
    for row in Unsaved.objects.filter(client=draft.client.id, pk__in=card_ids):
        if row.fact.field in draft.rules.schema.frozen:
            raise Refused("The bank has taken this subject out of scope.")
        if not take_in(draft, row, judge):
            raise Stale("This card has nothing left to ask.")


def confirm(user: User, client_id: str, fact_id: str) -> None:
    """For a proposal that the allowlist let through without a card."""

    def change(draft: Draft) -> None:
        for fact in draft.find(id=[fact_id], status=["current"]):
            if fact.confirmation == "proposed":
                draft.log(Action.CONFIRMED, draft.put(confirmed(fact, draft.actor)))

    write_as(user, client_id, change)


def load_question(draft: Draft, card_id: str) -> tuple[Question, Fact, Fact | None]:
    """Return a card's question, its new fact and the stored fact that it was asked against."""
    try:
        question = draft.question(card_id)
    except QuestionRow.DoesNotExist:
        raise NotFound("There is no such card.") from None
    draft.load(id=[key for one in draft.unsettled() for key in (one.new, one.stored) if key])
    new = draft.fact(question.new)
    if new.field in draft.rules.schema.frozen:
        raise Stale("The bank has taken this subject out of scope.")
    stored = draft.fact(question.stored) if question.stored else None
    return question, new, stored


def _answer(draft: Draft, reply: Reply, *, alone: bool) -> Answer:
    question, new, stored = load_question(draft, reply.card)
    behind = questions_behind(draft, question)
    if behind is None or seal_of(question, new, stored, (other.id for other in behind)) != reply.seen:
        last = question.last_answer
        if last and (last.by, last.option, last.edited) == (draft.actor, reply.option, False):
            return last
        raise Stale("This card was already answered." if question.state == "closed" else "This card has changed.")
    _require_offered(question, reply.option, draft.rules)
    if not (alone or is_plain(question, new, draft.rules)):
        raise Refused("Only plain additions can be answered together.")

    note = WAITING_FOR.get(reply.option, "")
    given = Answer(
        by=draft.actor,
        at=draft.now,
        option=reply.option,
        outcome=OUTCOMES[reply.option],
        revision=draft.revision,
        note=note,
    )
    settled = behind if reply.option in ("add", "update", "keep") else []
    review = draft.today + timedelta(days=draft.rules.conflict.display.review_after_days) if note else None
    for one in (question, *settled):
        draft.ask(one.but(state="waiting" if note else "closed", review_on=review, answers=(*one.answers, given)))
    because = f"answer to {question.id}"
    if reply.option == "decline":
        _decline(draft, question, new, stored, because)
    else:
        _carry_out(draft, reply.option, new, stored, because)
    for other in settled:
        _follow(draft, reply.option, draft.fact(other.new), question, because)
    return given


def questions_behind(draft: Draft, question: Question) -> list[Question] | None:
    """Return the questions that its answer settles too, or None if it is no longer put."""
    if question.typed and question.last_answer is None and question.state != "closed":
        return others_in_slot(question, draft.unsettled())  # what the advisor types is the latest word
    slots = by_slot(draft.unsettled(), lambda fact_id: draft.fact(fact_id).last_heard)
    return next((others for latest, others in slots if latest.id == question.id), None)


def _require_offered(question: Question, option: str, rules: Rulebook) -> None:
    if question.form == "screening":
        raise Refused("A screening finding is signed, with a reason.")
    offered = [button.option for button in rules.conflict.buttons_on(question.form)]
    if option not in offered:
        raise Refused(f"This card cannot be answered with “{option}”. It offers: {', '.join([*offered, EXCLUDE])}.")


def _follow(draft: Draft, option: str, earlier: Fact, question: Question, because: str) -> None:
    """What an answer means for one of the slot's earlier values."""
    if option == "add" or (option, earlier.id) == ("keep", question.stored):
        outcomes.add(draft, confirmed(earlier, draft.actor), because)
    elif option == "keep":
        _carry_out(draft, option, earlier, draft.fact(question.stored), because)
    elif earlier.status != "history":
        outcomes.retire(draft, earlier, "history", Action.MOVED_TO_HISTORY, because, successor=draft.fact(question.new))


def _decline(draft: Draft, question: Question, new: Fact, stored: Fact | None, because: str) -> None:
    successor = stored if question.form in KINDS else None
    if question.typed:  # its words belong on no page, and the change log is one
        draft.log(Action.DECLINED_ENTRY, details=[new.id], source=str(new.source), because=because)
        outcomes.take_out(draft, new, "declined", successor)
    else:
        outcomes.retire(draft, new, _set_back(new), Action.DECLINED, because, successor=successor)


def _set_back(fact: Fact) -> Status:
    """A fact that was current until a core system contradicted it has a past, so it goes to history."""
    return "history" if fact.status == "current" else "declined"


def _carry_out(draft: Draft, option: str, new: Fact, stored: Fact | None, because: str) -> None:
    match option, stored:
        case "add", _:
            outcomes.add(draft, confirmed(new, draft.actor), because)
        case "update", Fact() as old:
            outcomes.update(draft, confirmed(new, draft.actor), old, because)
        case "keep", Fact() as kept:
            kept = _vouched_for(draft, kept)
            draft.log(Action.KEPT, kept, because=because)
            outcomes.retire(draft, new, _set_back(new), Action.REJECTED, because, successor=kept)
        case _:
            draft.log(Action.LEFT_OPEN, new, details=[WAITING_FOR[option]], because=because)


def _vouched_for(draft: Draft, kept: Fact) -> Fact:
    """The advisor's confirmation is the further source of a fact that they keep."""
    word = Source(kind="chat", ref=f"confirmed by {draft.actor} on {draft.today}", date=draft.today)
    kept = kept.with_sources_of(kept.but(sources=(word,)))
    return draft.put(confirmed(kept, draft.actor) if kept.status == "current" and kept.origin != "core-sync" else kept)


def confirmed(fact: Fact, actor: str) -> Fact:
    """Return the fact as one that this person vouches for."""
    return fact.but(confidence="confirmed", confirmed_by=actor, confirmation=fact.confirmation and "human-confirmed")
