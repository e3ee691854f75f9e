"""Puts new facts through the check."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from django.contrib.auth.models import User

from memory.access import NotFound, Refused, client_of
from memory.check.evaluation import Match, evaluate, is_own_value
from memory.check.matching import Judge, find_match
from memory.derived import is_open
from memory.facts.fact import Fact, Source
from memory.models import FactRow
from memory.service import outcomes
from memory.service.redacting import redacted
from memory.service.writing import REMY, write
from memory.store.draft import Draft
from memory.store.journal import Mark
from policies.schema import Field

Tally = Counter[str]
COMPARED = ("current", "held", "declined")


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


def consider(draft: Draft, new: Fact, judge: Judge) -> str:
    """Runs the check on one fact and carries out its outcome. Returns the heading under which a run counts it."""
    field = draft.rules.schema.fields.get(new.field)
    if field is None or field.ownership == "derived":
        raise Refused(f"Nothing can be recorded in “{new.field}”.")
    new, own = _as_candidate(draft, new, field), is_own_value(new, field)
    if new.origin == "core-sync" and not own:
        raise Refused(f"A core system cannot write to “{new.field}”, which is no Mirror field.")

    if _was_read_before(draft, new):
        return "unchanged"

    screened = redacted(new, field, judge, is_carved_out=own and draft.rules.needs_no_screen(field))
    excluded = screened != new
    if own:
        match = _own_row(draft, screened)
        if match and match.relation == "same":
            return "unchanged"
        if excluded:
            log_exclusion(draft, new.source)
        new, excluded = screened, False
    else:
        match = None if excluded else nearest(draft, new, judge)
        if match and match.relation == "different" and match.fact.origin != "core-sync":
            new = _in_slot_of(match.fact, new, draft)

    evaluation = evaluate(new, client=draft.client.id, excluded=excluded, match=match, rules=draft.rules)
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
            draft.log(f"did not store a repeat of {declined.id}", source=str(new.source), because=because)
        case "add", _:
            outcomes.add(draft, new.but(confidence="probable"), because)
        case _:
            outcomes.hold(draft, new, match, evaluation)
    return "logged" if own and new.origin != "core-sync" else evaluation.outcome


def nearest(draft: Draft, new: Fact, judge: Judge) -> Match | None:
    schema = draft.rules.schema
    if new.key:
        known = draft.find(field=[new.field], key=[new.key], status=COMPARED)
    else:
        stored = {fact.id for fact in draft.load(key=[""], status=COMPARED)}
        known = [f for f in draft.find(key=[""], status=COMPARED) if f.id in stored or not _said_together(f, new)]
        if enriched := schema.fields[new.field].enriches:
            known += [fact for fact in draft.find(field=[enriched], status=COMPARED) if fact.key]
    match = find_match(new, known, schema, judge)
    if match and match.relation == "different" and match.fact.status == "held":
        # A third value in a slot is weighed against the current one, and not against its challenger.
        for question in draft.unsettled():
            if question.new == match.fact.id and question.form == "conflict" and question.stored != new.id:
                return Match("different", draft.fact(question.stored))
    return match


def expire(client_id: str, today: date) -> int:
    def change(draft: Draft) -> int:
        fields = [field.id for field in draft.rules.schema.fields.values() if field.expires]
        past = [
            f
            for f in draft.find(field=fields, status=("current", "held", "history"))
            if f.expires and f.expires < today
        ]
        for fact in past:
            outcomes.retire(draft, draft.fact(fact.id), "expired", "removed", f"expired on {fact.expires}")
        return len(past)

    return write(client_id, REMY, change)


def close(user: User, client_id: str, fact_id: str) -> None:
    """The advisor says that an action, promise or case is done."""
    client_of(user, client_id)
    if not FactRow.objects.filter(client=client_id, fact_id=fact_id).exists():
        raise NotFound("There is no such item.")

    def change(draft: Draft) -> None:
        require_writable(draft)
        schema, fact = draft.rules.schema, draft.fact(fact_id)
        if fact.status != "current" or fact.field not in schema.open_item_fields:
            raise Refused("Only a current action, promise or case can be closed.")
        if is_open(fact, schema):
            done = fact.but(cells=fact.cells | {"state": schema.closed_states[0]}, confirmed_by=draft.actor)
            draft.log("closed", draft.put(done))

    write(client_id, user.get_username(), change)


def require_writable(draft: Draft) -> None:
    if not draft.client.revision:
        raise NotFound(f"There is no client {draft.client.id}.")
    if draft.client.archived:
        raise Refused(f"Client {draft.client.id} is archived, so its memory is read-only.")


def log_exclusion(draft: Draft, source: Source) -> None:
    because = f"exclusion-policy {draft.rules.versions['exclusion-policy']}"
    draft.log("did not store a passage", source=str(source), because=because)


def _as_candidate(draft: Draft, fact: Fact, field: Field) -> Fact:
    """Whatever the caller claims, the standing of a fact is for the check to give."""
    lasts = timedelta(days=draft.rules.freshness.one_off_mentions_last_days)
    start = max(fact.date, fact.due.last_day) if fact.due else fact.date
    return fact.but(
        page=field.page,
        topic=field.topic,
        status="held",
        disputed=False,
        confidence="unconfirmed",
        confirmation="proposed" if field.ownership == "agent-proposed" else None,
        confirmed_by="",
        learned=draft.today,
        expires=min(start, date.max - lasts) + lasts if field.expires else None,
    )


def _in_slot_of(stored: Fact, new: Fact, draft: Draft) -> Fact:
    """A later word on a subject belongs with the earlier one, even if alone it reads like another field's."""
    field = draft.rules.schema.fields[stored.field]
    if new.field == field.id:
        return new
    cells = {name: new.cells.get(name, value) for name, value in stored.cells.items()}
    return _as_candidate(draft, new.but(field=field.id, person=stored.person, cells=cells), field)


def _said_together(one: Fact, other: Fact) -> bool:
    """One mail does not contradict itself."""
    ours, theirs = one.source, other.source
    return (ours.ref, ours.date) == (theirs.ref, theirs.date) and ours.quote != theirs.quote


def _was_read_before(draft: Draft, new: Fact) -> bool:
    """A file or an event that has changed is read again whole. Its old sentences have had their answer."""
    said = new.source
    if not said.quote or said.kind not in ("document", "calendar"):
        return False
    return any((s.ref, s.quote) == (said.ref, said.quote) for fact in draft.load(key=[""]) for s in fact.sources)


def _own_row(draft: Draft, new: Fact) -> Match | None:
    for stored in draft.find(field=[new.field], key=[new.key], status=["current"]):
        return Match("same" if stored.value == new.value else "different", stored)
    return None
