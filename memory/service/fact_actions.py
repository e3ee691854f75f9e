"""These writes act on a stored fact: they confirm, expire, take back, forget or retract it.

Each is logged, and none erases the past.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.check.finding_the_slot import Judge
from memory.facts.derived_fields import predecessors, was_current, without_quotes
from memory.facts.fact import IN_FORCE, LOOKS_DONE, NOT_DONE, ON_PAGE, WITHHELD, Fact, Source
from memory.models import Clue, Unfiled
from memory.models.unsaved import Unsaved
from memory.service import outcomes
from memory.service.answers import as_confirmed, write_decision
from memory.service.transaction import require_no_hold, require_writable, write_as_system, write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft
from policies.rules.screening import FINDINGS

Quote = tuple[str, str]  # an item, and the words that are quoted from it

LONGEST_REASON = 300  # characters


def confirm(user: User, client_id: str, fact_id: str) -> None:
    """Confirm a proposal that the allowlist let through without a card."""

    def change(draft: Draft) -> None:
        for fact in draft.find(id=[fact_id], status=["current"]):
            if fact.confirmation == "proposed":
                confirmed = draft.put(as_confirmed(fact, draft.actor))
                draft.log(Action.CONFIRMED, confirmed)

    write_as_user(user, client_id, change)


def keep_open(user: User, client_id: str, fact_id: str) -> None:
    """Note that what looks done is not. The mail stays among the sources, so that no monitor notes it again."""

    def change(draft: Draft) -> None:
        fact = fact_on_page(draft, fact_id)
        sources = []
        for source in fact.sources:
            if source.note == LOOKS_DONE:
                sources.append(source.but(note=NOT_DONE))
            else:
                sources.append(source)
        kept_open = fact.but(sources=tuple(sources))
        if kept_open != fact:
            draft.put(kept_open)
            draft.log(Action.KEPT_OPEN, kept_open)

    write_as_user(user, client_id, change)


def take_back(user: User, client_id: str, fact_id: str) -> None:
    """Take back a fact that the allowlist let through. It then counts as declined."""

    def change(draft: Draft) -> None:
        fact = fact_on_page(draft, fact_id)
        if not fact.was_saved_unasked:
            raise Refused("Only a fact that was saved without asking can be taken back.")
        outcomes.retire(draft, fact, "declined", Action.TOOK_BACK, "it was saved without asking")

    write_as_user(user, client_id, change)


def expire(client_id: str, today: date) -> int:
    """Remove what has expired by the retention policy now in force, and return how many facts that is.

    Every other fact that can expire gets the date that this policy gives it.
    """

    def change(draft: Draft) -> int:
        policy = f"retention-policy {draft.rules.versions['retention-policy']}"
        fields = draft.rules.schema.fields.values()
        field_ids = [field.id for field in fields if field.expires and field.id != FINDINGS]
        expired_count = 0
        for found in draft.find(field=field_ids, status=ON_PAGE):
            fact = draft.fact(found.id)  # Retiring an earlier one may have changed it.
            expiry = draft.rules.retention.expiry_of(fact.happens)
            if expiry < today:
                outcomes.retire(draft, fact, "expired", Action.EXPIRED, f"expired on {expiry}, by {policy}")
                expired_count += 1
            elif expiry != fact.expires:
                redated = draft.put(fact.but(expires=expiry))
                draft.log(Action.SET_EXPIRY, redated, details=[expiry], because=policy)
        return expired_count

    return write_as_system(client_id, change)


def withdraw_meetings(client_id: str, reasons: Mapping[str, str]) -> None:
    """Take meetings off the pages once their calendar says that they never took place.

    `reasons` has the reason for each, by the key of its row. Earlier versions and the log keep the rows.
    """

    def change(draft: Draft) -> None:
        require_writable(draft.client)
        field_ids = [field.id for field in draft.rules.schema.register_of("calendar")]
        for row in draft.find(field=field_ids, key=reasons.keys(), status=IN_FORCE):
            outcomes.retire(draft, row, "expired", Action.EXPIRED, reasons[row.key])

    write_as_system(client_id, change, needs_a_model=False)


def forget(user: User, client_id: str, fact_id: str, *, reason: str, judge: Judge) -> None:
    """Forget a fact, with its earlier values and the proposals that quote it. None of them is mined again."""
    reason = reason.strip()
    if not reason or len(reason) > LONGEST_REASON:
        raise Refused(f"Give a reason, in at most {LONGEST_REASON} characters.")
    reason = judge.redact(reason)

    def change(draft: Draft) -> set[str]:
        fact = fact_on_page(draft, fact_id)
        require_no_hold(draft.client)
        if fact.is_mirrored(draft.rules.schema):
            raise Refused("This is a copy of a core system's value, and can only be removed there.")

        to_forget = [fact, *predecessors(fact, draft.find())]
        if fact.monitor:  # What it quotes belongs to other facts, which stay.
            _forget_facts(draft, to_forget, reason)
        else:
            quotes = _stated_quotes(fact)
            _forget_facts(draft, to_forget + _proposals_quoting(draft, quotes), reason)
            drop_shared_quotes(draft, quotes, reason)
        return {source.item for source in fact.sources}

    items = write_decision(user, client_id, change, judge=judge)
    Clue.objects.filter(client=client_id, item__in=items).exclude(kind=Clue.Kind.WISH).delete()
    # Undoing the answer to "Whose is this?" would otherwise show the fact again.
    for card in Unfiled.objects.filter(answer=client_id).exclude(data=[]):
        if any(fact.source.item in items for fact in card.facts):
            card.strike()


def _forget_facts(draft: Draft, facts: Iterable[Fact], reason: str) -> None:
    for fact in facts:
        outcomes.retire(draft, draft.fact(fact.id), "forgotten", Action.FORGOT, reason)


def _stated_quotes(fact: Fact) -> set[Quote]:
    """Return the quotes on which a fact rests, without those that a monitor has noted on it."""
    return {(source.item, source.quote) for source in fact.sources if source.quote and not source.note}


def _proposals_quoting(draft: Draft, quotes: set[Quote]) -> list[Fact]:
    """Return the monitors' proposals that have one of the quotes. A screening finding always stays."""
    proposals = []
    for fact in draft.find(status=ON_PAGE):
        if not fact.monitor or fact.field == FINDINGS:
            continue
        if any((source.item, source.quote) in quotes for source in fact.sources):
            proposals.append(fact)
    return proposals


def drop_shared_quotes(draft: Draft, quotes: set[Quote], reason: str) -> None:
    """Take a forgotten fact's quotes from the other facts of the same passage, such as the other half of a split."""
    for found in draft.find(status=ON_PAGE):
        fact = draft.fact(found.id)  # An earlier turn may have forgotten it.
        if fact.status not in ON_PAGE or fact.field == FINDINGS:
            continue
        unquoted = without_quotes(fact, quotes)
        if unquoted == fact:
            continue
        draft.put(unquoted)
        draft.log(Action.DROPPED_QUOTE, unquoted)

        if fact.origin != "advisor-entered":
            continue
        # What both were split from has the forgotten words too.
        for whole in predecessors(fact, draft.find()):
            has_the_quote = without_quotes(whole, quotes) != whole
            if has_the_quote and whole.status in ("merged", "history"):
                _forget_facts(draft, [whole], reason)


def retract(user: User, client_id: str, source: Source) -> None:
    """Retract a source that was about someone else.

    What rested on it alone goes, and what that had replaced is current again.
    """
    if source.kind == "core":
        raise Refused("A core system's value can only be changed there.")

    def change(draft: Draft) -> None:
        require_no_hold(draft.client)
        retract_source(draft, source)

    write_as_user(user, client_id, change)
    Clue.objects.filter(client=client_id, item=source.item).delete()


def retract_source(draft: Draft, wrong_source: Source) -> None:
    """Take a source from every fact that cites it."""

    def is_wrong(fact: Fact, source: Source) -> bool:
        return source.item == wrong_source.item

    _remove_sources(draft, is_wrong, f"{wrong_source} is about another client")


def unfile(user: User, client_id: str, facts: Sequence[Fact]) -> None:
    """Retract what an answer to "Whose is this?" has filed, and leave whatever else the same item has brought."""
    filed_ids = [fact.id for fact in facts]
    filed_quotes: set[Quote] = set()
    for fact in facts:
        filed_quotes.update((source.item, source.quote) for source in fact.sources)

    def was_filed(fact: Fact, source: Source) -> bool:
        if (source.item, source.quote) not in filed_quotes:
            return False
        return fact.id in filed_ids or bool(source.quote)

    def change(draft: Draft) -> None:
        require_no_hold(draft.client)
        _remove_sources(draft, was_filed, "the answer to “Whose is this?” was undone")

    write_as_user(user, client_id, change)
    Unsaved.objects.filter(client=client_id, data__fact__id__in=filed_ids).delete()


def _remove_sources(draft: Draft, is_wrong: Callable[[Fact, Source], bool], because: str) -> None:
    """Take the wrong sources from every fact, and retract each fact that has no other."""
    for found in draft.find():
        if found.status in WITHHELD:
            continue
        if not any(is_wrong(found, source) for source in found.sources):
            continue
        fact = draft.fact(found.id)  # Retracting an earlier one may have changed it.
        _require_no_finding(fact)
        right_sources = tuple(source for source in fact.sources if not is_wrong(fact, source))
        if right_sources:
            remaining = draft.put(fact.but(sources=right_sources))
            draft.log(Action.LOST_SOURCE, remaining, because=because)
        else:
            restored = _restore_predecessor(draft, fact, because)
            outcomes.retire(draft, fact, "retracted", Action.RETRACTED, because, successor=restored)


def _restore_predecessor(draft: Draft, fact: Fact, because: str) -> Fact | None:
    """Make current again the latest value that a current fact has replaced, and return it if there is one."""
    if fact.status != "current":
        return None
    replaced = [old for old in draft.find(successor=[fact.id], status=["history"]) if was_current(old)]
    if not replaced:
        return None
    latest = max(replaced, key=lambda old: old.last_heard)
    return outcomes.add(draft, latest, because)


def fact_on_page(draft: Draft, fact_id: str) -> Fact:
    """Return a fact that stands on a page and is in scope. Refuse a screening finding."""
    for fact in draft.find(id=[fact_id], status=ON_PAGE):
        if fact.field not in draft.rules.schema.frozen:
            _require_no_finding(fact)
            return fact
    raise NotFound(f"There is no fact {fact_id}.")


def _require_no_finding(fact: Fact) -> None:
    if fact.field == FINDINGS:
        raise Refused("A screening finding stays on file. It is settled by a disposition, with a reason.")
