"""A draft is a client's memory with the changes of one write laid over it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from django.utils import timezone

from memory.check.question import UNSETTLED, Question
from memory.facts.fact import Fact
from memory.models import Client, Unsaved
from memory.models.contents import FactRow, QuestionRow
from memory.store.changes import Action, Change
from memory.store.decision import Decision
from memory.store.journal import Mark
from policies.rulebook import Rulebook

Filter = dict[str, frozenset[object]]  # for each attribute of a fact, the values that it may have


@dataclass
class Draft:
    """A draft collects what one write changes, until it is committed. It loads only what it is asked for."""

    client: Client
    actor: str
    rules: Rulebook
    now: datetime = field(default_factory=timezone.now)
    facts: dict[str, Fact] = field(default_factory=dict)  # the new and changed ones, by id
    questions: dict[str, Question] = field(default_factory=dict)  # likewise
    changes: list[Change] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    synced: dict[str, tuple[date, str]] = field(default_factory=dict)  # per export: its date and fingerprint
    rebuild: bool = False  # render every page, and not only the touched ones
    redrawn: set[str] = field(default_factory=set)  # pages to render besides the touched ones
    resealed: dict[str, str] = field(default_factory=dict)  # see `Payload`
    repeated: tuple[Decision, ...] = ()  # see `Payload`
    unsaved: list[Unsaved] = field(default_factory=list)  # typed cards that an undo has opened again
    _loads: list[tuple[Filter, list[Fact]]] = field(default_factory=list)
    _stored_unsettled: list[Question] | None = None

    @property
    def today(self) -> date:
        return timezone.localdate(self.now)

    @property
    def revision(self) -> int:
        """Return the revision that this write will make."""
        return self.client.revision + 1

    @property
    def is_empty(self) -> bool:
        return not (self.facts or self.questions or self.changes or self.marks)

    def find(self, **wanted: Collection[object]) -> list[Fact]:
        """Return the facts, as the draft has them, whose attributes are each among the given values."""
        facts_by_id = {fact.id: fact for fact in self.load(**wanted)}
        facts_by_id.update(self.facts)
        facts = list(facts_by_id.values())
        for name, values in wanted.items():
            facts = [fact for fact in facts if getattr(fact, name) in values]
        return facts

    def load(self, **wanted: Collection[object]) -> list[Fact]:
        """Return the stored facts that fit, and perhaps more. One wide load answers every narrower one after it."""
        fact_filter = {name: frozenset(values) for name, values in wanted.items()}
        if not self.client.revision or not all(fact_filter.values()):
            return []
        for earlier_filter, facts in self._loads:
            if _covers(earlier_filter, fact_filter):
                return facts
        facts = self._read_facts(fact_filter)
        self._loads.append((fact_filter, facts))
        return facts

    def _read_facts(self, fact_filter: Filter) -> list[Fact]:
        lookups = {}
        for name, values in fact_filter.items():
            column = "fact_id" if name == "id" else name
            lookups[f"{column}__in"] = values
        rows = FactRow.objects.filter(client=self.client, until=None, **lookups).order_by("pk")
        return [Fact.model_validate(data) for data in rows.values_list("data", flat=True)]

    def fact(self, fact_id: str) -> Fact:
        """Return one fact as the draft has it. It must exist."""
        return self.facts.get(fact_id) or self.find(id=[fact_id])[0]

    def unsettled(self) -> list[Question]:
        """Return the questions that are not yet settled, as the draft has them."""
        if self._stored_unsettled is None:
            self._stored_unsettled = self._read_unsettled()
        questions_by_id = {question.id: question for question in self._stored_unsettled}
        questions_by_id.update(self.questions)
        return [question for question in questions_by_id.values() if question.state in UNSETTLED]

    def _read_unsettled(self) -> list[Question]:
        if not self.client.revision:
            return []
        rows = QuestionRow.objects.filter(client=self.client, state__in=UNSETTLED).order_by("pk")
        return [row.question for row in rows]

    def question(self, question_id: str) -> Question:
        """Return one question as the draft has it. It must exist."""
        if question_id in self.questions:
            return self.questions[question_id]
        for question in self.unsettled():
            if question.id == question_id:
                return question
        return QuestionRow.objects.get(client=self.client, pk=question_id).question

    def put(self, fact: Fact) -> Fact:
        """Add a fact or replace its state, and return it."""
        self.facts[fact.id] = fact
        return fact

    def ask(self, question: Question) -> None:
        """Add a question or replace its state."""
        self.questions[question.id] = question

    def log(
        self,
        action: Action,
        fact: Fact | None = None,
        *,
        details: Sequence[object] = (),
        source: str = "",
        because: str = "",
    ) -> None:
        """Add a line to the change log. The `details` fill the gaps in the action's wording, in order."""
        about = {}
        if fact:
            about = {"page": fact.page, "fact": fact.id, "field": fact.field, "value": fact.in_full}
        wording = action.format(*details)
        self.changes.append(Change(action=action, what=wording, source=source, because=because, **about))


def _covers(wide: Filter, narrow: Filter) -> bool:
    """Return whether every fact that fits the narrow filter also fits the wide one."""
    return all(name in narrow and narrow[name] <= values for name, values in wide.items())
