"""These writes take a source that was about another client out of a memory, with the facts that rested on it alone."""

from collections.abc import Callable, Sequence

from django.contrib.auth.models import User

from memory.access import Refused
from memory.facts.earlier_values import was_current
from memory.facts.fact import WITHHELD, Fact, Source
from memory.facts.quotes import Quote
from memory.models import Clue
from memory.models.unsaved import Unsaved
from memory.service import outcomes
from memory.service.fact_actions import require_no_finding
from memory.service.transaction import require_no_hold, write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft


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
        require_no_finding(fact)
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
