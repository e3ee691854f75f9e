"""An advisor mends a card or a stored fact, or takes one from a passage. The result passes the check in one write."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Self

from django.contrib.auth.models import User

from memory.access import NotFound, Refused, client_of
from memory.check.evaluation import Evaluation, Match, evaluate
from memory.check.matching import Judge, find_match
from memory.check.question import KINDS, Answer, Outcome
from memory.facts.fact import IN_FORCE, Fact, Source, Status
from memory.models import Unsaved
from memory.models.contents import FactRow
from memory.service import outcomes
from memory.service.answering import (
    Stale,
    confirmed,
    load_question,
    questions_behind,
    seal_of,
    take_in_typed,
    write_decision,
)
from memory.service.recording import as_candidate, nearest, weigh
from memory.service.writing import write_as
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.text.strings import digest, new_id
from memory.text.values import Amount, When
from policies.loading import rulebook
from policies.rules.schema import Field
from policies.rules.screening import FINDINGS


@dataclass(frozen=True)
class Edit:
    """All that an advisor can change about a fact. A split has two of these."""

    field: str
    person: str
    text: str
    amount: Amount | None
    due: When | None
    date: date
    cells: dict[str, str]

    @classmethod
    def of(cls, fact: Fact) -> Self:
        """Return the edit that would leave the fact as it is."""
        return cls(fact.field, fact.person, fact.text, fact.amount, fact.due, fact.date, fact.cells)

    def applied_to(self, fact: Fact) -> Fact:
        """Return a new fact that says this, and rests on the sources of the given one."""
        return fact.but(id=new_id(), origin="advisor-entered", **vars(self))


@dataclass
class Edited:
    """What became of the parts of an edit, and the write that Undo would take back."""

    revision: int | None
    saved: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)  # the current facts that a part repeats
    cards: list[str] = field(default_factory=list)  # the questions that a part now waits on

    def __str__(self) -> str:
        sentences = []
        if self.saved:
            sentences.append("Saved as two facts." if len(self.saved) > 1 else "Saved.")
        is_mixed = sum(map(bool, (self.saved, self.repeated, self.cards))) > 1
        subject = "One part" if is_mixed else "That"
        if self.repeated:
            sentences.append(f"{subject} was on file already, and counts as a further source.")
        if self.cards:
            sentences.append(f"{subject} is not saved yet: it needs your answer.")
        return " ".join(sentences)


def can_be_stated(field: Field) -> bool:
    """Return whether a person's word can go into the field. On a single core value it can only raise a card."""
    if field.registers or field.id == FINDINGS or field.ownership == "derived":
        return False
    return not (field.ownership == "mirror" and field.columns)


def seal_of_fact(fact: Fact) -> str:
    """Return a mark that changes whenever the fact would say something else."""
    return digest(fact.value)[:16]


def edit_card(user: User, client_id: str, card_id: str, parts: Sequence[Edit], *, seen: str, judge: Judge) -> Edited:
    """Answer a card by putting the parts in the place of its fact. Repeating the same edit changes nothing."""
    client_of(user, client_id)
    _require_storable(parts, judge)
    typed = list(Unsaved.objects.filter(client=client_id, pk=card_id))

    def change(draft: Draft) -> Edited:
        take_in_typed(draft, [card_id], judge)
        question, original, stored = load_question(draft, card_id)
        behind = questions_behind(draft, question)
        if behind is None or seal_of(question, original, stored, [other.id for other in behind]) != seen:
            refusal = "This card was already answered." if question.state == "closed" else "This card has changed."
            return _earlier_result(draft, original, parts, refusal)
        if question.form == "screening" or original.status != "held":
            raise Refused("This card cannot be edited.")

        # It is closed first, so that the check does not meet the question that it is answering.
        draft.ask(question.but(state="closed"))
        because = f"answer to {question.id}"
        draft.log(Action.EDITED, original, because=because)
        facts = _replace(draft, original, parts, judge, because=because, asked_at=question.asked_at)
        answers = (*question.answers, _answer(draft, facts, if_saved="add"))
        draft.ask(question.but(state="closed", review_on=None, answers=answers))
        return _result(draft, draft.revision, facts)

    return write_decision(user, client_id, change, judge=judge, typed=typed, needs_a_model=True)


def correct_fact(user: User, client_id: str, fact_id: str, parts: Sequence[Edit], *, seen: str, judge: Judge) -> Edited:
    """Put the parts in the place of a current fact, which goes to history. Repeating this changes nothing."""
    client_of(user, client_id)
    _require_storable(parts, judge)

    def change(draft: Draft) -> Edited:
        original = _correctable(draft, fact_id)
        if original.status != "current" or seal_of_fact(original) != seen:
            return _earlier_result(draft, original, parts, "This fact has changed since you opened it.")

        because = f"correction of {original.id}"
        draft.log(Action.CORRECTED, original, because=because)
        facts = _replace(draft, original, parts, judge, because=because, asked_at=draft.now)
        _keep_as_answered(draft, facts[0], Match("different", original), _answer(draft, facts, if_saved="update"))
        return _result(draft, draft.revision, facts)

    return write_decision(user, client_id, change, judge=judge, needs_a_model=True)


def remember_fact(user: User, client_id: str, start: Fact, parts: Sequence[Edit], *, judge: Judge) -> Edited:
    """Save what the advisor has made of a passage. `start` is an unsaved fact that carries the source."""
    client_of(user, client_id)
    _require_storable(parts, judge)
    if judge.redact(start.source.quote) != start.source.quote:
        raise Refused("This passage touches a subject that the bank never stores.")

    def change(draft: Draft) -> Edited:
        facts = _candidates(draft, start, parts)
        for fact in facts:
            _require_statable(draft.rules.schema.fields[fact.field])
        if weigh(draft, _without_quote(facts[0]), judge) is None:
            raise Refused("Nothing more is taken from this source.")
        matches = [_match(draft, fact, start, judge) for fact in facts]
        known = [match.fact for match in matches if match and match.relation == "same"]
        if len(known) == len(facts) and all(start.source in fact.sources for fact in known):
            return _result(draft, None, known)  # as after a double press

        for fact, match in zip(facts, matches, strict=True):
            _store(draft, fact, match, f"taken from its source by {draft.actor}", draft.now)
        facts = [draft.fact(fact.id) for fact in facts]
        _keep_as_answered(draft, facts[0], None, _answer(draft, facts, if_saved="add").but(edited=False))
        return _result(draft, draft.revision, facts)

    return write_as(user, client_id, change, needs_a_model=True)


def _keep_as_answered(draft: Draft, fact: Fact, match: Match | None, answer: Answer) -> None:
    """Record a question that was answered as it arose, since Undo and the statistics go by answers."""
    question = outcomes.question_on(fact, match, _evaluate(draft, fact, match))
    draft.ask(question.but(state="closed", answers=(answer,)))


def _require_statable(field: Field) -> None:
    if not can_be_stated(field):
        raise Refused(f"Nothing can be entered in “{field.label}”.")


def _correctable(draft: Draft, fact_id: str) -> Fact:
    found = draft.find(id=[fact_id])
    if not found or found[0].field in draft.rules.schema.frozen:
        raise NotFound(f"There is no fact {fact_id}.")
    if found[0].is_mirrored(draft.rules.schema):
        raise Refused("This is a copy of a core system's value, and can only be changed there.")
    if found[0].field == FINDINGS:
        raise Refused("A screening finding is settled by a disposition, with a reason.")
    return found[0]


def _require_storable(parts: Sequence[Edit], judge: Judge) -> None:
    """Refuse before anything is written, so that the advisor can reword and nothing excluded is kept."""
    fields = rulebook().schema.fields
    for part in parts:
        if part.field not in fields:
            raise Stale("The bank has taken this subject out of scope.")
        choices = {column.name: column.choices for column in fields[part.field].columns}
        typed = [part.text, part.person]
        for name, cell in part.cells.items():
            if cell not in choices.get(name, ()):
                typed.append(cell)
        if any(text and judge.redact(text) != text for text in typed):
            raise Refused("What you typed touches a subject that the bank never stores.")
    if len(parts) > 1:
        _require_distinct(parts[0], parts[1], fields[parts[0].field])


def _require_distinct(first: Edit, second: Edit, field: Field) -> None:
    if first == second:
        raise Refused("The two parts say the same. Change one of them, or remove the second.")
    is_one_slot = field.holds == "one" or field.ownership == "mirror"
    if is_one_slot and (first.field, first.person) == (second.field, second.person):
        raise Refused(f"“{field.label}” holds one value, so only one of the parts can go there.")


def _replace(
    draft: Draft, original: Fact, parts: Sequence[Edit], judge: Judge, *, because: str, asked_at: datetime
) -> list[Fact]:
    """Take the original out of force, put each part through the check, and return the parts as they are stored."""
    if list(parts) == [Edit.of(original)]:
        raise Refused("That is what it says already.")
    facts = _candidates(draft, original, parts)
    status: Status = "history" if original.status == "current" else "merged"
    if original.monitor and not original.confirmed_by:
        original = original.but(confirmed_by=draft.actor)  # a monitor repeats only what no person has ruled on
    draft.put(original.but(status=status))
    # Every part is matched before any is stored, since the halves of one statement do not contradict each other.
    matches = [_match(draft, fact, original, judge) for fact in facts]
    for fact, match in zip(facts, matches, strict=True):
        _store(draft, fact, match, because, asked_at)
    for question in draft.unsettled():
        if question.stored == original.id:
            outcomes.reframe(draft, question, _nearest_in_force(draft, draft.fact(question.new), judge))
    action = Action.MOVED_TO_HISTORY if status == "history" else Action.MERGED
    outcomes.retire(draft, original, status, action, because, successor=facts[0])
    return [draft.fact(fact.id) for fact in facts]


def _candidates(draft: Draft, original: Fact, parts: Sequence[Edit]) -> list[Fact]:
    sources = original.sources
    if original.status == "current":
        word = Source(kind="chat", ref=f"corrected by {draft.actor} on {draft.today}", date=draft.today)
        sources = original.with_sources_of(original.but(sources=(word,))).sources
    facts: list[Fact] = []
    for part in parts:
        field = draft.rules.schema.fields[part.field]
        fact = part.applied_to(original).but(sources=sources)
        # A key names one row of one field, by which a register or a monitor finds it again.
        is_same_row = field.id == original.field and not any(other.field == field.id for other in facts)
        if not is_same_row:
            _require_statable(field)
            fact = fact.but(key="", extractor="")
        facts.append(as_candidate(draft, fact, field))
    return facts


def _match(draft: Draft, fact: Fact, original: Fact, judge: Judge) -> Match | None:
    """Find the fact that the advisor's version repeats or contradicts, if there is one."""
    match = _nearest_in_force(draft, _in_own_words(fact), judge)
    if match and match.relation == "different" and _were_said_side_by_side(draft, original, match.fact, judge):
        # Under its own source, it is compared with everything but the rest of that source.
        match = _nearest_in_force(draft, _without_quote(fact), judge)
    if match is None or match.relation == "similar":
        return None
    if match.relation == "same" and _cells_disagree(fact, match.fact):
        return Match("different", match.fact)
    return match


def _without_quote(fact: Fact) -> Fact:
    return fact.but(sources=(fact.source.but(quote=""),))


def _in_own_words(fact: Fact) -> Fact:
    """Return the fact apart from its source, which would make it a repeat of all else that was read there."""
    source = Source(kind="chat", ref=f"edit {fact.id}", date=fact.source.date)
    return fact.but(sources=(source,), origin="advisor-entered")


def _were_said_side_by_side(draft: Draft, original: Fact, other: Fact, judge: Judge) -> bool:
    """Return whether both come from one source and already differed, so that the edit is not the cause."""
    if (original.source.ref, original.source.date) != (other.source.ref, other.source.date):
        return False
    before = find_match(_in_own_words(original), [other], draft.rules.schema, judge)
    return before is not None and before.relation == "different"


def _cells_disagree(one: Fact, other: Fact) -> bool:
    if one.field != other.field:
        return False
    return any(cell != other.cells.get(name, cell) for name, cell in one.cells.items())


def _nearest_in_force(draft: Draft, fact: Fact, judge: Judge) -> Match | None:
    match = nearest(draft, fact, judge)
    if match and match.fact.status in IN_FORCE:
        return match
    return None


def _store(draft: Draft, fact: Fact, match: Match | None, because: str, asked_at: datetime) -> None:
    evaluation = _evaluate(draft, fact, match)
    if match and evaluation.outcome == "corroborate":
        outcomes.corroborate(draft, draft.fact(match.fact.id), fact, evaluation.authority)
        draft.put(fact.but(status="merged", successor=match.fact.id))
    elif evaluation.form in KINDS:
        # The time of the first question keeps the new card in the list in which the advisor is working.
        outcomes.hold(draft, fact, outcomes.question_on(fact, match, evaluation).but(asked_at=asked_at))
    else:
        outcomes.add(draft, confirmed(fact, draft.actor), because)


def _evaluate(draft: Draft, fact: Fact, match: Match | None) -> Evaluation:
    return evaluate(fact, client=draft.client.id, excluded=False, match=match, rules=draft.rules)


def _answer(draft: Draft, facts: list[Fact], *, if_saved: Outcome) -> Answer:
    statuses = {fact.status for fact in facts}
    outcome: Outcome = "corroborate"
    if "current" in statuses:
        outcome = if_saved
    elif "held" in statuses:
        outcome = "stays open"
    return Answer(by=draft.actor, at=draft.now, option="edit", outcome=outcome, revision=draft.revision, edited=True)


def _result(draft: Draft, revision: int | None, facts: list[Fact]) -> Edited:
    result = Edited(revision)
    cards = {question.new: question.id for question in draft.unsettled()}
    for fact in facts:
        standing = fact.successor or fact.id
        if fact.status == "current":
            result.saved.append(fact.id)
        elif standing in cards:
            result.cards.append(cards[standing])
        elif fact.status == "merged":
            result.repeated.append(standing)
        else:
            raise Stale("This was edited already, and has been decided since.")
    return result


def _earlier_result(draft: Draft, original: Fact, parts: Sequence[Edit], refusal: str) -> Edited:
    """Return what this very edit did a moment ago, as after a double press. Refuse anything else."""
    if original.status in IN_FORCE or not original.successor:
        raise Stale(refusal)
    rows = FactRow.objects.filter(client=draft.client)
    revision = rows.get(fact_id=original.id, until=None).since
    written = [row.fact for row in rows.filter(since=revision, data__origin="advisor-entered")]
    facts = []
    for part in parts:
        twins = [fact for fact in written if fact.id != original.id and Edit.of(fact) == part]
        if not twins:
            raise Stale(refusal)
        facts.append(twins[0])
    return _result(draft, revision, facts)
