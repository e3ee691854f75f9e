"""A draft is a client's memory with the changes of one write laid over it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import chain

from django.utils import timezone

from memory.check.question import UNSETTLED, Question
from memory.facts.fact import Fact, Source
from memory.models import Client
from memory.models.contents import FACTS, PAGES, QUESTIONS, PageRow, QuestionRow
from memory.models.unsaved import Unsaved
from memory.store.change_log import Action, Change
from memory.store.decision import Decision
from memory.store.journal import Mark
from policies.rulebook import Rulebook

Filter = dict[str, frozenset[object]]  # for each attribute of a fact or question, the values that it may have
MOST_NARROW_LOADS = 8  # of questions. A write that asks more often gets them all, in one further query.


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
    stamps: dict[str, str] = field(default_factory=dict)  # per export: which file it was wholly synced from, if any
    rebuild: bool = False  # render every page, and not only the touched ones
    redrawn: set[str] = field(default_factory=set)  # pages to render besides the touched ones
    resealed: dict[str, str] = field(default_factory=dict)  # see `Payload`
    repeated: tuple[Decision, ...] = ()  # see `Payload`
    unsaved: list[Unsaved] = field(default_factory=list)  # typed cards that an undo has opened again
    # These two keep the thousandth fact of one document as cheap as the first.
    _statuses_put: set[str] = field(default_factory=set)
    _ids_put: dict[tuple[str, date], dict[str, list[str]]] = field(default_factory=dict)  # by item, then by quote
    _loads: list[tuple[Filter, list[Fact]]] = field(default_factory=list)
    _loaded_by_id: dict[str, Fact] = field(default_factory=dict)
    _question_loads: list[tuple[Filter, list[Question]]] = field(default_factory=list)
    _page_rows: dict[str, PageRow] = field(default_factory=dict)  # by name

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
        if "status" in wanted and self._statuses_put.isdisjoint(wanted["status"]):
            return self._find_among((), wanted)
        return self._find_among(self.facts, wanted)

    def find_beside(self, source: Source, **wanted: Collection[object]) -> list[Fact]:
        """Return what `find` would, without going through what this write has taken from the item's other passages."""
        put_ids: list[str] = []
        for item, ids_by_quote in self._ids_put.items():
            if item == (source.ref, source.date):
                put_ids += ids_by_quote.get(source.quote, ())
            else:
                put_ids += chain.from_iterable(ids_by_quote.values())
        return self._find_among(put_ids, wanted)

    def _find_among(self, put_ids: Iterable[str], wanted: dict[str, Collection[object]]) -> list[Fact]:
        """Return the facts that fit, among the stored ones and those that were put under these ids."""
        facts_by_id = {fact.id: self.facts.get(fact.id, fact) for fact in self.load(**wanted)}
        for fact_id in put_ids:
            facts_by_id[fact_id] = self.facts[fact_id]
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
        for fact in facts:
            self._loaded_by_id[fact.id] = fact
        return facts

    def _read_facts(self, fact_filter: Filter) -> list[Fact]:
        wanted = dict(fact_filter)
        if "id" in wanted:
            wanted["fact_id"] = wanted.pop("id")
        texts = FACTS.json_texts("data", client_id=self.client.id, until=None, **wanted)
        return [Fact.model_validate_json(text) for text in texts]

    def stored_state(self, fact_id: str) -> Fact | None:
        """Return a fact as it was before this write, if the draft has loaded it."""
        return self._loaded_by_id.get(fact_id)

    def fact(self, fact_id: str) -> Fact:
        """Return one fact as the draft has it. It must exist."""
        return self.facts.get(fact_id) or self._loaded_by_id.get(fact_id) or self.find(id=[fact_id])[0]

    def unsettled(self, **wanted: Collection[object]) -> list[Question]:
        """Return the unsettled questions, as the draft has them, whose attributes are each among the given values."""
        question_filter = {name: frozenset(values) for name, values in wanted.items()}
        questions_by_id = {question.id: question for question in self._load_unsettled(question_filter)}
        questions_by_id.update(self.questions)
        questions = [question for question in questions_by_id.values() if question.state in UNSETTLED]
        for name, values in question_filter.items():
            questions = [question for question in questions if getattr(question, name) in values]
        return questions

    def _load_unsettled(self, question_filter: Filter) -> list[Question]:
        """Return the stored unsettled questions that fit, and perhaps more."""
        if not self.client.revision:
            return []
        for earlier_filter, questions in self._question_loads:
            if _covers(earlier_filter, question_filter):
                return questions
        if len(self._question_loads) >= MOST_NARROW_LOADS:
            question_filter = {}
        wanted = {"state": frozenset(UNSETTLED), **question_filter}
        texts = QUESTIONS.json_texts("data", client_id=self.client.id, **wanted)
        questions = [Question.model_validate_json(text) for text in texts]
        self._question_loads.append((question_filter, questions))
        return questions

    def question(self, question_id: str) -> Question:
        """Return one question as the draft has it. It must exist."""
        if question_id in self.questions:
            return self.questions[question_id]
        for question in self.unsettled(id=[question_id]):
            return question
        return QuestionRow.objects.get(client=self.client, pk=question_id).question

    def load_pages(self, names: Iterable[str]) -> None:
        """Read the stored rows of these pages in one query. A page that has none gets an empty row, unsaved."""
        missing = [name for name in names if name not in self._page_rows]
        if not missing:
            return
        stored = {row.name: row for row in PAGES.rows(client_id=self.client.id, name=missing)}
        for name in missing:
            self._page_rows[name] = stored.get(name) or PageRow(client=self.client, name=name)

    def stored_page(self, name: str) -> PageRow:
        """Return a page's row. Only the commit may ask, since a removal rewrites the rows before that."""
        self.load_pages([name])
        return self._page_rows[name]

    def put(self, fact: Fact) -> Fact:
        """Add a fact or replace its state, and return it."""
        self.facts[fact.id] = fact
        self._statuses_put.add(fact.status)
        ids_by_quote = self._ids_put.setdefault((fact.source.ref, fact.source.date), {})
        ids_by_quote.setdefault(fact.source.quote, []).append(fact.id)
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
    """Return whether everything that fits the narrow filter also fits the wide one."""
    return all(name in narrow and narrow[name] <= values for name, values in wide.items())
