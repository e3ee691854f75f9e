"""A client's memory with the changes of one write laid over it. It loads only what it is asked for."""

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


@dataclass
class Draft:
    client: Client
    actor: str
    rules: Rulebook
    now: datetime = field(default_factory=timezone.now)
    facts: dict[str, Fact] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    synced: dict[str, tuple[date, str]] = field(default_factory=dict)  # per export: its date and fingerprint
    rebuild: bool = False  # render every page, and not only the touched ones
    redrawn: set[str] = field(default_factory=set)  # or these, besides them
    resealed: dict[str, str] = field(default_factory=dict)
    repeated: tuple[Decision, ...] = ()
    unsaved: list[Unsaved] = field(default_factory=list)  # typed cards that an undo has opened again
    _loaded: list[tuple[dict[str, frozenset[object]], list[Fact]]] = field(default_factory=list)
    _asked: list[Question] | None = None

    @property
    def today(self) -> date:
        return timezone.localdate(self.now)

    @property
    def revision(self) -> int:
        """The one that this write will make."""
        return self.client.revision + 1

    @property
    def is_empty(self) -> bool:
        return not (self.facts or self.questions or self.changes or self.marks)

    def find(self, **wanted: Collection[object]) -> list[Fact]:
        """The facts whose attributes are each among the given values."""
        facts = list(({fact.id: fact for fact in self.load(**wanted)} | self.facts).values())
        for name, values in wanted.items():
            facts = [fact for fact in facts if getattr(fact, name) in values]
        return facts

    def load(self, **wanted: Collection[object]) -> list[Fact]:
        """At least the stored facts that fit. One wide load answers every narrower one after it."""
        query = {name: frozenset(values) for name, values in wanted.items()}
        if not (self.client.revision and all(query.values())):
            return []
        for earlier, facts in self._loaded:
            if all(name in query and query[name] <= values for name, values in earlier.items()):
                return facts
        lookups = {f"{'fact_id' if name == 'id' else name}__in": values for name, values in query.items()}
        rows = FactRow.objects.filter(client=self.client, until=None, **lookups).order_by("pk")
        self._loaded.append((query, [Fact.model_validate(data) for data in rows.values_list("data", flat=True)]))
        return self._loaded[-1][1]

    def fact(self, fact_id: str) -> Fact:
        return self.facts.get(fact_id) or self.find(id=[fact_id])[0]

    def unsettled(self) -> list[Question]:
        if self._asked is None:
            rows = QuestionRow.objects.filter(client=self.client, state__in=UNSETTLED).order_by("pk")
            self._asked = [row.question for row in rows] if self.client.revision else []
        questions = {question.id: question for question in self._asked} | self.questions
        return [question for question in questions.values() if question.state in UNSETTLED]

    def question(self, question_id: str) -> Question:
        known = self.questions.get(question_id) or next(
            (one for one in self.unsettled() if one.id == question_id), None
        )
        return known or QuestionRow.objects.get(client=self.client, pk=question_id).question

    def put(self, fact: Fact) -> Fact:
        self.facts[fact.id] = fact
        return fact

    def ask(self, question: Question) -> None:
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
        about = {"page": fact.page, "fact": fact.id, "field": fact.field, "value": fact.in_full} if fact else {}
        self.changes.append(
            Change(action=action, what=action.format(*details), source=source, because=because, **about)
        )
