"""A page of the memory, arranged for the screen."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from memory.facts.derived import shown_by
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.facts import last_sync
from policies.rulebook import Rulebook
from policies.rules.schema import Field, Page, Schema
from policies.rules.screening import FINDINGS

PROVENANCE = {
    "mirror": "copied from the bank's systems",
    "mined": "from your sources",
    "agent-proposed": "proposed by Remy until you confirm",
    "derived": "built from other pages",
}


@dataclass(frozen=True)
class Line:
    fact: Fact
    label: str  # of its field, where a section mixes several
    synced: date | None
    stale: bool
    rivals: list[Fact]  # what disputes it


@dataclass(frozen=True)
class Section:
    field: Field
    lines: list[Line]
    history: list[Line]

    @property
    def provenance(self) -> str:
        return PROVENANCE[self.field.ownership]

    @property
    def takes_entries(self) -> bool:
        return takes_entries(self.field)


def takes_entries(field: Field) -> bool:
    """By form. A register lists sources, though not every meeting has one. Only a screening makes a finding."""
    is_open = not field.registers or field.lists_meetings
    return field.ownership in ("mined", "agent-proposed") and is_open and field.id != FINDINGS


def navigation(facts: list[Fact], schema: Schema) -> dict[str, list[tuple[Page, int]]]:
    """The pages by group, each with the number of facts on it that await the advisor."""
    held, groups = Counter(fact.page for fact in facts if fact.status == "held"), defaultdict(list)
    for page in schema.pages.values():
        groups[page.group].append((page, held[page.id]))
    return dict(groups)


def sections_of(page: Page, facts: list[Fact], client: Client, day: date, rules: Rulebook) -> list[Section]:
    schema, ids = rules.schema, {fact.id for fact in facts}

    def line(fact: Fact, field: Field) -> Line:
        return Line(
            fact=fact,
            label=schema.fields[fact.field].label if field.mixes_fields else "",
            synced=last_sync(fact, client, schema) if day == timezone.localdate() else None,
            stale=fact.origin != "core-sync" and rules.freshness.is_stale(fact.topic, fact.last_heard, day),
            rivals=[other for other in facts if other.challenges == fact.id] if fact.disputed else [],
        )

    sections = []
    for field in page.fields:
        own = [fact for fact in facts if fact.field == field.id]
        own = own[::-1] if field.holds == "events" else own
        shown = shown_by(field, facts, schema) + [fact for fact in own if fact.status == "current"]
        shown += [fact for fact in own if fact.status == "held" and fact.challenges not in ids]
        history = [line(fact, field) for fact in own if fact.status == "history"]
        sections.append(Section(field, [line(fact, field) for fact in shown], history))
    return sections
