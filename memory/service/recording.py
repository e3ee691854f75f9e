"""Puts new facts through the check."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memory.access import Refused
from memory.check.evaluation import Evaluation, Match, evaluate, is_own_value
from memory.check.matching import COMPARED, Judge, find_match
from memory.facts.fact import COMMON_CELLS, HANDLING_RULE, IN_FORCE, PERIOD, Fact, Source
from memory.facts.quotes import says_no_more, share_words
from memory.service import outcomes
from memory.service.redacting import redacted
from memory.service.writing import REMY, require_writable, write
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.store.journal import Mark
from memory.store.scrub import fingerprint, passage_print
from policies.rules.schema import Field
from policies.rules.screening import FINDINGS

Tally = Counter[str]


def record(
    client_id: str,
    facts: Sequence[Fact],
    *,
    judge: Judge,
    actor: str = REMY,
    dropped: Sequence[Source] = (),
    marks: Iterable[tuple[str, str]] = (),
) -> Tally:
    """`dropped` names the sources that lost a passage to the screen; `marks` are entries for the mining log."""
    mined = [Mark(source=source, mark=mark) for source, mark in marks]

    def change(draft: Draft) -> Tally:
        require_writable(draft)
        for source in dropped:
            log_exclusion(draft, source)
        draft.marks += mined
        draft.load(key={"", *(fact.key for fact in facts)}, status=COMPARED)
        tally = Tally(consider(draft, fact, judge) for fact in facts)
        return tally + Tally({"not stored": len(dropped)})

    return write(client_id, actor, change)


class Weighed(NamedTuple):
    fact: Fact
    match: Match | None
    evaluation: Evaluation


def consider(draft: Draft, new: Fact, judge: Judge) -> str:
    """Runs the check on one fact and carries out its outcome. Returns the heading under which a run counts it."""
    if not (weighed := weigh(draft, new, judge)):
        return "unchanged"
    carry_out(draft, weighed)
    is_logged = weighed.evaluation.outcome == "update" and new.origin != "core-sync"
    return "logged" if is_logged else weighed.evaluation.outcome


def weigh(draft: Draft, new: Fact, judge: Judge, corrects: str = "", *, is_reread: bool = False) -> Weighed | None:
    """None if there is nothing to decide. `corrects` names the stored fact that the advisor means."""
    if new.field in draft.rules.schema.frozen or _was_purged(draft, new, is_reread=is_reread):
        return None
    field = draft.rules.schema.fields.get(new.field)
    if field is None or field.ownership == "derived":
        raise Refused(f"Nothing can be recorded in “{new.field}”.")
    is_tentative = new.tentative
    new, own = as_candidate(draft, new, field), is_own_value(new, field)
    if new.origin == "core-sync" and not own:
        raise Refused(f"A core system cannot write to “{new.field}”, which is no Mirror field.")
    if _was_read_before(draft, new, is_reread=is_reread) or (field.id == FINDINGS and new.monitor != "screening"):
        return None

    screened = screen(draft, new, judge)
    excluded = screened != new
    if own:
        match = _by_value(screened, draft.find(field=[new.field], key=[new.key], status=["current"]))
        if match and match.relation == "same":
            return None
        if excluded:
            log_exclusion(draft, new.source)
        new, excluded = screened, False
    elif excluded:
        match = None
    else:
        meant = draft.find(id=[corrects], status=["current"]) if corrects else []
        match = _by_value(new, meant) or nearest(draft, new, judge, is_reread=is_reread)
        if match and match.relation == "different" and match.fact.origin != "core-sync":
            new = _in_slot_of(match.fact, new, draft)
    if _is_posers(new) and match and match.relation == "same":
        return None  # it vouches for nothing, and must not make an old fact look fresh
    if is_tentative and (match is None or match.relation == "similar"):
        return None
    return Weighed(new, match, evaluate(new, client=draft.client.id, excluded=excluded, match=match, rules=draft.rules))


def screen(draft: Draft, fact: Fact, judge: Judge) -> Fact:
    field = draft.rules.schema.fields[fact.field]
    is_structured = is_own_value(fact, field) or fact.source.kind == "list"
    return redacted(fact, field, judge, is_carved_out=is_structured and draft.rules.needs_no_screen(field))


def carry_out(draft: Draft, weighed: Weighed) -> None:
    new, match, evaluation = weighed
    because = evaluation.authority
    match evaluation.outcome, match:
        case "update", None:
            outcomes.add(draft, new.but(confidence="confirmed"), because)
        case "update", Match(fact=old):
            outcomes.update(draft, new.but(confidence="confirmed"), old, because)
        case "corroborate", Match(fact=stored):
            outcomes.corroborate(draft, stored, new, because)
        case "not stored", None:
            log_exclusion(draft, new.source)
        case "not stored", Match(fact=declined):
            draft.log(Action.IGNORED_REPEAT, details=[declined.id], source=str(new.source), because=because)
        case "add", _:
            outcomes.add(draft, new.but(confidence="probable"), because)
        case _:
            outcomes.hold(draft, new, outcomes.question_on(*weighed))


def nearest(draft: Draft, new: Fact, judge: Judge, *, is_reread: bool = False) -> Match | None:
    schema = draft.rules.schema
    if new.key:
        known = draft.find(field=[new.field], key=[new.key], status=COMPARED)
    else:
        # A file that has changed can contradict what it said before. A chat message does not change.
        earlier = set() if new.is_advisors else {fact.id for fact in draft.load(key=[""], status=COMPARED)}
        known = [f for f in draft.find(key=[""], status=COMPARED) if f.id in earlier or not _said_together(f, new)]
        if enriched := schema.fields[new.field].enriches:
            known += [fact for fact in draft.find(field=[enriched], status=COMPARED) if fact.key]
    if new.is_advisors:  # who may change their mind about what they declined or forgot
        known = [fact for fact in known if fact.status in IN_FORCE]
    elif not new.key and not _is_posers(new):  # to turn down an impostor is not to turn down the client
        known = [fact for fact in known if fact.status != "declined" or not _is_posers(fact)]
    known = [fact for fact in known if fact.field not in schema.frozen]
    match = find_match(new, known, schema, judge)
    if is_reread and match and match.relation != "same" and _said_together(match.fact, new):
        # An item that has not changed can repeat what it gave before, but it cannot contradict that.
        match = find_match(new, [fact for fact in known if not _said_together(fact, new)], schema, judge)
    if match and match.relation == "different" and match.fact.status == "held":
        # A third value in a slot is weighed against the current one, and not against its challenger.
        for question in draft.unsettled():
            if question.new == match.fact.id and question.form == "conflict" and question.stored != new.id:
                return Match("different", draft.fact(question.stored))
    return match


def log_exclusion(draft: Draft, source: Source) -> None:
    because = f"exclusion-policy {draft.rules.versions['exclusion-policy']}"
    draft.log(Action.EXCLUDED_PASSAGE, source=str(source), because=because)


def as_candidate(draft: Draft, fact: Fact, field: Field) -> Fact:
    """Whatever the caller claims, the standing of a fact is for the check to give."""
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
        confirmation="proposed" if field.ownership == "agent-proposed" else None,
        confirmed_by="",
        learned=draft.today,
        expires=draft.rules.retention.expiry_of(fact.happens) if field.expires else None,
    )


def _in_slot_of(stored: Fact, new: Fact, draft: Draft) -> Fact:
    """A later word on a subject belongs with the earlier one, even if alone it reads like another field's."""
    field = draft.rules.schema.fields[stored.field]
    if new.field == field.id or (field.expires and not new.expires):  # what lasts must not come to expire
        return new
    cells = {}
    for column in field.columns:
        if cell := new.cells.get(column.name) or stored.cells.get(column.name):
            cells[column.name] = cell
    # "Make it 700" leaves the period as it was, and what was secret stays so.
    lasting = (PERIOD, HANDLING_RULE) if new.amount else (HANDLING_RULE,)
    cells |= {name: cell for name, cell in stored.cells.items() if name in lasting}
    cells |= {name: cell for name, cell in new.cells.items() if name in COMMON_CELLS}
    return as_candidate(draft, new.but(field=field.id, person=stored.person, cells=cells), field)


def _is_posers(fact: Fact) -> bool:
    """Return whether the fact rests only on somebody who poses as a known sender."""
    return not fact.is_advisors and all(source.is_posing for source in fact.sources)


def _said_together(one: Fact, other: Fact) -> bool:
    """One mail does not contradict itself."""
    ours, theirs = one.source, other.source
    return (ours.ref, ours.date) == (theirs.ref, theirs.date) and ours.quote != theirs.quote


def _was_purged(draft: Draft, new: Fact, *, is_reread: bool) -> bool:
    """A purged row is not synced again, and the source of a purged statement is not mined again.

    An exclusion bars only its passage, except where a new reader or a new field may cut the passages differently.
    """
    if new.field == FINDINGS:  # an earlier release let one be purged, and the next screening raises it again
        return False
    tombstones = draft.find(status=["purged"])
    if new.key or new.origin == "core-sync":
        return bool(new.key) and any((old.field, old.key) == (new.field, new.key) for old in tombstones)
    barred = {source.ref for old in tombstones for source in old.sources}
    if is_reread or (new.field in draft.rules.schema.taught and not new.is_advisors):
        return any(ref.startswith(fingerprint(new.source)) for ref in barred)
    # What the advisor types has its own card, even where it shares a sentence with an excluded one.
    is_typed = new.source.kind == "chat"
    return fingerprint(new.source) in barred or (passage_print(new.source) in barred and not is_typed)


def _was_read_before(draft: Draft, new: Fact, *, is_reread: bool) -> bool:
    """Return whether the words have had their answer, in a fact of any status.

    Only facts from earlier writes count, so one reading can still take two facts from one sentence.
    """
    if new.key or new.is_advisors or not new.source.quote or not new.source.is_an_item:
        return False
    on_file = draft.load(key=[""])
    if draft.actor != REMY:  # a person who files an item here overrules an earlier "Wrong client"
        on_file = [fact for fact in on_file if fact.status != "retracted"]
    return rests_on_words_of(on_file, new, is_reread=is_reread)


def rests_on_words_of(facts: Iterable[Fact], new: Fact, *, is_reread: bool) -> bool:
    """Return whether one of the facts quotes the same words of the same item, in a longer or a shorter quote."""
    said = new.source
    has_an_id = said.ref.startswith("<")
    came_by_mail = has_an_id or said.kind == "email"
    # Outside a reread, a file, an event or a chat message comes again only because it has changed.
    was_edited = not (is_reread or came_by_mail)
    is_same = says_no_more if was_edited else share_words
    for fact in facts:
        for source in fact.sources:
            if source.note or not source.quote or not source.is_from_item_of(said):
                continue
            if said.kind == "email" and not has_an_id and source.date != said.date:
                continue  # all such mails of one mailbox go by the name of its file
            if is_same(said.quote, source.quote):
                return True
    return False


def _by_value(new: Fact, slot: list[Fact]) -> Match | None:
    return Match("same" if slot[0].value == new.value else "different", slot[0]) if slot else None
