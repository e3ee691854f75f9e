"""A page of the memory, arranged for the screen."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Count
from django.utils import timezone

from memory.check.question import Question
from memory.derived import shown_by
from memory.facts.fact import Fact
from memory.models import Client
from memory.recall import facts_of, last_sync, live_rows
from policies.rulebook import Rulebook
from policies.schema import Field, Page, Schema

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
    question: Question | None


@dataclass(frozen=True)
class Section:
    field: Field
    lines: list[Line]
    history: list[Line]

    @property
    def provenance(self) -> str:
        return PROVENANCE[self.field.ownership]


def navigation(client: Client, schema: Schema) -> dict[str, list[tuple[Page, int]]]:
    """The pages by group, each with the number of facts on it that await the advisor."""
    held = dict(live_rows([client]).filter(status="held").values_list("page").annotate(Count("pk")))
    groups = defaultdict(list)
    for page in schema.pages.values():
        groups[page.group].append((page, held.get(page.id, 0)))
    return dict(groups)


def sections_of(client: Client, page: Page, questions: list[Question], rules: Rulebook) -> list[Section]:
    schema, today = rules.schema, timezone.localdate()
    facts = facts_of(client, part=0, field__in={name for field in page.fields for name in (field.id, *field.shows)})
    asked = {fact_id: question for question in questions for fact_id in {question.new, *question.disputes}}

    def line(fact: Fact, field: Field) -> Line:
        return Line(
            fact=fact,
            label=schema.fields[fact.field].label if len(field.shows) > 1 else "",
            synced=last_sync(fact, client, schema),
            stale=fact.origin != "core-sync" and rules.freshness.is_stale(fact.topic, fact.last_heard, today),
            question=asked.get(fact.id),
        )

    sections = []
    for field in page.fields:
        own = [fact for fact in facts if fact.field == field.id]
        own = own[::-1] if field.holds == "events" else own
        shown = shown_by(field, facts, schema) + [fact for fact in own if fact.status == "current"]
        shown += [fact for fact in own if fact.status == "held"]
        if field.built_as == "open items":
            shown += facts_of(client, fact_id__in=[asked.new for asked in questions if asked.state == "waiting"])
        history = [line(fact, field) for fact in own if fact.status == "history"]
        sections.append(Section(field, [line(fact, field) for fact in shown], history))
    return sections
