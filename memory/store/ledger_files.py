"""The ledger has a file for each decision: each forget, removal, hold, handover and archiving.

Each is worked out from the client's journal and kept outside their folder. An older knowledge base that is copied over
this one replaces the journals, but takes none of these files away.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from memory.facts.fact import WITHHELD, Fact
from memory.models import Client
from memory.models.contents import Entry
from memory.store.change_log import Action, action_of
from memory.store.decision import Decision, Fate, Loss, Standing
from memory.store.journal import JournalStep, Payload, Record
from memory.store.scrub import tombstone_of
from memory.text.digests_and_ids import digest
from memory.text.markers import REMOVED
from policies import files

STANDING_FIELDS = sorted(Standing.model_fields)  # A payload has each of them under the same name.


def certificates_folder() -> Path:
    """Return the folder that has a file for each purge and erasure."""
    return files.own_folder() / "removals"


def decisions_folder() -> Path:
    return certificates_folder() / "decisions"


def decision_files(client_id: str = "") -> list[Path]:
    """Return the files of one client or of all, oldest first."""
    tag = _file_tag(client_id) if client_id else "*"
    return sorted(decisions_folder().glob(f"*-{tag}.json"))


def _file_tag(client_id: str) -> str:
    """Return what stands for a client in the name of a decision's file."""
    return digest(client_id)[:12]


def read_decision(path: Path) -> Decision:
    return Decision.model_validate_json(path.read_bytes())


def save_decisions(decisions: Iterable[Decision]) -> None:
    """Write the file of each decision that has none yet."""
    for decision in decisions:
        path = decisions_folder() / f"{decision.at:%Y%m%dT%H%M%S%f}-{_file_tag(decision.client)}.json"
        if not path.exists():
            files.replace(path, decision.model_dump_json(exclude_defaults=True) + "\n")


def save_new_decisions(client: Client, entries: Sequence[Entry]) -> None:
    """Save the client's decisions, if any entry after the first of these may hold one."""
    payloads = [entry.record["payload"] for entry in entries]
    if any(_may_decide(payload, previous) for previous, payload in pairwise(payloads)):
        save_decisions(decisions_in(stored_steps(client)))


def _may_decide(payload: dict[str, Any], previous: dict[str, Any]) -> bool:
    """Return whether a write could hold a decision. It looks at plain JSON, since nearly every write holds none."""
    if any(payload.get(name) != previous.get(name) for name in STANDING_FIELDS):
        return True
    if "resealed" in payload or "repeated" in payload:
        return True
    if any(fact.get("status") in WITHHELD for fact in payload["facts"]):
        return True
    return any(action_of(change["what"]) is Action.LOST_SOURCE for change in payload["changes"])


def stored_steps(client: Client) -> list[JournalStep]:
    """Return the client's journal as the database has it."""
    steps = []
    for line in Entry.objects.filter(client=client).order_by("revision").values_list("journal", flat=True):
        record = Record.model_validate_json(line)
        header, payload = record.opened()
        steps.append(JournalStep(line, record.hash, header, payload))
    return steps


def decisions_in(steps: Sequence[JournalStep]) -> Iterator[Decision]:
    """Yield what a journal's writes have decided, and the decisions that a restore has repeated in it."""
    facts: dict[str, Fact] = {}
    for index, step in enumerate(steps):
        facts_before = {fact.id: facts[fact.id] for fact in step.payload.facts if fact.id in facts}
        for fact in step.payload.facts:
            facts[fact.id] = fact
        if step.payload.repeated:
            yield from step.payload.repeated
        elif index > 0:  # The first write only opens the memory.
            decision = _decision_of(steps, index, facts_before, facts)
            if decision:
                yield decision


def _decision_of(
    steps: Sequence[JournalStep], index: int, facts_before: dict[str, Fact], facts: dict[str, Fact]
) -> Decision | None:
    """Return what the step at that index has decided, if anything. `facts` are all facts as it left them."""
    step = steps[index]
    previous = steps[index - 1]
    standing = {}
    changed = []
    for name in STANDING_FIELDS:
        standing[name] = getattr(step.payload, name)
        if standing[name] != getattr(previous.payload, name):
            changed.append(name)
    losses = tuple(_forgotten_and_retracted(step.payload, facts_before, facts))
    removal_id = step.payload.removal
    if not (changed or losses or removal_id):
        return None

    decision = Decision(
        id=step.id,
        client=step.header.client,
        at=step.header.at,
        actor=step.header.actor,
        standing=Standing(**standing),
        changed=tuple(changed),
        losses=losses,
    )
    if not removal_id:
        return decision
    earlier_steps = steps[:index]
    return decision.but(
        removal=removal_id,
        losses=tuple(_purged_and_cut(step.payload, facts)),
        saw=tuple(earlier.id for earlier in earlier_steps),
        marks=tuple(_marks_of_cut_names(earlier_steps)),
    )


def _forgotten_and_retracted(payload: Payload, facts_before: dict[str, Fact], facts: dict[str, Fact]) -> Iterator[Loss]:
    """Yield what a forget or a "Wrong client" has taken."""
    misfiled_ids = {change.fact for change in payload.changes if change.action is Action.LOST_SOURCE}
    for fact in payload.facts:
        old = facts_before.get(fact.id)
        if old is None or old.status in WITHHELD:
            continue
        if fact.status == "retracted":
            yield _loss("retracted", fact)
        elif fact.status == "forgotten":
            siblings = tuple(other.id for other in facts.values() if _is_sibling(other, fact))
            for forgotten in _with_merged_facts(fact, facts):
                yield _loss("forgotten", forgotten).but(siblings=siblings)
        elif fact.id in misfiled_ids:
            lost_sources = tuple(source for source in old.sources if source not in fact.sources)
            if lost_sources:
                yield _loss("misfiled", old.but(sources=lost_sources))


def _is_sibling(other: Fact, fact: Fact) -> bool:
    """Return whether another fact of the same field and source is left."""
    if other.field != fact.field or other.status in WITHHELD:
        return False
    return any(other.cites(source) for source in fact.sources)


def _with_merged_facts(fact: Fact, facts: dict[str, Fact]) -> list[Fact]:
    """Return the fact and those that were merged into it. In an older copy they still stand for it."""
    found = {fact.id: fact}
    merged = [other for other in facts.values() if other.status == "merged"]
    while True:
        further = {other.id: other for other in merged if other.successor in found and other.id not in found}
        if not further:
            return list(found.values())
        found.update(further)


def _purged_and_cut(payload: Payload, facts: dict[str, Fact]) -> Iterator[Loss]:
    """Yield the facts that a removal has purged, and the mined ones that have lost words."""
    for fact in payload.facts:
        if fact.status == "purged":
            yield Loss(fate="purged", tombstone=fact)
    for fact in facts.values():
        # A monitor's proposal and a core value are made from other things, which have had their own removal.
        is_mined = not fact.monitor and fact.origin != "core-sync"
        if is_mined and fact.status != "purged" and REMOVED in fact.model_dump_json():
            yield _loss("cut", fact)


def _marks_of_cut_names(steps: Sequence[JournalStep]) -> Iterator[tuple[str, str]]:
    """Yield the marks of each write that first brought a source whose name has been cut.

    A tombstone knows a source by its name, so such a source can only be known by those marks.
    """
    known: set[tuple[str, str]] = set()
    for step in steps:
        cut_names = set()
        for fact in step.payload.facts:
            for source in fact.sources:
                if REMOVED in source.ref:
                    cut_names.add((fact.id, source.ref))
        if cut_names <= known:
            continue
        known |= cut_names
        for mark in step.payload.marks:
            yield mark.source, mark.mark


def _loss(fate: Fate, fact: Fact) -> Loss:
    tombstone = tombstone_of(fact, bars_row=True, spares_source=False)
    return Loss(fate=fate, tombstone=tombstone.but(part=0))
