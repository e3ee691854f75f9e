"""Defines the answer to a typed query: how it was understood, a sentence, and a small table with sources."""

from dataclasses import dataclass, field
from datetime import date
from typing import Self

from memory.fact_as_prose import evidence, label_of, phrase, spell
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.search import Hit
from memory.queries.typed.query import Query
from memory.text.countries import country_name
from memory.text.plain_spelling import flatten
from memory.text.question_words import THERE_IS_NONE
from policies.rulebook import Rulebook


@dataclass(frozen=True)
class ResultRow:
    """A row is one line of an answer. It has no fact if it is a planned meeting, or only a client."""

    client: Client
    text: str = ""
    fact: Fact | None = None
    amount: str = ""
    when: str = ""
    source: str = ""
    day: date | None = None  # by which it is sorted
    remark: str = ""  # such as "overdue"

    @classmethod
    def of(cls, client: Client, fact: Fact, rules: Rulebook) -> Self:
        """Return the row that shows a fact."""
        when = ""
        day = fact.date
        if fact.due:
            when = spell(fact.due)
            day = fact.due.last_day
        state = fact.cells.get("state", "")
        remark = state if state in rules.schema.closed_states else ""
        if fact.status == "history":
            remark = "no longer holds"
        return cls(client, _text_of(fact, rules), fact, fact.sum_in_words, when, evidence(fact), day, remark)

    @property
    def caveats(self) -> list[str]:
        caveats = [self.remark] if self.remark else []
        if self.fact:
            caveats += self.fact.caveats
        return caveats

    @property
    def is_rival(self) -> bool:
        """Whether it contradicts the row before it."""
        return self.fact is not None and bool(self.fact.challenges)

    @property
    def is_replaced(self) -> bool:
        """Whether it is the earlier value of the row before it."""
        return self.fact is not None and self.fact.status == "history"

    @property
    def says_there_is_none(self) -> bool:
        """Whether its fact denies a thing, or says that it is over."""
        if self.fact is None or self.fact.origin == "core-sync":
            return False
        return self.fact.has_ended or bool(THERE_IS_NONE.search(flatten(self.fact.text)))

    def was_said_before(self, other: Self) -> bool:
        """Return whether both are statements and this is the older. An export's date says only when it was read."""
        if self.fact is None or other.fact is None or "core-sync" in (self.fact.origin, other.fact.origin):
            return False
        return self.fact.date < other.fact.date

    @property
    def line(self) -> str:
        """Its text, amount and date as one line."""
        return " · ".join(part for part in (self.text, self.amount, self.when) if part)


@dataclass(frozen=True)
class UnderstoodPart:
    """A part is one condition of a query, in words. `without` is the query that is left, if it can be removed."""

    label: str
    without: Query | None = None


@dataclass(frozen=True)
class QueryResult:
    """A result is the whole answer. It has no query if the question could not be put as one."""

    query: Query | None
    sentence: str
    parts: list[UnderstoodPart] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)  # sentences
    notes: list[str] = field(default_factory=list)  # on what was counted and compared
    rows: list[ResultRow] = field(default_factory=list)
    more: int = 0  # rows that are not shown
    client_ids: list[str] = field(default_factory=list)  # all who match, in order
    fact_ids: list[str] = field(default_factory=list)  # of all rows, also those that are not shown

    @property
    def facts(self) -> list[Hit]:
        """The facts that the answer rests on."""
        return [Hit(row.client, row.fact) for row in self.rows if row.fact]

    @property
    def names_clients(self) -> bool:
        """Whether each row needs its client's name."""
        return self.query is not None and len(self.query.clients) != 1

    @property
    def is_said_by_its_row(self) -> bool:
        """Whether the sentence is its first row, so that a table would repeat it."""
        return bool(self.rows) and self.sentence == self.rows[0].line

    @property
    def introduced_rows(self) -> list[tuple[str, ResultRow]]:
        """Each row, after the words that say how it stands to the row before or to the one that answers."""
        introduced = []
        for place, row in enumerate(self.rows):
            words = ""
            if row.is_rival:
                words = "Against that:"
            elif row.is_replaced:
                words = "Before:"
            elif place and self.is_said_by_its_row:
                words = "Said earlier:" if row.was_said_before(self.rows[0]) else "Also:"
            introduced.append((words, row))
        return introduced

    def lines(self) -> list[str]:
        """Return the answer as plain text."""
        lines = []
        if self.parts:
            lines.append("Understood as: " + " · ".join(part.label for part in self.parts))
        lines += self.not_understood
        if not self.is_said_by_its_row:
            lines.append(self.sentence)
        for introduction, row in self.introduced_rows:
            lines.append(self._line_of(row, introduction))
        if self.more:
            lines.append(f"And {self.more} more.")
        return lines + self.notes

    def _line_of(self, row: ResultRow, introduction: str) -> str:
        line = f"{introduction} {row.line}".lstrip()
        if self.names_clients:
            line = f"{row.client.name} ({row.client.id}): {line}".removesuffix(": ")
        if row.caveats:
            line += f" ({', '.join(row.caveats)})"
        if row.source:
            line += f" [{row.source}]"
        if row.fact:
            line += f" {row.fact.id}"
        return f"  {line}"


def _text_of(fact: Fact, rules: Rulebook) -> str:
    """Return the fact without its amount and date. A bare value, such as a country, gets its field's label."""
    text = phrase(fact.but(amount=None, due=None), rules)
    if fact.amount and fact.text == str(fact.amount):
        return label_of(fact, rules)
    schema_field = rules.schema.fields.get(fact.field)
    if schema_field is None or schema_field.ownership != "mirror" or schema_field.columns:
        return text
    if schema_field.compare_as == "country":
        text = text.replace(fact.text, country_name(fact.text))
    return f"{schema_field.label}: {text}"
