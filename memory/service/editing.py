"""An advisor mends a card or a stored fact, or takes one from a passage. The result passes the check in one write.

An edit has one part, or two if it splits a fact.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Self

from django.contrib.auth.models import User

from memory.access import NotFound, Refused, client_of
from memory.check.judge import Judge
from memory.check.question import CONFLICT_KINDS, Answer, Outcome, seal_of_fact
from memory.check.six_questions import Match, can_be_stated
from memory.check.slots import find_match
from memory.facts.fact import IN_FORCE, Fact, Source, Status
from memory.models.contents import FactRow
from memory.models.unsaved import Unsaved
from memory.service import outcomes
from memory.service.answers import (
    OUT_OF_SCOPE,
    Stale,
    as_confirmed,
    is_as_seen,
    load_question,
    put_typed_cards_in_draft,
    why_stale,
    with_advisors_word,
    write_decision,
)
from memory.service.checking import as_candidate, check_fact, find_nearest
from memory.service.transaction import write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.text.digests_and_ids import new_id
from memory.text.values import Amount, When
from policies.loading import rulebook
from policies.rules.schema import Field
from policies.rules.screening import FINDINGS


@dataclass(frozen=True)
class Edit:
    """An edit has all that an advisor can change about a fact. A split has two of these."""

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
    """This says what became of the parts of an edit, and which write Undo would take back."""

    revision: int | None
    saved: list[str] = field(default_factory=list)  # the ids of the parts that are current
    repeated: list[str] = field(default_factory=list)  # those of the current facts that a part repeats
    cards: list[str] = field(default_factory=list)  # those of the questions that a part now waits on

    def __str__(self) -> str:
        sentences = []
        if len(self.saved) > 1:
            sentences.append("Saved as two facts.")
        elif self.saved:
            sentences.append("Saved.")

        fates = [ids for ids in (self.saved, self.repeated, self.cards) if ids]
        subject = "One part" if len(fates) > 1 else "That"
        if self.repeated:
            sentences.append(f"{subject} was on file already, and counts as a further source.")
        if self.cards:
            sentences.append(f"{subject} is not saved yet: it needs your answer.")
        return " ".join(sentences)


def edit_card(user: User, client_id: str, card_id: str, parts: Sequence[Edit], *, seen: str, judge: Judge) -> Edited:
    """Answer a card by putting the parts in the place of its fact. Repeating the same edit changes nothing."""
    _require_storable(user, client_id, parts, judge)
    typed_cards = list(Unsaved.objects.filter(client=client_id, pk=card_id))

    def change(draft: Draft) -> Edited:
        put_typed_cards_in_draft(draft, [card_id], judge)
        question, original, stored = load_question(draft, card_id)
        if not is_as_seen(draft, question, original, stored, seen):
            return _result_of_same_edit(draft, original, parts, refusal=why_stale(question))
        if question.form == "screening" or original.status != "held":
            raise Refused("This card cannot be edited.")

        # It is closed first, so that the check does not meet the question that it is answering.
        draft.ask(question.but(state="closed"))
        because = f"answer to {question.id}"
        draft.log(Action.EDITED, original, because=because)
        facts = _replace_fact(draft, original, parts, judge, because=because, asked_at=question.asked_at)
        answer = _answer_for_edit(draft, facts, if_saved="add")
        draft.ask(question.but(state="closed", review_on=None, answers=(*question.answers, answer)))
        return _result_of(draft, draft.revision, facts)

    return write_decision(user, client_id, change, judge=judge, typed_cards=typed_cards, needs_a_model=True)


def correct_fact(user: User, client_id: str, fact_id: str, parts: Sequence[Edit], *, seen: str, judge: Judge) -> Edited:
    """Put the parts in the place of a current fact, which goes to history. Repeating this changes nothing."""
    _require_storable(user, client_id, parts, judge)

    def change(draft: Draft) -> Edited:
        original = _load_correctable(draft, fact_id)
        if original.status != "current" or seal_of_fact(original) != seen:
            return _result_of_same_edit(draft, original, parts, refusal="This fact has changed since you opened it.")

        because = f"correction of {original.id}"
        draft.log(Action.CORRECTED, original, because=because)
        facts = _replace_fact(draft, original, parts, judge, because=because, asked_at=draft.now)
        answer = _answer_for_edit(draft, facts, if_saved="update")
        _store_as_answered(draft, facts[0], Match("different", original), answer)
        return _result_of(draft, draft.revision, facts)

    return write_decision(user, client_id, change, judge=judge, needs_a_model=True)


def remember_fact(user: User, client_id: str, start: Fact, parts: Sequence[Edit], *, judge: Judge) -> Edited:
    """Save what the advisor has made of a passage. `start` is an unsaved fact that carries the source."""
    _require_storable(user, client_id, parts, judge)
    if judge.redact(start.source.quote) != start.source.quote:
        raise Refused("This passage touches a subject that the bank never stores.")

    def change(draft: Draft) -> Edited:
        candidates = _candidates_from(draft, start, parts)
        for candidate in candidates:
            _require_statable(draft.rules.schema.fields[candidate.field])
        if check_fact(draft, candidates[0].without_quote(), judge) is None:
            raise Refused("Nothing more is taken from this source.")

        matches = [_match_part(draft, candidate, start, judge) for candidate in candidates]
        repeated = [match.fact for match in matches if match and match.relation == "same"]
        is_all_on_file = len(repeated) == len(candidates)
        if is_all_on_file and all(start.source in fact.sources for fact in repeated):
            return _result_of(draft, None, repeated)  # as after a double press

        for candidate, match in zip(candidates, matches, strict=True):
            _store_part(draft, candidate, match, f"taken from its source by {draft.actor}", draft.now)
        facts = [draft.fact(candidate.id) for candidate in candidates]
        answer = _answer_for_edit(draft, facts, if_saved="add").but(edited=False)
        _store_as_answered(draft, facts[0], None, answer)
        return _result_of(draft, draft.revision, facts)

    return write_as_user(user, client_id, change, needs_a_model=True)


def _require_storable(user: User, client_id: str, parts: Sequence[Edit], judge: Judge) -> None:
    """Refuse bad parts before anything is written, so that the advisor can reword and nothing excluded is kept."""
    client_of(user, client_id)  # An outsider hears that there is no such client, and nothing else.
    fields = rulebook().schema.fields
    for part in parts:
        if part.field not in fields:
            raise Stale(OUT_OF_SCOPE)
        for text in _typed_texts(part, fields[part.field]):
            if text and judge.redact(text) != text:
                raise Refused("What you typed touches a subject that the bank never stores.")
    if len(parts) > 1:
        _require_distinct(parts[0], parts[1], fields[parts[0].field])


def _typed_texts(part: Edit, field: Field) -> list[str]:
    """Return what the advisor has typed into a part, as against chosen from a list."""
    choices_by_column = {column.name: column.choices for column in field.columns}
    texts = [part.text, part.person]
    for name, cell in part.cells.items():
        if cell not in choices_by_column.get(name, ()):
            texts.append(cell)
    return texts


def _require_distinct(first: Edit, second: Edit, field: Field) -> None:
    """Refuse a split whose parts say the same, or would both go into one slot."""
    if first == second:
        raise Refused("The two parts say the same. Change one of them, or remove the second.")
    has_one_slot = field.holds == "one" or field.ownership == "mirror"
    if has_one_slot and first.field == second.field and first.person == second.person:
        raise Refused(f"“{field.label}” holds one value, so only one of the parts can go there.")


def _require_statable(field: Field) -> None:
    if not can_be_stated(field):
        raise Refused(f"Nothing can be entered in “{field.label}”.")


def _load_correctable(draft: Draft, fact_id: str) -> Fact:
    """Return a stored fact, unless it is of a kind that an advisor cannot correct."""
    found = draft.find(id=[fact_id])
    if not found or found[0].field in draft.rules.schema.frozen:
        raise NotFound(f"There is no fact {fact_id}.")
    fact = found[0]
    if fact.is_mirrored(draft.rules.schema):
        raise Refused("This is a copy of a core system's value, and can only be changed there.")
    if fact.field == FINDINGS:
        raise Refused("A screening finding is settled by a disposition, with a reason.")
    return fact


def _replace_fact(
    draft: Draft, original: Fact, parts: Sequence[Edit], judge: Judge, *, because: str, asked_at: datetime
) -> list[Fact]:
    """Take the original out of force, put each part through the check, and return the parts as they are stored."""
    if list(parts) == [Edit.of(original)]:
        raise Refused("That is what it says already.")
    candidates = _candidates_from(draft, original, parts)

    status: Status
    if original.status == "current":
        status = "history"
        action = Action.MOVED_TO_HISTORY
    else:
        status = "merged"
        action = Action.MERGED
    if original.monitor and not original.confirmed_by:
        original = original.but(confirmed_by=draft.actor)  # A monitor repeats only what no person has ruled on.
    draft.put(original.but(status=status))

    # Every part is matched before any is stored, since the halves of one statement do not contradict each other.
    matches = [_match_part(draft, candidate, original, judge) for candidate in candidates]
    for candidate, match in zip(candidates, matches, strict=True):
        _store_part(draft, candidate, match, because, asked_at)

    for question in draft.unsettled():
        if question.stored == original.id:
            challenger = draft.fact(question.new)
            outcomes.ask_again(draft, question, _nearest_in_force(draft, challenger, judge))
    outcomes.retire(draft, original, status, action, because, successor=candidates[0])
    return [draft.fact(candidate.id) for candidate in candidates]


def _candidates_from(draft: Draft, original: Fact, parts: Sequence[Edit]) -> list[Fact]:
    """Return a new fact for each part, on the original's sources. A correction is a further source."""
    if original.status == "current":
        original = with_advisors_word(draft, original, "corrected")
    candidates: list[Fact] = []
    for part in parts:
        field = draft.rules.schema.fields[part.field]
        fact = part.applied_to(original)
        # A key names one row of one field, by which a register or a monitor finds it again.
        is_first_in_field = all(earlier.field != field.id for earlier in candidates)
        is_same_row = field.id == original.field and is_first_in_field
        if not is_same_row:
            _require_statable(field)
            fact = fact.but(key="", extractor="")
        candidates.append(as_candidate(draft, fact, field))
    return candidates


def _match_part(draft: Draft, fact: Fact, original: Fact, judge: Judge) -> Match | None:
    """Find the fact that the advisor's version repeats or contradicts, if there is one."""
    match = _nearest_in_force(draft, _without_source(fact), judge)
    if match and match.relation == "different" and _were_said_side_by_side(draft, original, match.fact, judge):
        # Under its own source, it is compared with everything but the rest of that source.
        match = _nearest_in_force(draft, fact.without_quote(), judge)
    if match is None or match.relation == "similar":
        return None
    if match.relation == "same" and _cells_disagree(fact, match.fact):
        return Match("different", match.fact)
    return match


def _nearest_in_force(draft: Draft, fact: Fact, judge: Judge) -> Match | None:
    match = find_nearest(draft, fact, judge)
    if match and match.fact.status in IN_FORCE:
        return match
    return None


def _without_source(fact: Fact) -> Fact:
    """Return the fact apart from its source, which would make it a repeat of all else that was read there."""
    stand_in = Source(kind="chat", ref=f"edit {fact.id}", date=fact.source.date)
    return fact.but(sources=(stand_in,), origin="advisor-entered")


def _were_said_side_by_side(draft: Draft, original: Fact, other: Fact, judge: Judge) -> bool:
    """Return whether both come from one source and already differed, so that the edit is not the cause."""
    if original.source.ref != other.source.ref or original.source.date != other.source.date:
        return False
    match = find_match(_without_source(original), [other], draft.rules.schema, judge)
    return match is not None and match.relation == "different"


def _cells_disagree(first: Fact, second: Fact) -> bool:
    """Return whether two facts of one field have different values in a cell that both have."""
    if first.field != second.field:
        return False
    shared_names = first.cells.keys() & second.cells.keys()
    return any(first.cells[name] != second.cells[name] for name in shared_names)


def _store_part(draft: Draft, fact: Fact, match: Match | None, because: str, asked_at: datetime) -> None:
    """Merge a part into the fact that it repeats, hold it if it contradicts one, and else add it as confirmed."""
    evaluation = outcomes.evaluate_against(draft, fact, match)
    if match and evaluation.outcome == "corroborate":
        outcomes.corroborate(draft, draft.fact(match.fact.id), fact, evaluation.authority)
        draft.put(fact.but(status="merged", successor=match.fact.id))
    elif evaluation.form in CONFLICT_KINDS:
        # The time of the first question keeps the new card in the list in which the advisor is working.
        question = outcomes.new_question(fact, match, evaluation).but(asked_at=asked_at)
        outcomes.hold(draft, fact, question)
    else:
        outcomes.add(draft, as_confirmed(fact, draft.actor), because)


def _answer_for_edit(draft: Draft, facts: list[Fact], *, if_saved: Outcome) -> Answer:
    """Return the answer that an edit counts as, going by what became of its parts."""
    statuses = {fact.status for fact in facts}
    outcome: Outcome
    if "current" in statuses:
        outcome = if_saved
    elif "held" in statuses:
        outcome = "stays open"
    else:
        outcome = "corroborate"
    return Answer(by=draft.actor, at=draft.now, option="edit", outcome=outcome, revision=draft.revision, edited=True)


def _store_as_answered(draft: Draft, fact: Fact, match: Match | None, answer: Answer) -> None:
    """Record a question that was answered as it arose, since Undo and the statistics go by answers."""
    evaluation = outcomes.evaluate_against(draft, fact, match)
    question = outcomes.new_question(fact, match, evaluation)
    draft.ask(question.but(state="closed", answers=(answer,)))


def _result_of(draft: Draft, revision: int | None, facts: list[Fact]) -> Edited:
    """Sort the stored parts of an edit by what became of them."""
    result = Edited(revision)
    card_of_fact = {question.new: question.id for question in draft.unsettled()}
    for fact in facts:
        surviving_id = fact.successor or fact.id
        if fact.status == "current":
            result.saved.append(fact.id)
        elif surviving_id in card_of_fact:
            result.cards.append(card_of_fact[surviving_id])
        elif fact.status == "merged":
            result.repeated.append(surviving_id)
        else:
            raise Stale("This was edited already, and has been decided since.")
    return result


def _result_of_same_edit(draft: Draft, original: Fact, parts: Sequence[Edit], refusal: str) -> Edited:
    """Return what this very edit did a moment ago, as after a double press. Refuse anything else."""
    if original.status in IN_FORCE or not original.successor:
        raise Stale(refusal)
    rows = FactRow.objects.filter(client=draft.client)
    revision = rows.get(fact_id=original.id, until=None).since
    entered_rows = rows.filter(since=revision, data__origin="advisor-entered")
    entered = [row.fact for row in entered_rows if row.fact_id != original.id]

    facts = []
    for part in parts:
        twins = [fact for fact in entered if Edit.of(fact) == part]
        if not twins:
            raise Stale(refusal)
        facts.append(twins[0])
    return _result_of(draft, revision, facts)
