"""This module carries out an advisor's answer to a question."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeVar

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.judge import Judge, ReaderUnavailable
from memory.check.question import CONFLICT_KINDS, Answer, Outcome, Question, is_plain, seal_of
from memory.check.six_questions import options_on
from memory.check.successive_values import group_by_slot, others_in_slot
from memory.facts.fact import Fact, Source, Status
from memory.models.contents import QuestionRow
from memory.models.unsaved import UNSAVED, Unsaved
from memory.service import outcomes
from memory.service.transaction import write_as_user
from memory.service.typed_cards import put_card_in_draft, update_cards
from memory.store.change_log import Action
from memory.store.draft import Draft
from policies.rulebook import Rulebook
from policies.rules.conflict import EXCLUDE

T = TypeVar("T")

OUTCOME_OF_OPTION: dict[str, Outcome] = {
    "add": "add",
    "update": "update",
    "keep": "corroborate",
    "decline": "not stored",
    "open": "stays open",
    "reported": "stays open",
}
# The options that leave a question waiting, and what it then waits for.
WAITING_FOR = {"open": "to be checked with the client", "reported": "reported to the core system"}
# The options that choose a slot's value, and so settle the questions about its earlier values too.
SETTLING_OPTIONS = ("add", "update", "keep")

ALREADY_ANSWERED = "This card was already answered."
OUT_OF_SCOPE = "The bank has taken this subject out of scope."


class Stale(Refused):
    """The question is no longer the one that the advisor saw."""


@dataclass(frozen=True)
class Reply:
    """A reply is the option that an advisor has chosen on a card."""

    card: str
    option: str
    seen: str  # the seal of the card that was shown


def answer(user: User, client_id: str, replies: Sequence[Reply], *, judge: Judge) -> list[Answer]:
    """Answer one card, or several plain additions, in one write. Repeating one's last answer changes nothing."""
    card_ids = [reply.card for reply in replies]
    typed_cards = UNSAVED.rows(client_id=client_id, id=card_ids)
    is_alone = len(replies) == 1

    def change(draft: Draft) -> list[Answer]:
        if typed_cards:
            put_typed_cards_in_draft(draft, card_ids, judge)
        return [_answer_card(draft, reply, is_alone=is_alone) for reply in replies]

    return write_decision(user, client_id, change, judge=judge, typed_cards=typed_cards)


def write_decision(
    user: User,
    client_id: str,
    change: Callable[[Draft], T],
    *,
    judge: Judge,
    typed_cards: Sequence[Unsaved] = (),
    needs_a_model: bool = False,
) -> T:
    """Write what an advisor has decided, and bring up to date the typed cards that were asked against it.

    `typed_cards` are those that it answers. If they turn out stale, they are put anew and stay out of the folder.
    """

    def change_and_list_facts(draft: Draft) -> tuple[T, set[str]]:
        result = change(draft)
        return result, set(draft.facts)

    if typed_cards:
        needs_a_model = True  # They are checked again.
    try:
        result, changed_ids = write_as_user(user, client_id, change_and_list_facts, needs_a_model=needs_a_model)
    except Stale:
        still_waiting = Unsaved.objects.filter(pk__in=[card.id for card in typed_cards])
        update_cards(user, client_id, list(still_waiting), judge, settle=True)
        raise

    outdated = [card for card in UNSAVED.rows(client_id=client_id) if card.question.stored in changed_ids]
    with suppress(ReaderUnavailable, Refused):  # The decision stands, and each card is checked again at its answer.
        update_cards(user, client_id, outdated, judge, settle=False)
    return result


def put_typed_cards_in_draft(draft: Draft, card_ids: Sequence[str], judge: Judge) -> None:
    """Put those of the cards that the advisor typed in the draft, where they are answered like any other."""
    for card in UNSAVED.rows(client_id=draft.client.id, id=card_ids):
        if card.fact.field in draft.rules.schema.frozen:
            raise Refused(OUT_OF_SCOPE)
        has_a_question = put_card_in_draft(draft, card, judge)
        if not has_a_question:
            raise Stale("This card has nothing left to ask.")


def load_question(draft: Draft, card_id: str) -> tuple[Question, Fact, Fact | None]:
    """Return a card's question, its new fact and the stored fact that it was asked against."""
    try:
        question = draft.question(card_id)
    except QuestionRow.DoesNotExist:
        raise NotFound("There is no such card.") from None
    draft.load(id=question.fact_ids)

    new = draft.fact(question.new)
    if new.field in draft.rules.schema.frozen:
        raise Stale(OUT_OF_SCOPE)
    stored = None
    if question.stored:
        stored = draft.fact(question.stored)
    return question, new, stored


def is_as_seen(draft: Draft, question: Question, new: Fact, stored: Fact | None, seen: str) -> bool:
    """Return whether the question is still shown, on a card with the seal that the advisor saw."""
    behind = _questions_behind(draft, question)
    if behind is None:
        return False
    return seal_of(question, new, stored, [other.id for other in behind]) == seen


def why_stale(question: Question) -> str:
    """Return the message for an advisor whose card is no longer as they saw it."""
    if question.state == "closed":
        return ALREADY_ANSWERED
    return "This card has changed."


def _questions_behind(draft: Draft, question: Question) -> list[Question] | None:
    """Return the questions that its answer settles too, or None if it is no longer shown."""
    # Only a conflict ties two questions together, so the client's other questions need not be loaded.
    fact_ids = {question.new}
    for conflict in draft.unsettled(form=CONFLICT_KINDS):
        fact_ids.update(conflict.fact_ids)
    related = draft.unsettled(new=fact_ids)
    if question.typed and question.last_answer is None and question.state != "closed":
        return others_in_slot(question, related)  # What the advisor types is the latest word.
    draft.load(id=fact_ids)
    for latest, earlier in group_by_slot(related, lambda fact_id: draft.fact(fact_id).last_heard):
        if latest.id == question.id:
            return earlier
    return None


def _answer_card(draft: Draft, reply: Reply, *, is_alone: bool) -> Answer:
    """Record the answer on the card's question and on those behind it, and carry it out."""
    question, new, stored = load_question(draft, reply.card)
    if not is_as_seen(draft, question, new, stored, reply.seen):
        last = question.last_answer
        if last and last.by == draft.actor and last.option == reply.option and not last.edited:
            return last
        raise Stale(why_stale(question))
    _require_offered(question, reply.option, draft.rules)
    if not is_alone and not is_plain(question, new, draft.rules):
        raise Refused("Only plain additions can be answered together.")

    also_settled: list[Question] = []
    if reply.option in SETTLING_OPTIONS:
        also_settled = _questions_behind(draft, question) or []
    given = Answer(
        by=draft.actor,
        at=draft.now,
        option=reply.option,
        outcome=OUTCOME_OF_OPTION[reply.option],
        revision=draft.revision,
        note=WAITING_FOR.get(reply.option, ""),
    )
    for answered in (question, *also_settled):
        _store_answer(draft, answered, given)

    because = f"answer to {question.id}"
    _carry_out_option(draft, reply.option, question, new, stored, because)
    for other in also_settled:
        _settle_earlier_value(draft, reply.option, draft.fact(other.new), question, because)
    return given


def _require_offered(question: Question, option: str, rules: Rulebook) -> None:
    """Refuse an option that the card does not offer."""
    if question.form == "screening":
        raise Refused("A screening finding is signed, with a reason.")
    offered = options_on(question.form, rules.conflict)
    if option not in offered:
        listed = ", ".join([*offered, EXCLUDE])
        raise Refused(f"This card cannot be answered with “{option}”. It offers: {listed}.")


def _store_answer(draft: Draft, question: Question, given: Answer) -> None:
    """Add the answer to the question, which is then closed or waits for its review."""
    answers = (*question.answers, given)
    if given.option in WAITING_FOR:
        draft.ask(question.but(state="waiting", review_on=review_date(draft), answers=answers))
    else:
        draft.ask(question.but(state="closed", review_on=None, answers=answers))


def review_date(draft: Draft) -> date:
    """Return the day on which a question that starts to wait now is shown again."""
    return draft.today + timedelta(days=draft.rules.conflict.display.review_after_days)


def _carry_out_option(
    draft: Draft, option: str, question: Question, new: Fact, stored: Fact | None, because: str
) -> None:
    """Do to the card's two facts what the chosen option means."""
    if option == "add":
        outcomes.add(draft, as_confirmed(new, draft.actor), because)
    elif option == "update" and stored:
        outcomes.update(draft, as_confirmed(new, draft.actor), stored, because)
    elif option == "keep" and stored:
        _keep_stored(draft, stored, new, because)
    elif option == "decline":
        _decline(draft, question, new, stored, because)
    else:
        draft.log(Action.LEFT_OPEN, new, details=[WAITING_FOR[option]], because=because)


def _settle_earlier_value(draft: Draft, option: str, earlier: Fact, question: Question, because: str) -> None:
    """Do to one of the slot's earlier values what the answer to its latest question means for it."""
    is_the_kept_value = option == "keep" and earlier.id == question.stored
    if option == "add" or is_the_kept_value:
        outcomes.add(draft, as_confirmed(earlier, draft.actor), because)
    elif option == "keep":
        _keep_stored(draft, draft.fact(question.stored), earlier, because)
    elif earlier.status != "history":
        outcomes.move_to_history(draft, earlier, because, successor=draft.fact(question.new))


def _keep_stored(draft: Draft, stored: Fact, rejected: Fact, because: str) -> None:
    """Keep the stored fact, with the advisor's word as its further source, and reject the other."""
    kept = with_advisors_word(draft, stored, "confirmed")
    if kept.status == "current" and kept.origin != "core-sync":
        kept = as_confirmed(kept, draft.actor)
    draft.put(kept)
    draft.log(Action.KEPT, kept, because=because)
    outcomes.retire(draft, rejected, _status_once_turned_down(rejected), Action.REJECTED, because, successor=kept)


def _decline(draft: Draft, question: Question, new: Fact, stored: Fact | None, because: str) -> None:
    """Turn down the new fact. If it contradicted a stored one, that is its successor."""
    successor = None
    if question.form in CONFLICT_KINDS:
        successor = stored
    if question.typed:  # Its words belong on no page, and the change log is one.
        draft.log(Action.DECLINED_ENTRY, details=[new.id], source=str(new.source), because=because)
        outcomes.retire_unlogged(draft, new, "declined", successor)
    else:
        outcomes.retire(draft, new, _status_once_turned_down(new), Action.DECLINED, because, successor=successor)


def _status_once_turned_down(fact: Fact) -> Status:
    """Return "declined", or "history" for a fact that was current until a core system contradicted it."""
    if fact.status == "current":
        return "history"
    return "declined"


def advisors_word(draft: Draft, verb: str) -> Source:
    """Return a source that says what the draft's actor did today, such as "confirmed by anna on 2026-10-01"."""
    return Source(kind="chat", ref=f"{verb} by {draft.actor} on {draft.today}", date=draft.today)


def with_advisors_word(draft: Draft, fact: Fact, verb: str) -> Fact:
    """Return the fact with the advisor's word as a further source, unless it has that source already."""
    word = advisors_word(draft, verb)
    return fact.with_sources_of(fact.but(sources=(word,)))


def as_confirmed(fact: Fact, actor: str) -> Fact:
    """Return the fact as one that this person vouches for."""
    confirmed = fact.but(confidence="confirmed", confirmed_by=actor)
    if fact.confirmation:
        return confirmed.but(confirmation="human-confirmed")
    return confirmed
