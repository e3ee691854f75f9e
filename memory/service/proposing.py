"""What an advisor types passes the check at once, and reaches the folder only with their answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from memory.check.matching import Judge, find_match
from memory.check.question import Question
from memory.facts.fact import Fact, Source
from memory.models import Unsaved
from memory.service import outcomes
from memory.service.recording import Weighed, carry_out, log_exclusion, weigh
from memory.service.writing import write_as
from memory.store.draft import Draft


@dataclass
class Proposed:
    cards: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)  # the facts that it repeats
    excluded: bool = False


def propose(
    user: User,
    client_id: str,
    facts: Sequence[Fact],
    *,
    judge: Judge,
    corrects: str = "",
    dropped: Source | None = None,
) -> Proposed:
    def change(draft: Draft) -> tuple[Proposed, list[Unsaved]]:
        proposed, rows = Proposed(excluded=bool(dropped)), []
        waiting = {row.fact.id: row for row in Unsaved.objects.filter(client=client_id)}
        if dropped:
            log_exclusion(draft, dropped)
        for weighed in filter(None, (weigh(draft, fact, judge, corrects) for fact in facts)):
            twin = find_match(weighed.fact, [row.fact for row in waiting.values()], draft.rules.schema, judge)
            if weighed.evaluation.outcome != "ask advisor":
                carry_out(draft, weighed)
                proposed.known += [weighed.match.fact.id] if weighed.match else []
                proposed.excluded |= not weighed.match
            elif twin and twin.relation == "same" and not corrects:
                proposed.cards.append(waiting[twin.fact.id].id)
            else:
                question = outcomes.question_on(*weighed)
                rows.append(unsaved_card(client_id, weighed.fact, question, corrects))
                proposed.cards.append(question.id)
        return proposed, rows

    proposed, rows = write_as(user, client_id, change, needs_a_model=True)
    Unsaved.objects.bulk_create(rows)
    return proposed


def unsaved_card(client_id: str, fact: Fact, question: Question, corrects: str) -> Unsaved:
    """Return the row in which a typed fact waits for its answer."""
    data = {"fact": fact.model_dump(mode="json"), "question": question.model_dump(mode="json")}
    return Unsaved(id=question.id, client_id=client_id, corrects=corrects, data=data)


def take_in(draft: Draft, row: Unsaved, judge: Judge) -> bool:
    """Check a typed fact again and put it in the draft that answers it. Return False if there is nothing to ask."""
    weighed = _check_again(draft, row, judge)
    if weighed is None or weighed.evaluation.outcome != "ask advisor":
        return False
    draft.put(weighed.fact)
    draft.ask(_question_now(row, weighed).but(typed=True))
    return True


def update_cards(user: User, client_id: str, rows: Sequence[Unsaved], judge: Judge, *, settle: bool) -> None:
    """Put typed cards as the memory now stands. With `settle`, one that has nothing left to ask is closed."""

    def change(draft: Draft) -> tuple[list[Unsaved], list[str]]:
        updated: list[Unsaved] = []
        settled: list[str] = []
        for row in rows:
            weighed = _check_again(draft, row, judge)
            if weighed and weighed.evaluation.outcome == "ask advisor":
                updated.append(unsaved_card(client_id, weighed.fact, _question_now(row, weighed), row.corrects))
            elif settle:
                settled.append(row.id)
                if weighed:
                    carry_out(draft, weighed)
        return updated, settled

    if rows:
        updated, settled = write_as(user, client_id, change, needs_a_model=True)
        Unsaved.objects.bulk_update(updated, ["data"])
        Unsaved.objects.filter(pk__in=settled).delete()


def _check_again(draft: Draft, row: Unsaved, judge: Judge) -> Weighed | None:
    # A restore can bring back a card whose answer the folder already has. An undone answer leaves the fact merged.
    if any(fact.status != "merged" for fact in draft.find(id=[row.fact.id])):
        return None
    return weigh(draft, row.fact, judge, row.corrects)


def _question_now(row: Unsaved, weighed: Weighed) -> Question:
    return outcomes.question_on(*weighed).but(id=row.id, answers=row.question.answers)
