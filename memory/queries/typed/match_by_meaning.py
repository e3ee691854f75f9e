"""Keeps the rows that answer a filter's `about`, by their meaning."""

from collections import defaultdict
from collections.abc import Collection
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from memory.facts.earlier_values import latest_value_of
from memory.facts.fact import Fact
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.models.contents import FactRow
from memory.queries.table_access import stored_digests
from memory.queries.typed.query import Filter, Query
from memory.queries.typed.result import ResultRow
from memory.reading.reader import Reader
from memory.text.folding import search_words
from memory.text.question_words import subject_words

if TYPE_CHECKING:
    from memory.reading.questions.choosing_answers import Wanted
    from memory.reading.questions.subject import QuestionSubject

FEW_CLIENTS = 3  # up to so many, their facts are read whatever their field
MOST_OF_FEW = 200  # facts


class Meaning:
    """Searches some clients' rows. `only` has the ids of the facts that an earlier search found, in their order."""

    def __init__(self, reader: Reader, only: Collection[str] | None, query: Query) -> None:
        self._reader = reader
        self._only = only
        self._first_filter = next(iter(query.filters), None)
        self._is_about_few = 0 < len(query.clients) <= FEW_CLIENTS
        self._wanted: Wanted = "answer"
        if not query.clients:
            self._wanted = "list"
        elif query.total:
            self._wanted = "sum"
        self._needs_amounts = query.total or query.order in ("largest", "smallest")
        self.is_unsure = False  # what it found merely comes nearest
        self.has_read_in_part = False  # there were too many candidates

    def reads_replaced_facts(self, condition: Filter) -> bool:
        """Return whether earlier values are searched too: for a plain question on a few clients, with no sum."""
        return self._is_about_few and not self._needs_amounts and condition == Filter(about=condition.about)

    def candidates(self, condition: Filter, stored: QuerySet[FactRow]) -> list[FactRow]:
        """Return the stored facts that are worth reading."""
        if self._is_remembered(condition):
            return list(stored.filter(fact_id__in=self._only))
        if self._is_about_few:
            newest = list(stored[: MOST_OF_FEW + 1])
            self.has_read_in_part |= len(newest) > MOST_OF_FEW
            return newest[:MOST_OF_FEW]
        from memory.queries.typed.facts_worth_reading import facts_worth_reading  # it loads NumPy

        worth_reading = facts_worth_reading(self._subject_of(condition), stored, self._reader)
        self.has_read_in_part |= not worth_reading.is_all
        return worth_reading.rows

    def nearest(self, condition: Filter, rows: list[ResultRow]) -> list[ResultRow]:
        """Return the rows that answer, the best first. A planned meeting has no fact, so it needs the very words."""
        by_id = {row.fact.id: row for row in rows if row.fact}
        if self._is_remembered(condition):
            chosen = list(self._only or ())
        else:
            facts = self._with_roles(rows)
            if self._needs_amounts and condition == self._first_filter:
                facts = [fact for fact in facts if fact.amount]
            answers = self._reader.answers_among(self._subject_of(condition), facts, self._wanted, stored_digests)
            chosen = [fact.id for fact in answers.facts]
            if not answers.is_sure and condition.negated:  # What merely comes nearest rules no client out.
                chosen = []
            elif not answers.is_sure:
                self.is_unsure = True
        # A replaced fact is shown only beside the one that holds now.
        facts_by_id = {row.fact.id: row.fact for row in rows if row.fact}
        nearest = []
        for fact_id in filter(by_id.__contains__, chosen):
            latest = latest_value_of(facts_by_id[fact_id], facts_by_id)
            if latest and latest.id in chosen:
                nearest.append(by_id[fact_id])

        words = set(search_words(" ".join(subject_words(condition.about))))
        return nearest + [row for row in rows if not row.fact and words.issubset(search_words(row.text))]

    def _with_roles(self, rows: list[ResultRow]) -> list[Fact]:
        """Return the rows' facts with the roles of the household's members whom they name, so that "son" finds Tim."""
        members = defaultdict(list)
        for row in rows:
            if row.fact and row.fact.field == HOUSEHOLD and row.fact.cells.get("role"):
                members[row.client.id].append(row.fact)

        facts = []
        for row in rows:
            if row.fact is None:
                continue
            roles = []
            for member in members[row.client.id]:
                given_name = member.text.split()[0]
                if given_name not in row.client.name and given_name in f"{row.fact.person} {row.fact.text}":
                    roles.append(member.cells["role"].lower())
            if roles:
                facts.append(row.fact.but(cells={"role": ", ".join(roles), **row.fact.cells}))
            else:
                facts.append(row.fact)
        return facts

    def _is_remembered(self, condition: Filter) -> bool:
        """Return whether an earlier search stands in. It cannot for a negated filter, whose facts no answer has."""
        return self._only is not None and not condition.negated

    def _subject_of(self, condition: Filter) -> "QuestionSubject":
        subject = self._reader.subject_of(condition.about)
        if condition.negated:  # Having some goal is not having a will.
            subject = subject.taken_literally()
        if condition.fields or condition.kind != "facts":
            return subject.in_any_field()
        return subject
