"""This module runs the conflict check against a client's memory: it screens a fact, finds its match and evaluates it.

It stores no fact. `record` carries out the result.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from memory.access import Refused
from memory.check.answered_passages import rests_on_words_of
from memory.check.excluded_topics import redact_fact
from memory.check.judge import Judge
from memory.check.question import Question
from memory.check.six_questions import Evaluation, Match, evaluate, is_own_value
from memory.check.slots import COMPARED, find_match
from memory.facts.fact import COMMON_CELLS, HANDLING_RULE, IN_FORCE, PERIOD, TYPED_TASK, Fact
from memory.models import Client
from memory.service import outcomes
from memory.store.change_log import REMY
from memory.store.draft import Draft
from memory.store.scrub import fingerprint, passage_print
from policies.rulebook import Rulebook
from policies.rules.conflict import Verdict
from policies.rules.schema import Field
from policies.rules.screening import FINDINGS


@dataclass(frozen=True)
class CheckResult:
    """A result has the fact as it would be stored, the known fact nearest to it, and the evaluation."""

    fact: Fact
    match: Match | None
    evaluation: Evaluation

    @property
    def outcome(self) -> Verdict:
        return self.evaluation.outcome

    def as_question(self) -> Question:
        """Return a new question for the advisor. The outcome must be "ask advisor"."""
        return outcomes.new_question(self.fact, self.match, self.evaluation)


def rehearse(client: Client | None, facts: Sequence[Fact], rules: Rulebook, judge: Judge) -> list[Evaluation]:
    """Check facts under any rules, against the client's memory or an empty one, and write nothing."""
    draft = Draft(client or Client(id="(none)"), REMY, rules)
    evaluations = []
    for fact in facts:
        result = check_fact(draft, fact, judge)
        if result:
            evaluations.append(result.evaluation)
    return evaluations


def check_fact(
    draft: Draft, fact: Fact, judge: Judge, corrects: str = "", *, is_reread: bool = False
) -> CheckResult | None:
    """Put one fact through the check. Return None if there is nothing to decide.

    `corrects` is the id of the stored fact that the advisor means to correct.
    """
    if fact.field in draft.rules.schema.frozen or _was_purged(draft, fact, is_reread=is_reread):
        return None
    field = _field_to_record_in(draft, fact)
    new = as_candidate(draft, fact, field)
    if _was_read_before(draft, new, is_reread=is_reread):
        return None
    if field.id == FINDINGS and new.monitor != "screening":
        return None

    redacted = redact_fact(new, draft.rules, judge)
    excluded = redacted != new
    match = None
    if is_own_value(new, field):
        match = _compare_with_slot(redacted, draft.find(field=[new.field], key=[new.key], status=["current"]))
        if match and match.relation == "same":
            return None
        # A system's own value is stored in any case, without its excluded passages.
        if excluded:
            outcomes.log_exclusion(draft, new.source)
        new = redacted
        excluded = False
    elif not excluded:
        if corrects:
            match = _compare_with_slot(new, draft.find(id=[corrects], status=["current"]))
        if match is None:
            match = find_nearest(draft, new, judge, is_reread=is_reread)
        if match and match.relation == "different" and match.fact.origin != "core-sync":
            new = _move_to_slot_of(draft, new, match.fact)

    if match and match.relation == "same" and _is_from_an_impostor(new):
        return None  # It vouches for nothing, and must not make an old fact look fresh.
    if fact.tentative and (match is None or match.relation == "similar"):
        return None
    evaluation = evaluate(new, client=draft.client.id, excluded=excluded, match=match, rules=draft.rules)
    return CheckResult(new, match, evaluation)


def _field_to_record_in(draft: Draft, fact: Fact) -> Field:
    """Return the fact's field, or refuse a field that the fact's source cannot write to."""
    field = draft.rules.schema.fields.get(fact.field)
    if field is None or field.ownership == "derived":
        raise Refused(f"Nothing can be recorded in “{fact.field}”.")
    if fact.origin == "core-sync" and not is_own_value(fact, field):
        raise Refused(f"A core system cannot write to “{fact.field}”, which is no Mirror field.")
    return field


def as_candidate(draft: Draft, fact: Fact, field: Field) -> Fact:
    """Return the fact as held and unconfirmed. Whatever the caller claims, its standing is for the check to give."""
    confirmation = None
    if field.ownership == "agent-proposed":
        confirmation = "proposed"
    expires = None
    if field.expires:
        expires = draft.rules.retention.expiry_of(fact.happens)
    return fact.but(
        page=field.page,
        topic=field.topic,
        status="held",
        tentative=False,
        disputed=False,
        challenges="",
        successor="",
        part=0,
        confidence="unconfirmed",
        confirmation=confirmation,
        confirmed_by="",
        learned=draft.today,
        expires=expires,
    )


def _compare_with_slot(new: Fact, slot: list[Fact]) -> Match | None:
    """Match a fact by its exact value with the one that holds the slot, unless the slot is empty."""
    if not slot:
        return None
    stored = slot[0]
    if stored.value == new.value:
        return Match("same", stored)
    return Match("different", stored)


def find_nearest(draft: Draft, new: Fact, judge: Judge, *, is_reread: bool = False) -> Match | None:
    """Return the fact in the client's memory that the new one repeats, contradicts or resembles."""
    schema = draft.rules.schema
    known = _facts_to_compare(draft, new)
    if new.extractor == TYPED_TASK:
        return _same_open_task(new, known)
    match = find_match(new, known, schema, judge)

    if is_reread and match and match.relation != "same" and _are_from_one_item(match.fact, new):
        # An item that has not changed can repeat what it gave before, but it cannot contradict that.
        from_other_items = [fact for fact in known if not _are_from_one_item(fact, new)]
        match = find_match(new, from_other_items, schema, judge)

    if match and match.relation == "different" and match.fact.extractor == TYPED_TASK:
        return Match("similar", match.fact)  # The day of a reminder is no rival to the deadline behind it.

    if match and match.relation == "different" and match.fact.status == "held":
        # A third value in a slot is checked against the current one, and not against its challenger.
        for question in draft.unsettled():
            if question.new == match.fact.id and question.form == "conflict" and question.stored != new.id:
                return Match("different", draft.fact(question.stored))
    return match


def _same_open_task(new: Fact, known: list[Fact]) -> Match | None:
    """Match a typed task only with its exact twin. It contradicts nothing: one matter can need several reminders."""
    for fact in known:
        if fact.field == new.field and fact.value == new.value:
            return Match("same", fact)
    return None


def _facts_to_compare(draft: Draft, new: Fact) -> list[Fact]:
    """Return the facts of the memory that may decide the new one's outcome."""
    if new.key:
        known = draft.find(field=[new.field], key=[new.key], status=COMPARED)
    else:
        known = _statements_to_compare(draft, new) + _core_rows_enriched_by(draft, new)

    if new.is_advisors:
        # The advisor may change their mind about what they declined or forgot.
        known = [fact for fact in known if fact.status in IN_FORCE]
    elif not new.key and not _is_from_an_impostor(new):
        # To turn down an impostor is not to turn down the client.
        known = [fact for fact in known if fact.status != "declined" or not _is_from_an_impostor(fact)]
    return [fact for fact in known if fact.field not in draft.rules.schema.frozen]


def _statements_to_compare(draft: Draft, new: Fact) -> list[Fact]:
    """Return the facts that have no key, except other passages of the item that is being read."""
    # A file that has changed can contradict what it said in an earlier write. A chat message does not change.
    earlier_ids = set()
    if not new.is_advisors:
        earlier_ids = {fact.id for fact in draft.load(key=[""], status=COMPARED)}

    statements = []
    for fact in draft.find_beside(new.source, key=[""], status=COMPARED):
        if fact.id in earlier_ids or not _are_from_one_item(fact, new):
            statements.append(fact)
    return statements


def _core_rows_enriched_by(draft: Draft, new: Fact) -> list[Fact]:
    """Return the rows of the Mirror field to which the new fact's field adds, if there is one."""
    mirror_id = draft.rules.schema.fields[new.field].enriches
    if not mirror_id:
        return []
    return [fact for fact in draft.find(field=[mirror_id], status=COMPARED) if fact.key]


def _move_to_slot_of(draft: Draft, new: Fact, stored: Fact) -> Fact:
    """Return the new fact in the field of the stored one that it contradicts.

    A later word on a subject belongs with the earlier one, even if alone it reads like another field's.
    """
    field = draft.rules.schema.fields[stored.field]
    would_come_to_expire = field.expires and not new.expires
    if new.field == field.id or would_come_to_expire:
        return new

    cells = {}
    for column in field.columns:
        cell = new.cells.get(column.name) or stored.cells.get(column.name)
        if cell:
            cells[column.name] = cell

    # What was secret stays so, and "make it 700" leaves the period as it was.
    lasting_names = [HANDLING_RULE]
    if new.amount:
        lasting_names.append(PERIOD)
    for name, cell in stored.cells.items():
        if name in lasting_names:
            cells[name] = cell
    for name, cell in new.cells.items():
        if name in COMMON_CELLS:
            cells[name] = cell
    return as_candidate(draft, new.but(field=field.id, person=stored.person, cells=cells), field)


def _is_from_an_impostor(fact: Fact) -> bool:
    """Return whether the fact rests only on somebody who poses as a known sender."""
    return not fact.is_advisors and all(source.is_posing for source in fact.sources)


def _are_from_one_item(first: Fact, second: Fact) -> bool:
    """Return whether the facts quote different passages of one mail or file, which does not contradict itself."""
    is_same_item = first.source.ref == second.source.ref and first.source.date == second.source.date
    return is_same_item and first.source.quote != second.source.quote


def _was_purged(draft: Draft, new: Fact, *, is_reread: bool) -> bool:
    """Return whether a purge or an exclusion bars the fact from coming back.

    A purged row is not synced again, and the source of a purged statement is not mined again. An exclusion bars only
    its passage, except where a new reader or a new field may cut the passages differently.
    """
    if new.field == FINDINGS:  # An earlier release let one be purged, and the next screening raises it again.
        return False
    tombstones = draft.find(status=["purged"])
    if new.key:
        return any(tombstone.field == new.field and tombstone.key == new.key for tombstone in tombstones)
    if new.origin == "core-sync":
        return False

    barred_prints: set[str] = set()
    for tombstone in tombstones:
        barred_prints.update(source.ref for source in tombstone.sources)
    item_print = fingerprint(new.source)
    is_mined_for_a_new_field = new.field in draft.rules.schema.taught and not new.is_advisors
    if is_reread or is_mined_for_a_new_field:
        return any(barred.startswith(item_print) for barred in barred_prints)
    if item_print in barred_prints:
        return True
    # What the advisor types has its own card, even where it shares a sentence with an excluded one.
    is_typed = new.source.kind == "chat"
    return not is_typed and passage_print(new.source) in barred_prints


def _was_read_before(draft: Draft, new: Fact, *, is_reread: bool) -> bool:
    """Return whether the words have had their answer, in a fact of any status.

    Only facts from earlier writes count, so one reading can still take two facts from one sentence.
    """
    quotes_an_item = new.source.is_an_item and new.source.quote
    if new.key or new.is_advisors or not quotes_an_item:
        return False
    on_file = draft.load(key=[""])
    if draft.actor != REMY:  # A person who files an item here overrules an earlier "Wrong client".
        on_file = [fact for fact in on_file if fact.status != "retracted"]
    return rests_on_words_of(on_file, new, is_reread=is_reread)
