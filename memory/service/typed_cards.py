"""What an advisor types passes the check at once, and reaches the folder only with their answer.

Until then it waits as a typed card, in the table `Unsaved`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from memory.check.judge import Judge
from memory.check.question import Question
from memory.check.slots import find_match
from memory.facts.fact import TYPED_TASK, Fact, Source
from memory.models.unsaved import Unsaved
from memory.service import outcomes
from memory.service.checking import CheckResult, check_fact
from memory.service.record import apply_result
from memory.service.transaction import write_as_user
from memory.store.draft import Draft


@dataclass
class Proposed:
    """This says what became of the facts that an advisor typed."""

    cards: list[str] = field(default_factory=list)  # the ids of the cards that now wait for an answer
    known: list[str] = field(default_factory=list)  # the ids of the stored facts that were repeated
    excluded: bool = False  # whether the screen kept anything out


def propose(
    user: User,
    client_id: str,
    facts: Sequence[Fact],
    *,
    judge: Judge,
    corrects: str = "",
    dropped: Source | None = None,
) -> Proposed:
    """Check what an advisor typed, and make a typed card for each fact that needs their answer.

    `corrects` is the id of the stored fact that they mean to correct. `dropped` is their message, if it has lost a
    passage to the screen.
    """

    def change(draft: Draft) -> tuple[Proposed, list[Unsaved]]:
        proposed = Proposed()
        new_cards = []
        waiting_cards = list(Unsaved.objects.filter(client=client_id))
        if dropped:
            proposed.excluded = True
            outcomes.log_exclusion(draft, dropped)

        for fact in facts:
            result = check_fact(draft, fact, judge, corrects)
            if result is None:
                continue
            if result.outcome != "ask advisor":
                apply_result(draft, result)
                if result.match:
                    proposed.known.append(result.match.fact.id)
                else:
                    proposed.excluded = True
                continue

            card = None
            if not corrects and fact.extractor != TYPED_TASK:
                card = _card_saying_the_same(draft, result.fact, waiting_cards, judge)
            if card is None:
                card = make_typed_card(client_id, result.fact, result.as_question(), corrects)
                new_cards.append(card)
            proposed.cards.append(card.id)
        return proposed, new_cards

    proposed, new_cards = write_as_user(user, client_id, change, needs_a_model=True)
    Unsaved.objects.bulk_create(new_cards)
    return proposed


def _card_saying_the_same(draft: Draft, new: Fact, cards: Sequence[Unsaved], judge: Judge) -> Unsaved | None:
    """Return the typed card whose fact the new one repeats, if there is one."""
    facts = [card.fact for card in cards]
    match = find_match(new, facts, draft.rules.schema, judge)
    if match is None or match.relation != "same":
        return None
    cards_by_fact_id = {card.fact.id: card for card in cards}
    return cards_by_fact_id[match.fact.id]


def make_typed_card(client_id: str, fact: Fact, question: Question, corrects: str) -> Unsaved:
    """Return the unsaved row in which a typed fact waits for its answer."""
    data = {"fact": fact.model_dump(mode="json"), "question": question.model_dump(mode="json")}
    return Unsaved(id=question.id, client_id=client_id, corrects=corrects, data=data)


def put_card_in_draft(draft: Draft, card: Unsaved, judge: Judge) -> bool:
    """Check a typed fact again and put it in the draft that answers it. Return False if there is nothing to ask."""
    result = _check_again(draft, card, judge)
    if result is None or result.outcome != "ask advisor":
        return False
    draft.put(result.fact)
    draft.ask(_updated_question(card, result).but(typed=True))
    return True


def update_cards(user: User, client_id: str, cards: Sequence[Unsaved], judge: Judge, *, settle: bool) -> None:
    """Check typed cards against the memory as it now stands. With `settle`, close any with nothing left to ask."""
    if not cards:
        return

    def change(draft: Draft) -> tuple[list[Unsaved], list[str]]:
        updated_cards = []
        settled_ids = []
        for card in cards:
            result = _check_again(draft, card, judge)
            if result and result.outcome == "ask advisor":
                question = _updated_question(card, result)
                updated_cards.append(make_typed_card(client_id, result.fact, question, card.corrects))
            elif settle:
                settled_ids.append(card.id)
                if result:
                    apply_result(draft, result)
        return updated_cards, settled_ids

    updated_cards, settled_ids = write_as_user(user, client_id, change, needs_a_model=True)
    Unsaved.objects.bulk_update(updated_cards, ["data"])
    Unsaved.objects.filter(pk__in=settled_ids).delete()


def _check_again(draft: Draft, card: Unsaved, judge: Judge) -> CheckResult | None:
    """Check a typed card's fact again, unless the memory has it already."""
    # A restore can bring back a card whose answer the folder already has. An undone answer leaves the fact merged.
    if any(fact.status != "merged" for fact in draft.find(id=[card.fact.id])):
        return None
    return check_fact(draft, card.fact, judge, card.corrects)


def _updated_question(card: Unsaved, result: CheckResult) -> Question:
    """Return the question that a new check raises, under the card's id and with its earlier answers."""
    return result.as_question().but(id=card.id, answers=card.question.answers)
