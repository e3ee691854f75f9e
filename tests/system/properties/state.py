"""A client's memory at one moment, read from the rows and the files without the write service."""

from dataclasses import dataclass
from typing import NamedTuple

from memory.check.question import Question
from memory.facts.fact import Fact
from memory.models import Client
from memory.models.contents import FactRow, QuestionRow


class Standing(NamedTuple):
    advisor: str
    holds: tuple[str, ...]
    archived: bool


@dataclass(frozen=True)
class State:
    facts: dict[str, Fact]  # oldest change first, as ids are random and a run must repeat
    questions: dict[str, Question]
    files: dict[str, str]
    standing: Standing

    @classmethod
    def of(cls, home):
        client = Client.objects.get(pk="C-1")
        [folder] = home.glob("kb/home/*/clients/C-1")
        assert folder.parts[-3] == client.advisor.username
        return cls(
            {row.fact_id: row.fact for row in FactRow.objects.filter(client=client, until=None).order_by("pk")},
            {row.id: row.question for row in QuestionRow.objects.filter(client=client).order_by("asked_at")},
            {path.name: path.read_bytes().decode() for path in folder.iterdir()},
            Standing(client.advisor.username, tuple(client.holds), client.archived),
        )

    def having(self, *statuses):
        return [fact for fact in self.facts.values() if fact.status in statuses]

    @property
    def on_pages(self):
        return self.having("current", "held", "history")

    @property
    def on_pages_by_id(self):
        return {fact.id: fact for fact in self.on_pages}

    @property
    def unsettled(self):
        return [question for question in self.questions.values() if question.state != "closed"]


@dataclass(frozen=True)
class Step:
    """What was done, with the memory before and after it."""

    by: str  # "person", "core", "mining", "monitor", "clock", "removal" or "restore"
    before: State
    after: State
    core: dict[str, str]  # what the core system holds, by field
    ends: frozenset[str] = frozenset()  # the facts that the spec lets this step take out of force
    removed: frozenset[str] = frozenset()  # the words that have been purged or erased so far

    @property
    def changes(self):
        """Return each fact that was there before and is not the same, as it was and as it is."""
        changes = []
        for old in self.before.facts.values():
            new = self.after.facts.get(old.id, old)
            if new != old:
                changes.append((old, new))
        return changes
