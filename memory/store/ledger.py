"""The ledger of decisions: a file for each forget, removal, hold, handover and archiving.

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
from memory.store.changes import Action, action_of
from memory.store.decision import Decision, Fate, Loss, Standing
from memory.store.journal import Payload, Record, Step
from memory.store.scrub import Eraser
from memory.text.strings import REMOVED, digest
from policies import files

STANDING = set(Standing.model_fields)


def certificates() -> Path:
    """Return the folder that has a file for each purge and erasure."""
    return files.own_folder() / "removals"


def decisions_folder() -> Path:
    return certificates() / "decisions"


def decision_files(client_id: str = "") -> list[Path]:
    """Return the files of one client or of all, oldest first."""
    return sorted(decisions_folder().glob(f"*-{_tag(client_id) if client_id else '*'}.json"))


def read_decision(path: Path) -> Decision:
    return Decision.model_validate_json(path.read_bytes())


def write_down(decisions: Iterable[Decision]) -> None:
    for decision in decisions:
        path = decisions_folder() / f"{decision.at:%Y%m%dT%H%M%S%f}-{_tag(decision.client)}.json"
        if not path.exists():
            files.replace(path, decision.model_dump_json(exclude_defaults=True) + "\n")


def note_decisions(client: Client, entries: Sequence[Entry]) -> None:
    """Write down the client's decisions, if any entry after the first of these may hold one."""
    payloads = [entry.record["payload"] for entry in entries]
    if any(_may_decide(payload, previous) for previous, payload in pairwise(payloads)):
        write_down(decisions_in(steps_of(client)))


def steps_of(client: Client) -> list[Step]:
    """Return the client's journal as the database has it."""
    steps = []
    for line in Entry.objects.filter(client=client).order_by("revision").values_list("journal", flat=True):
        record = Record.model_validate_json(line)
        steps.append(Step(line, record.hash, *record.opened()))
    return steps


def id_of(step: Step) -> str:
    return step.hash[:12]


def removal_in(payload: Payload) -> str:
    """Return the id of the purge or erasure that a write has carried out, if any."""
    for change in payload.changes:
        if change.removal:
            return change.removal
    return ""


def decisions_in(steps: Sequence[Step]) -> Iterator[Decision]:
    """Yield what a journal's writes have decided, and the decisions that a restore has repeated in it."""
    facts: dict[str, Fact] = {}
    for number, step in enumerate(steps):
        before = {fact.id: facts[fact.id] for fact in step.payload.facts if fact.id in facts}
        facts.update((fact.id, fact) for fact in step.payload.facts)
        if step.payload.repeated:
            yield from step.payload.repeated
        elif number and (decision := _decision_of(steps, number, before, facts)):
            yield decision


def _decision_of(
    steps: Sequence[Step], number: int, before: dict[str, Fact], facts: dict[str, Fact]
) -> Decision | None:
    step = steps[number]
    standing = {name: getattr(step.payload, name) for name in STANDING}
    changed = sorted(name for name in STANDING if standing[name] != getattr(steps[number - 1].payload, name))
    losses = list(_withheld(step.payload, before, facts))
    removal = removal_in(step.payload)
    if not (changed or losses or removal):
        return None
    decision = Decision(
        id=id_of(step),
        client=step.header.client,
        at=step.header.at,
        actor=step.header.actor,
        standing=Standing(**standing),
        changed=tuple(changed),
        losses=tuple(losses),
    )
    if not removal:
        return decision
    return decision.but(
        removal=removal,
        losses=tuple(_purged_and_cut(step.payload, facts)),
        saw=tuple(map(id_of, steps[:number])),
        marks=tuple(_marks_of_cut_names(steps[:number])),
    )


def _withheld(payload: Payload, before: dict[str, Fact], facts: dict[str, Fact]) -> Iterator[Loss]:
    """Yield what a forget or a "Wrong client" has taken."""
    lost_a_source = {change.fact for change in payload.changes if change.action is Action.LOST_SOURCE}
    for fact in payload.facts:
        old = before.get(fact.id)
        if old is None or old.status in WITHHELD:
            continue
        if fact.status == "retracted":
            yield _loss("retracted", fact)
        elif fact.status == "forgotten":
            siblings = tuple(other.id for other in facts.values() if _is_sibling(other, fact))
            for one in _with_forerunners(fact, facts):
                yield _loss("forgotten", one).but(siblings=siblings)
        elif fact.id in lost_a_source and (lost := tuple(one for one in old.sources if one not in fact.sources)):
            yield _loss("misfiled", old.but(sources=lost))


def _is_sibling(other: Fact, fact: Fact) -> bool:
    return other.field == fact.field and other.status not in WITHHELD and any(map(other.cites, fact.sources))


def _with_forerunners(fact: Fact, facts: dict[str, Fact]) -> list[Fact]:
    """Return the fact and those that were merged into it. In an older copy they still stand for it."""
    found = {fact.id: fact}
    merged = [one for one in facts.values() if one.status == "merged"]
    while further := [one for one in merged if one.successor in found and one.id not in found]:
        found.update((one.id, one) for one in further)
    return list(found.values())


def _purged_and_cut(payload: Payload, facts: dict[str, Fact]) -> Iterator[Loss]:
    for fact in payload.facts:
        if fact.status == "purged":
            yield Loss(fate="purged", tombstone=fact)
    for fact in facts.values():
        # A monitor's proposal and a core value are made from other things, which have had their own removal.
        is_mined = not fact.monitor and fact.origin != "core-sync"
        if is_mined and fact.status != "purged" and REMOVED in fact.model_dump_json():
            yield _loss("cut", fact)


def _marks_of_cut_names(steps: Sequence[Step]) -> Iterator[tuple[str, str]]:
    """A tombstone knows a source by its name. One whose name was cut is known by the marks of the write it came in."""
    known: set[tuple[str, str]] = set()
    for step in steps:
        cut = {(fact.id, one.ref) for fact in step.payload.facts for one in fact.sources if REMOVED in one.ref}
        if not cut <= known:
            known |= cut
            yield from ((mark.source, mark.mark) for mark in step.payload.marks)


def _loss(fate: Fate, fact: Fact) -> Loss:
    eraser = Eraser(lambda place, slot, text: text, [fact], barred=[fact.id])
    return Loss(fate=fate, tombstone=eraser.fact(fact).but(part=0))


def _may_decide(payload: dict[str, Any], previous: dict[str, Any]) -> bool:
    """Return whether a write could hold a decision. It looks at plain JSON, since nearly every write holds none."""
    if any(payload.get(name) != previous.get(name) for name in STANDING):
        return True
    if "resealed" in payload or "repeated" in payload:
        return True
    if any(fact.get("status") in WITHHELD for fact in payload["facts"]):
        return True
    return any(action_of(change["what"]) is Action.LOST_SOURCE for change in payload["changes"])


def _tag(client_id: str) -> str:
    return digest(client_id)[:12]
