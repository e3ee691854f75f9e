"""Gathers what a day's transcripts and debriefs have told of one client, under the headings of a meeting note."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from memory.briefs.meeting_facts import MeetingFacts
from memory.facts.contact_history import Contact, tells_of_a_talk
from memory.facts.derived_fields import is_open
from memory.facts.earlier_values import was_current
from memory.facts.fact import Fact, Source
from memory.facts.task_wording import TaskWords, task_words
from memory.models import Client
from memory.queries.facts import facts_of
from memory.queries.last_contacts import talk_on
from memory.queries.table_access import unsaved_rows_of
from memory.queries.who_owes_a_task import Sides
from policies.rulebook import Rulebook

# The headings, in their order.
DECIDED = "Advice and decisions"
CHANGED = "What changed"
OURS = "You owe"
THEIRS = "They owe"
OTHERS = "Others owe"
NEW = "Also learned"
REPEATED = "Said again"
HEADINGS = (DECIDED, CHANGED, OURS, THEIRS, OTHERS, NEW, REPEATED)
LONG_REGISTERS = {"interaction-log", "documents"}  # a note needs none of their many rows
HEADING_BY_SIDE = {"advisor": OURS, "client": THEIRS, "other": OTHERS}


@dataclass(frozen=True)
class Point:
    """One fact of the note."""

    fact: Fact
    heading: str
    source: Source  # the transcript or debrief that has it
    before: Fact | None  # what it has replaced, or would replace
    is_done: bool

    @property
    def is_confirmed(self) -> bool:
        """Return whether it is on file, or was until a later fact replaced it, and no card questions it."""
        return self.fact.status != "held" and not self.fact.disputed

    @property
    def words(self) -> TaskWords | None:
        """Return the point as a to-do, if it is a task."""
        return task_words(self.fact) if self.is_task else None

    @property
    def is_task(self) -> bool:
        return self.heading in HEADING_BY_SIDE.values()


class MeetingNote:
    """The note of all that was said with one client on one day. The client must have come through `memory.access`."""

    def __init__(self, client: Client, day: date, rules: Rulebook) -> None:
        self.client = client
        self.day = day
        self.rules = rules
        # What the advisor has typed and not yet saved counts too, since a secret among it must bar its hearer at once.
        typed = [row.fact for row in unsaved_rows_of([client])]
        fields = rules.schema.fields.keys() - LONG_REGISTERS
        self.facts = [*facts_of(client, field__in=fields), *typed]
        self.records = [fact for fact in self.facts if fact.date == day and _is_a_record(fact)]

    @cached_property
    def known(self) -> MeetingFacts:
        """Return all that is known of the client today."""
        return MeetingFacts(self.facts, self.client.name, timezone.localdate(), self.rules)

    @cached_property
    def contact(self) -> Contact | None:
        """Return the day's meeting or call, if a calendar, the CRM or a note tells of one."""
        return talk_on(self.client, self.day)

    @property
    def kind(self) -> str:
        if self.contact and self.contact.channel == "call":
            return "Call"
        return "Meeting"

    @cached_property
    def present(self) -> list[str]:
        """Return the names of those who spoke in a transcript, or whom the advisor has ticked in a debrief."""
        names = []
        for record in self.records:
            if record.source.kind not in ("document", "note"):  # a note does not say who was there
                names += self.present_at(record.source)
        return list(dict.fromkeys(names))

    def present_at(self, source: Source) -> list[str]:
        """Return who was there according to one transcript or debrief."""
        for record in self.records:
            if record.said_by and record.source.is_from_item_of(source):
                return record.said_by.split(", ")
        # An earlier release listed no speakers, so only those whose words gave a fact are known.
        facts = [point.fact for point in self.points if point.fact.source.is_from_item_of(source)]
        return [fact.said_by for fact in facts if fact.said_by]

    @cached_property
    def points(self) -> list[Point]:
        """Return the facts that the day's records have given or repeated, also those that wait on a card."""
        schema = self.rules.schema
        sides = Sides([self.client])
        by_id = {fact.id: fact for fact in self.facts}
        earlier = {fact.successor: fact for fact in self.facts if fact.status == "history" and was_current(fact)}
        points = []
        for fact in self.facts:
            source = self._source_in_records(fact)
            if source is None or fact.field not in schema.fields or not _belongs_in_a_note(fact, by_id):
                continue
            before = by_id.get(fact.challenges) or earlier.get(fact.id)
            if before and before.source == fact.source == source:
                before = None  # the advisor has only mended its wording
            is_task = fact.field in schema.open_item_fields and not fact.has_ended
            if is_task:
                heading = HEADING_BY_SIDE[sides.who_owes(fact, self.client)]
            else:
                heading = self._heading_of(fact, source, before)
            points.append(Point(fact, heading, source, before, is_done=is_task and not is_open(fact, schema)))
        return sorted(points, key=_place_in_note)

    def _heading_of(self, fact: Fact, source: Source, before: Fact | None) -> str:
        """Return the heading of a fact that is no task."""
        if before or fact.has_ended:
            return CHANGED
        if fact.field in self.rules.meetings.decisions:
            return DECIDED
        if source != fact.source:
            return REPEATED
        return NEW

    def _source_in_records(self, fact: Fact) -> Source | None:
        """Return the fact's first source that is one of the day's records. Its date tells a history's entries apart."""
        for source in fact.sources:
            for record in self.records:
                if source.date == record.source.date and source.is_from_item_of(record.source):
                    return source
        return None


def _is_a_record(fact: Fact) -> bool:
    return tells_of_a_talk(fact) and fact.status != "history"


def _belongs_in_a_note(fact: Fact, by_id: dict[str, Fact]) -> bool:
    """Return whether it is a statement, and neither a register's row, a rival that lost, nor a corrected wording."""
    if fact.key and fact.origin != "core-sync":
        return False
    if fact.status != "history":
        return True
    successor = by_id.get(fact.successor)
    was_corrected = successor is not None and successor.source == fact.source
    return was_current(fact) and not was_corrected


def _place_in_note(point: Point) -> tuple[int, str, str, str]:
    """Return the order of the points: by heading, a task by its date, and any other by its field."""
    due = str(point.fact.due or "~") if point.is_task else ""  # "~" sorts after every date
    return HEADINGS.index(point.heading), due, point.fact.field, point.fact.text
