"""The named ways in which a fact ends, or leaves the pages. Each is logged, and none erases the past."""

from collections.abc import Callable, Sequence
from datetime import date

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.matching import Judge
from memory.facts.derived import is_open, predecessors, was_current, without_quotes
from memory.facts.fact import LOOKS_DONE, NOT_DONE, ON_PAGE, WITHHELD, Fact, Source
from memory.models import Clue, Unfiled, Unsaved
from memory.service import outcomes
from memory.service.answering import write_decision
from memory.service.writing import REMY, require_no_hold, write, write_as
from memory.store.changes import Action
from memory.store.draft import Draft
from policies.rules.screening import FINDINGS

LONGEST_REASON = 300


def expire(client_id: str, today: date) -> int:
    """By the retention policy now in force."""

    def change(draft: Draft) -> int:
        fields = [field.id for field in draft.rules.schema.fields.values() if field.expires and field.id != FINDINGS]
        expired = 0
        policy = f"retention-policy {draft.rules.versions['retention-policy']}"
        for fact in draft.find(field=fields, status=ON_PAGE):
            if (day := draft.rules.retention.expiry_of(fact.happens)) < today:
                outcomes.retire(draft, draft.fact(fact.id), "expired", Action.EXPIRED, f"expired on {day}, by {policy}")
                expired += 1
            elif day != fact.expires:
                draft.log(
                    Action.SET_EXPIRY, draft.put(draft.fact(fact.id).but(expires=day)), details=[day], because=policy
                )
        return expired

    return write(client_id, REMY, change)


def close(user: User, client_id: str, fact_id: str) -> int | None:
    """The advisor says that an action, promise or case is done. Returns the revision, unless it was closed before."""

    def change(draft: Draft) -> int | None:
        schema, fact = draft.rules.schema, _on_page(draft, fact_id)
        if fact.status != "current" or fact.field not in schema.open_item_fields:
            raise Refused("Only a current action, promise or case can be closed.")
        if not is_open(fact, schema):
            return None
        done = fact.but(cells=fact.cells | {"state": schema.closed_states[0]}, confirmed_by=draft.actor)
        draft.log(Action.CLOSED, draft.put(done))
        return draft.revision

    return write_as(user, client_id, change)


def keep_open(user: User, client_id: str, fact_id: str) -> None:
    """The advisor says that what looks done is not. The mail stays among the sources, so it is not noted again."""

    def change(draft: Draft) -> None:
        fact = _on_page(draft, fact_id)
        sources = tuple(one.but(note=NOT_DONE) if one.note == LOOKS_DONE else one for one in fact.sources)
        if sources != fact.sources:
            draft.log(Action.KEPT_OPEN, draft.put(fact.but(sources=sources)))

    write_as(user, client_id, change)


def take_back(user: User, client_id: str, fact_id: str) -> None:
    """Undoes what the allowlist let through. It then counts as declined."""

    def change(draft: Draft) -> None:
        fact = _on_page(draft, fact_id)
        if not fact.was_saved_unasked:
            raise Refused("Only a fact that was saved without asking can be taken back.")
        outcomes.retire(draft, fact, "declined", Action.TOOK_BACK, "it was saved without asking")

    write_as(user, client_id, change)


def forget(user: User, client_id: str, fact_id: str, *, reason: str, judge: Judge) -> None:
    """With its earlier values. None of them is mined again."""
    if not 0 < len(reason := reason.strip()) <= LONGEST_REASON:
        raise Refused(f"Give a reason, in at most {LONGEST_REASON} characters.")
    reason = judge.redact(reason)

    def change(draft: Draft) -> set[str]:
        fact = _on_page(draft, fact_id)
        require_no_hold(draft.client)
        if fact.is_mirrored(draft.rules.schema):
            raise Refused("This is a copy of a core system's value, and can only be removed there.")
        said = {(source.item, source.quote) for source in fact.sources if source.quote and not source.note}
        drawn = [  # a monitor's proposals that quote it
            other
            for other in draft.find(status=ON_PAGE)
            if other.monitor
            and other.field != FINDINGS
            and other.id != fact.id
            and not fact.monitor
            and any((one.item, one.quote) in said for one in other.sources)
        ]
        for one in (fact, *predecessors(fact, draft.find()), *drawn):
            outcomes.retire(draft, draft.fact(one.id), "forgotten", Action.FORGOT, reason)
        if not fact.monitor:
            drop_shared_quotes(draft, said, reason)
        return {source.item for source in fact.sources}

    items = write_decision(user, client_id, change, judge=judge)
    Clue.objects.filter(client=client_id, item__in=items).exclude(kind=Clue.Kind.WISH).delete()
    for card in Unfiled.objects.filter(answer=client_id).exclude(data=[]):  # or its Undo would show the fact again
        if any(fact.source.item in items for fact in card.facts):
            card.strike()


def drop_shared_quotes(draft: Draft, said: set[tuple[str, str]], reason: str) -> None:
    """Take a forgotten fact's quotes from the other facts of the same passage, such as the other half of a split."""
    for found in draft.find(status=ON_PAGE):
        other = draft.fact(found.id)
        if other.status not in ON_PAGE or other.field == FINDINGS:
            continue
        unquoted = without_quotes(other, said)
        if unquoted == other:
            continue
        draft.log(Action.DROPPED_QUOTE, draft.put(unquoted))
        # What both were split from has the forgotten words too.
        for whole in predecessors(other, draft.find()):
            is_quoted = without_quotes(whole, said) != whole
            if is_quoted and whole.status in ("merged", "history") and other.origin == "advisor-entered":
                outcomes.retire(draft, draft.fact(whole.id), "forgotten", Action.FORGOT, reason)


def retract(user: User, client_id: str, source: Source) -> None:
    """The source was about someone else. What rested on it alone goes, and what that had replaced is current again."""
    if source.kind == "core":
        raise Refused("A core system's value can only be changed there.")

    def change(draft: Draft) -> None:
        require_no_hold(draft.client)
        retract_source(draft, source)

    write_as(user, client_id, change)
    Clue.objects.filter(client=client_id, item=source.item).delete()


def retract_source(draft: Draft, source: Source) -> None:
    """Take a source from every fact that cites it."""
    _take_sources(draft, lambda _, one: one.item == source.item, f"{source} is about another client")


def unfile(user: User, client_id: str, facts: Sequence[Fact]) -> None:
    """Retract what an answer to "Whose is this?" has filed, and leave whatever else the same item has brought."""
    ids = {fact.id for fact in facts}
    said = {(source.item, source.quote) for fact in facts for source in fact.sources}

    def was_filed(fact: Fact, source: Source) -> bool:
        return (source.item, source.quote) in said and (fact.id in ids or bool(source.quote))

    def change(draft: Draft) -> None:
        require_no_hold(draft.client)
        _take_sources(draft, was_filed, "the answer to “Whose is this?” was undone")

    write_as(user, client_id, change)
    Unsaved.objects.filter(client=client_id, data__fact__id__in=list(ids)).delete()


def _take_sources(draft: Draft, is_wrong: Callable[[Fact, Source], bool], because: str) -> None:
    """Retract each fact that has only wrong sources, and make current again what it had replaced."""
    for found in draft.find():
        if found.status in WITHHELD or not any(is_wrong(found, one) for one in found.sources):
            continue
        fact = _not_a_finding(draft.fact(found.id))
        if others := tuple(one for one in fact.sources if not is_wrong(fact, one)):
            draft.log(Action.LOST_SOURCE, draft.put(fact.but(sources=others)), because=because)
            continue
        replaced = draft.find(successor=[fact.id], status=["history"]) if fact.status == "current" else []
        replaced = [old for old in replaced if was_current(old)]
        restored = outcomes.add(draft, max(replaced, key=lambda old: old.last_heard), because) if replaced else None
        outcomes.retire(draft, fact, "retracted", Action.RETRACTED, because, successor=restored)


def _on_page(draft: Draft, fact_id: str) -> Fact:
    for fact in draft.find(id=[fact_id], status=ON_PAGE):
        if fact.field not in draft.rules.schema.frozen:
            return _not_a_finding(fact)
    raise NotFound(f"There is no fact {fact_id}.")


def _not_a_finding(fact: Fact) -> Fact:
    if fact.field == FINDINGS:
        raise Refused("A screening finding stays on file. It is settled by a disposition, with a reason.")
    return fact
