"""Arranges a client's facts into the sections and the navigation of a web page."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from memory.facts.derived_fields import shown_by
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import last_sync
from memory.text.grammar import stems_in
from memory.text.words_of_change import tells_of_a_change
from policies.rulebook import Rulebook
from policies.rules.schema import Field, Page, Schema
from policies.rules.screening import FINDINGS

# Where a section's facts come from, by the ownership of its field.
PROVENANCE = {
    "mirror": "from the bank's systems",
    "mined": "from mail, documents and your notes",
    "agent-proposed": "proposed by Remy until you confirm",
    "derived": "built from other pages",
}


@dataclass(frozen=True)
class PageLine:
    """A line is one fact as a page shows it."""

    fact: Fact
    label: str  # of its field, where a section mixes several
    synced: date | None
    stale: bool
    rivals: list[Fact]  # what disputes it
    before: Fact | None  # what it has replaced, if it cannot be understood without that


@dataclass(frozen=True)
class PageSection:
    """A section is one field of a page, with its present facts and its earlier ones."""

    field: Field
    lines: list[PageLine]
    history: list[PageLine]

    @property
    def provenance(self) -> str:
        return PROVENANCE[self.field.ownership]

    @property
    def is_one_value(self) -> bool:
        """Whether it has a single value from the bank's systems, which fits on one row with its label."""
        return len(self.lines) == 1 and self.lines[0].fact.origin == "core-sync" and not self.field.columns

    @property
    def empty_text(self) -> str:
        """What the section says while it has no present fact."""
        if self.field.ownership == "mirror":
            return "nothing in the bank's systems"
        if self.field.ownership == "agent-proposed":
            return "nothing proposed yet"
        return self.field.if_empty

    @property
    def takes_entries(self) -> bool:
        return takes_entries(self.field)


def takes_entries(field: Field) -> bool:
    """Return whether an advisor can add to the field by form."""
    if field.id == FINDINGS:
        return False  # only a screening makes a finding
    if field.registers and not field.lists_meetings:
        return False  # a register lists sources, though not every meeting has one
    return field.ownership in ("mined", "agent-proposed")


def navigation(facts: list[Fact], schema: Schema) -> dict[str, list[tuple[Page, int]]]:
    """Return the pages by group, each with the number of facts on it that await the advisor."""
    held = Counter(fact.page for fact in facts if fact.status == "held")
    groups = defaultdict(list)
    for page in schema.pages.values():
        groups[page.group].append((page, held[page.id]))
    return dict(groups)


def _leaned_on(fact: Fact, replaced: Fact | None) -> Fact | None:
    """Return the replaced fact if its successor only quotes a change, such as "I'll take your advice after all"."""
    if not replaced or not fact.extractor or fact.is_models_line or fact.origin != "source-file":
        return None
    names_its_subject = bool(stems_in(fact.text) & stems_in(replaced.text))
    if names_its_subject and not tells_of_a_change(fact.text):
        return None
    return replaced


def sections_of(page: Page, facts: list[Fact], client: Client, day: date, rules: Rulebook) -> list[PageSection]:
    """Return one section for each field of the page. `facts` are all of the client's, as of `day`."""
    schema = rules.schema
    fact_ids = {fact.id for fact in facts}
    replaced = {fact.successor: fact for fact in facts if fact.status == "history"}

    def line_for(fact: Fact, field: Field) -> PageLine:
        label = ""
        if field.mixes_fields:
            label = schema.fields[fact.field].label
        synced = None
        if day == timezone.localdate():
            synced = last_sync(fact, client, schema)
        rivals = []
        if fact.disputed:
            rivals = [other for other in facts if other.challenges == fact.id]
        is_stale = fact.origin != "core-sync" and rules.freshness.is_stale(fact.topic, fact.last_heard, day)
        return PageLine(fact, label, synced, is_stale, rivals, _leaned_on(fact, replaced.get(fact.id)))

    rates = None
    if any(field.built_as == "reconciliation" for field in page.fields):
        rates = bank_rates()
    sections = []
    for field in page.fields:
        in_field = [fact for fact in facts if fact.field == field.id]
        if field.holds == "events":
            in_field.reverse()  # the newest first
        current = []
        held = []
        history = []
        for fact in in_field:
            if fact.status == "current":
                current.append(line_for(fact, field))
            elif fact.status == "held" and fact.challenges not in fact_ids:  # a challenger stands beside its rival
                held.append(line_for(fact, field))
            elif fact.status == "history":
                history.append(line_for(fact, field))
        from_other_fields = [line_for(fact, field) for fact in shown_by(field, facts, schema, rates)]
        sections.append(PageSection(field, from_other_fields + current + held, history))
    return sections
