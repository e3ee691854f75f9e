"""This module applies decisions again to a client whose memory a restore has taken back to a time before them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from memory.facts.fact import WITHHELD, Fact
from memory.models import Client, Clue, Unfiled
from memory.models.unsaved import Unsaved
from memory.service import outcomes
from memory.service.forgetting import drop_shared_quotes, stated_quotes
from memory.service.restore.from_folders import UserNamed
from memory.service.retracting import retract_source
from memory.service.transaction import write_as_system
from memory.store.change_log import Action
from memory.store.decision import Decision, Loss
from memory.store.draft import Draft
from memory.store.journal import Mark
from memory.store.scrub import fingerprint
from memory.text.digests_and_ids import new_id


class Repeated(NamedTuple):
    """This is one thing that a restore has applied again, with who first decided it, and when."""

    client: str
    what: str
    by: str
    at: datetime

    def __str__(self) -> str:
        client = self.client or "No client"
        return f"{client}: {self.what} ({self.by}, {timezone.localtime(self.at):%Y-%m-%d %H:%M})"


def reapply_decisions(
    decisions: Sequence[Decision],
    missing: Sequence[Decision],
    withheld_facts: Mapping[str, Fact],
    user_named: UserNamed,
) -> list[Repeated]:
    """Apply those of one client's decisions that are missing from their journal. Both lists are oldest first.

    `withheld_facts` has, by id, the forgotten and retracted facts of any newer journal that is still to be had.
    """
    client_id = missing[0].client

    def change(draft: Draft) -> list[Repeated]:
        repeated = _reapply_standing(draft, decisions, user_named)
        for decision in missing:
            for what in _reapply_losses(draft, decision, withheld_facts):
                repeated.append(Repeated(client_id, what, decision.actor, decision.at))
        draft.repeated = tuple(missing)
        draft.log(Action.RESTORED)
        return repeated

    if not Client.objects.filter(pk=client_id).exists():
        open_memory = partial(_open_memory, first=decisions[0], user_named=user_named)
        write_as_system(client_id, open_memory, needs_a_model=False)
    for decision in missing:
        _delete_rows_outside_folder(decision)
    return write_as_system(client_id, change, needs_a_model=False)


def _open_memory(draft: Draft, first: Decision, user_named: UserNamed) -> None:
    """Open the memory of a client who came after the backup, so that the next sync finds the decisions in place."""
    client = draft.client
    client.name = client.id
    client.advisor = user_named(first.standing.core_advisor or first.standing.advisor)
    client.core_advisor = first.standing.core_advisor
    draft.rebuild = True
    draft.log(Action.OPENED_MEMORY, details=[client.advisor])


def _reapply_standing(draft: Draft, decisions: Sequence[Decision], user_named: UserNamed) -> list[Repeated]:
    """Give each part of the client's standing the value that it was last given, and return what has changed."""
    client = draft.client
    last_decision_on = {}
    for decision in decisions:
        for name in decision.changed:
            last_decision_on[name] = decision
    repeated = []
    for name, decision in last_decision_on.items():
        value = getattr(decision.standing, name)
        if name == "advisor":
            value = user_named(value)
        if value == getattr(client, name):
            continue
        if name in ("advisor", "archived", "hold"):  # The other parts only go with one of these.
            _log_standing(draft, name, decision)
            repeated.append(Repeated(client.id, draft.changes[-1].what, decision.actor, decision.at))
        setattr(client, name, value)
    return repeated


def _log_standing(draft: Draft, name: str, decision: Decision) -> None:
    """Log that the client's advisor, archiving or hold is about to become the decision's."""
    standing = decision.standing
    because = _reason_for(decision)
    if name == "advisor":
        draft.log(Action.MOVED_TO_ADVISOR, details=[draft.client.advisor, standing.advisor], because=because)
    elif name == "archived" and standing.archived:
        draft.log(Action.ARCHIVED, because=because)
    elif name == "archived":
        draft.log(Action.UNARCHIVED, because=because)
    elif standing.hold:
        cases = ", ".join(standing.hold.splitlines())
        draft.log(Action.RESTORED_HOLD, details=[cases], because=because)
    else:
        draft.log(Action.LIFTED_ALL_HOLDS, because=because)


def _reapply_losses(draft: Draft, decision: Decision, withheld_facts: Mapping[str, Fact]) -> Iterator[str]:
    """Take out what the decision took out, and keep from being mined what the older copy does not know of.

    Yield a few words on each thing done.
    """
    because = _reason_for(decision)
    barred_count = 0
    for loss in decision.losses:
        fact_id = loss.tombstone.id
        is_on_file = bool(draft.find(id=[fact_id]))
        if loss.fate == "forgotten":
            for fact in _facts_to_forget(draft, loss):
                outcomes.retire(draft, draft.fact(fact.id), "forgotten", Action.FORGOT, because)
                yield f"forgot fact {fact.id}"
            if is_on_file:
                continue
        elif loss.fate in ("retracted", "misfiled"):
            was_still_cited = _retract_again(draft, loss, because)
            if was_still_cited:
                yield "retracted a source about another client"

        # A newer journal may still have the fact itself, which bars its repeats better than a tombstone does.
        if not is_on_file and loss.fate in WITHHELD and fact_id in withheld_facts:
            fact = draft.put(withheld_facts[fact_id].but(part=0))
            if fact.status in WITHHELD:
                draft.log(Action.KEPT_WITHHELD, fact, details=[fact.status], because=because)
                yield f"kept fact {fact.id} {fact.status}"
        else:
            barred_count += _bar_sources(draft, loss, because)

    _drop_forgotten_quotes(draft, decision, because)
    for source, mark in decision.marks:
        draft.marks.append(Mark(source=source, mark=mark))
    if barred_count == 1:
        yield "kept 1 newer source with removed words from being mined again"
    elif barred_count:
        yield f"kept {barred_count} newer sources with removed words from being mined again"


def _facts_to_forget(draft: Draft, loss: Loss) -> list[Fact]:
    """Return the forgotten fact, or else what the same source gave in its place under another id."""
    tombstone = loss.tombstone
    facts = draft.find(id=[tombstone.id])
    if not facts:
        item_prints = {source.ref for source in tombstone.sources if source.is_an_item}
        for fact in draft.find(field=[tombstone.field]):
            if fact.id not in loss.siblings and item_prints & _fingerprints([fact]):
                facts.append(fact)
    return [fact for fact in facts if fact.status not in (*WITHHELD, "merged")]


def _drop_forgotten_quotes(draft: Draft, decision: Decision, because: str) -> None:
    """Take the quotes of the decision's forgotten facts out of the other facts that share them."""
    lost_ids = [loss.tombstone.id for loss in decision.losses]
    quotations = set()
    for fact in draft.find(id=lost_ids, status=["forgotten"]):
        if not fact.monitor:
            quotations |= stated_quotes(fact)
    if quotations:
        drop_shared_quotes(draft, quotations, because)


def _retract_again(draft: Draft, loss: Loss, because: str) -> bool:
    """Retract the sources again, and return whether any fact still cited them."""
    wrong_prints = {source.ref for source in loss.tombstone.sources}
    sources_by_item = {}
    for fact in draft.find():
        if fact.status in WITHHELD:
            continue
        for source in fact.sources:
            if fingerprint(source) in wrong_prints:
                sources_by_item[source.item] = source
    for source in sources_by_item.values():
        retract_source(draft, source)
    for fact in draft.find(id=[loss.tombstone.id]):
        if loss.fate == "retracted" and fact.status not in WITHHELD:  # The older copy has a further source for it.
            outcomes.retire(draft, fact, "retracted", Action.RETRACTED, because)
    return bool(sources_by_item)


def _bar_sources(draft: Draft, loss: Loss, because: str) -> int:
    """Put a tombstone for a lost fact's row, or for its sources that would be mined again.

    Return how many sources that bars. It is 0 for a fact with a key.
    """
    tombstone = loss.tombstone.but(part=0)
    on_file = draft.find(id=[tombstone.id])
    if on_file or loss.fate not in WITHHELD:  # The id is that of a fact that lives on, here or in another copy.
        tombstone = tombstone.but(id=new_id())
    known_prints = _fingerprints(on_file + draft.find(status=["purged"], key=[tombstone.key]))
    new_sources = tuple(source for source in tombstone.sources if source.is_an_item and source.ref not in known_prints)
    if tombstone.key and not on_file:
        is_row_barred = bool(draft.find(field=[tombstone.field], key=[tombstone.key], status=["purged"]))
        if not is_row_barred:
            draft.log(Action.BARRED_ROW, draft.put(tombstone), because=because)
    elif new_sources:
        draft.log(Action.BARRED_SOURCE, draft.put(tombstone.but(key="", sources=new_sources)), because=because)
    if tombstone.key:
        return 0
    return len(new_sources)


def _fingerprints(facts: Iterable[Fact]) -> set[str]:
    """Return the fingerprints of the facts' sources. A tombstone's sources are fingerprints already."""
    prints: set[str] = set()
    for fact in facts:
        if fact.status == "purged":
            prints.update(source.ref for source in fact.sources)
        else:
            prints.update(map(fingerprint, fact.sources))
    return prints


def _delete_rows_outside_folder(decision: Decision) -> None:
    """Delete the cards and the monitors' clues on which an older database may still have a removed fact."""
    lost_ids = {loss.tombstone.id for loss in decision.losses}
    if not lost_ids:
        return
    for typed_card in Unsaved.objects.filter(client=decision.client):
        if typed_card.fact.id in lost_ids:
            typed_card.delete()
    for unfiled_card in Unfiled.objects.all():
        if any(fact.id in lost_ids for fact in unfiled_card.facts):
            unfiled_card.strike()
    for loss in decision.losses:
        if loss.fate not in ("forgotten", "retracted", "misfiled"):
            continue
        clues = Clue.objects.filter(client=decision.client)
        if loss.fate == "forgotten":
            clues = clues.exclude(kind=Clue.Kind.WISH)
        lost_prints = _fingerprints([loss.tombstone])
        for clue in clues:
            if fingerprint(clue.source) in lost_prints:
                clue.delete()


def _reason_for(decision: Decision) -> str:
    return f"repeated after a restore, as {decision.actor} decided on {timezone.localdate(decision.at)}"
