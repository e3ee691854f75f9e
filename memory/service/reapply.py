"""Applies decisions again to a client whose memory has gone back to a time before them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from memory.facts.fact import WITHHELD, Fact
from memory.models import Client, Clue, Unfiled, Unsaved
from memory.service import outcomes
from memory.service.ending import drop_shared_quotes, retract_source
from memory.service.writing import REMY, write
from memory.store.changes import Action
from memory.store.decision import Decision, Loss, Standing
from memory.store.draft import Draft
from memory.store.journal import Mark
from memory.store.scrub import fingerprint
from memory.text.strings import new_id


class Repeated(NamedTuple):
    """One thing that a restore has applied again, and who first decided it."""

    client: str
    what: str
    by: str
    at: datetime

    def __str__(self) -> str:
        client = self.client or "No client"
        return f"{client}: {self.what} ({self.by}, {timezone.localtime(self.at):%Y-%m-%d %H:%M})"


def repeat(
    decisions: Sequence[Decision],
    unheard: Sequence[Decision],
    withheld: Mapping[str, Fact],
    user_named: Callable[[str], User],
) -> list[Repeated]:
    """Apply those of one client's decisions that their journal lacks. Both lists are oldest first.

    `withheld` has, by id, the forgotten and retracted facts of any newer journal that is still to be had.
    """
    client_id = unheard[0].client

    def change(draft: Draft) -> list[Repeated]:
        done = list(_repeat_standing(draft, decisions, user_named))
        for decision in unheard:
            done += (
                Repeated(client_id, what, decision.actor, decision.at) for what in _repeat(draft, decision, withheld)
            )
        draft.repeated = tuple(unheard)
        draft.log(Action.RESTORED)
        return done

    if not Client.objects.filter(pk=client_id).exists():
        write(client_id, REMY, lambda draft: _open(draft, decisions[0], user_named), needs_a_model=False)
    for decision in unheard:
        _delete_rows(decision)
    return write(client_id, REMY, change, needs_a_model=False)


def _open(draft: Draft, first: Decision, user_named: Callable[[str], User]) -> None:
    """Open the memory of a client who came after the backup, so that the next sync finds the decisions in place."""
    client = draft.client
    client.name = client.id
    client.advisor = user_named(first.standing.core_advisor or first.standing.advisor)
    client.core_advisor = first.standing.core_advisor
    draft.rebuild = True
    draft.log(Action.OPENED_MEMORY, details=[client.advisor])


def _repeat_standing(
    draft: Draft, decisions: Sequence[Decision], user_named: Callable[[str], User]
) -> Iterator[Repeated]:
    """Give each part of the standing the value that it was last given."""
    client = draft.client
    latest = {name: decision for decision in decisions for name in decision.changed}
    for name, decision in latest.items():
        value = getattr(decision.standing, name)
        if name == "advisor":
            value = user_named(value)
        if value == getattr(client, name):
            continue
        if action := _action_for(name, decision.standing):
            details = [client.advisor, value] if name == "advisor" else [", ".join(decision.standing.hold.splitlines())]
            draft.log(action, details=details, because=_because(decision))
            yield Repeated(client.id, draft.changes[-1].what, decision.actor, decision.at)
        setattr(client, name, value)


def _action_for(name: str, standing: Standing) -> Action | None:
    """Return what the log says of a change of the standing, or nothing for a part that only goes with another."""
    if name == "advisor":
        return Action.MOVED_TO_ADVISOR
    if name == "archived":
        return Action.ARCHIVED if standing.archived else Action.UNARCHIVED
    if name == "hold" and standing.hold:
        return Action.RESTORED_HOLD
    if name == "hold":
        return Action.LIFTED_ALL_HOLDS
    return None


def _repeat(draft: Draft, decision: Decision, withheld: Mapping[str, Fact]) -> Iterator[str]:
    """Take out what the decision took out, and keep from being mined what the older copy does not know of."""
    because = _because(decision)
    barred = 0
    for loss in decision.losses:
        fact_id = loss.tombstone.id
        is_on_file = bool(draft.find(id=[fact_id]))
        if loss.fate == "forgotten":
            for fact in _standing_for(draft, loss):
                outcomes.retire(draft, draft.fact(fact.id), "forgotten", Action.FORGOT, because)
                yield f"forgot fact {fact.id}"
        elif loss.fate in ("retracted", "misfiled") and _retract(draft, loss, because):
            yield "retracted a source about another client"

        if is_on_file and loss.fate == "forgotten":
            continue
        if not is_on_file and loss.fate in WITHHELD and fact_id in withheld:
            fact = draft.put(withheld[fact_id].but(part=0))
            if fact.status in WITHHELD:
                draft.log(Action.KEPT_WITHHELD, fact, details=[fact.status], because=because)
                yield f"kept fact {fact.id} {fact.status}"
        else:
            barred += _bar(draft, loss, because)
    forgotten = draft.find(id=[loss.tombstone.id for loss in decision.losses], status=["forgotten"])
    stated = (source for fact in forgotten if not fact.monitor for source in fact.sources)
    if said := {(source.item, source.quote) for source in stated if source.quote and not source.note}:
        drop_shared_quotes(draft, said, because)
    draft.marks += (Mark(source=source, mark=mark) for source, mark in decision.marks)
    if barred:
        sources = "1 newer source" if barred == 1 else f"{barred} newer sources"
        yield f"kept {sources} with removed words from being mined again"


def _standing_for(draft: Draft, loss: Loss) -> list[Fact]:
    """Return the forgotten fact, or else what the same source gave in its place under another id."""
    stone = loss.tombstone
    found = draft.find(id=[stone.id])
    if not found:
        items = {source.ref for source in stone.sources if source.is_an_item}
        others = (fact for fact in draft.find(field=[stone.field]) if fact.id not in loss.siblings)
        found = [fact for fact in others if items & _fingerprints(fact)]
    return [fact for fact in found if fact.status not in (*WITHHELD, "merged")]


def _retract(draft: Draft, loss: Loss, because: str) -> bool:
    """Retract the sources again, and return whether any fact still cited them."""
    wrong = {source.ref for source in loss.tombstone.sources}
    cited = (source for fact in draft.find() if fact.status not in WITHHELD for source in fact.sources)
    sources = {source.item: source for source in cited if fingerprint(source) in wrong}
    for source in sources.values():
        retract_source(draft, source)
    for fact in draft.find(id=[loss.tombstone.id]):
        if loss.fate == "retracted" and fact.status not in WITHHELD:  # the older copy has a further source for it
            outcomes.retire(draft, fact, "retracted", Action.RETRACTED, because)
    return bool(sources)


def _bar(draft: Draft, loss: Loss, because: str) -> int:
    """Put a tombstone for those of a fact's sources that would be mined again, and return how many they are."""
    stone = loss.tombstone.but(part=0)
    on_file = draft.find(id=[stone.id])
    if on_file or loss.fate not in WITHHELD:  # the id is that of a fact that lives on, here or in another copy
        stone = stone.but(id=new_id())
    known = set[str]().union(*map(_fingerprints, [*on_file, *draft.find(status=["purged"], key=[stone.key])]))
    sources = tuple(source for source in stone.sources if source.is_an_item and source.ref not in known)
    if stone.key and not on_file:
        if not draft.find(field=[stone.field], key=[stone.key], status=["purged"]):
            draft.log(Action.BARRED_ROW, draft.put(stone), because=because)
    elif sources:
        draft.log(Action.BARRED_SOURCE, draft.put(stone.but(key="", sources=sources)), because=because)
    return 0 if stone.key else len(sources)


def _fingerprints(fact: Fact) -> set[str]:
    if fact.status == "purged":
        return {source.ref for source in fact.sources}
    return set(map(fingerprint, fact.sources))


def _delete_rows(decision: Decision) -> None:
    """In an older database a removed fact may still wait on a card outside the folder, or stand in a monitor's note."""
    ids = {loss.tombstone.id for loss in decision.losses}
    if not ids:
        return
    for typed in Unsaved.objects.filter(client=decision.client):
        if typed.fact.id in ids:
            typed.delete()
    for card in Unfiled.objects.all():
        if any(fact.id in ids for fact in card.facts):
            card.strike()
    for loss in decision.losses:
        clues = Clue.objects.filter(client=decision.client)
        if loss.fate == "forgotten":
            clues = clues.exclude(kind=Clue.Kind.WISH)
        for clue in clues if loss.fate in ("forgotten", "retracted", "misfiled") else ():
            if fingerprint(clue.source) in _fingerprints(loss.tombstone):
                clue.delete()


def _because(decision: Decision) -> str:
    return f"repeated after a restore, as {decision.actor} decided on {timezone.localdate(decision.at)}"
