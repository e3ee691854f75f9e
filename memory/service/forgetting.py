"""With Forget, an advisor takes a fact off its page for good. Unlike a purge, it leaves the journal as it is."""

from collections.abc import Iterable

from django.contrib.auth.models import User

from memory.access import Refused
from memory.check.judge import Judge
from memory.facts.earlier_values import predecessors
from memory.facts.fact import ON_PAGE, Fact
from memory.facts.quotes import Quote, without_quotes
from memory.models import Clue, Unfiled
from memory.service import outcomes
from memory.service.answers import write_decision
from memory.service.fact_actions import fact_on_page
from memory.service.transaction import require_no_hold
from memory.store.change_log import Action
from memory.store.draft import Draft
from policies.rules.screening import FINDINGS

LONGEST_REASON = 300  # characters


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
            quotes = stated_quotes(fact)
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


def stated_quotes(fact: Fact) -> set[Quote]:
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
