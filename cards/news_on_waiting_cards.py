"""Finds what has come in on a question since the advisor left it open to ask the client."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.utils import timezone

from memory.check.question import Answer
from memory.facts.fact import Source
from memory.queries.table_access import StoredFact, fact_rows_of, question_rows_of


class LaterSource(NamedTuple):
    """A later source repeats one of the two facts of a waiting question, and so counts as a reply to it."""

    fact_id: str
    source: Source


def replies_to(question_ids: Collection[str], clients: Collection[str]) -> dict[str, list[LaterSource]]:
    """Return the replies to these waiting questions, by question. One with a third value has its own card."""
    if not question_ids:
        return {}
    questions = [row.question for row in question_rows_of(clients).filter(pk__in=question_ids)]
    fact_ids = []
    for question in questions:
        fact_ids += question.fact_ids
    states: dict[str, list[StoredFact]] = defaultdict(list)
    for row in fact_rows_of(clients).filter(fact_id__in=fact_ids).order_by("since"):
        states[row.fact_id].append(row)

    replies: dict[str, list[LaterSource]] = defaultdict(list)
    for question in questions:
        answer = question.last_answer
        if answer is None or answer.option != "open" or question.form == "screening":
            continue
        for fact_id in question.fact_ids:
            for source in _sources_since(answer, states[fact_id]):
                replies[question.id].append(LaterSource(fact_id, source))
    return replies


def _sources_since(answer: Answer, states: list[StoredFact]) -> list[Source]:
    """Return the mails and notes that a fact has gained since the answer. Old mail that is read late is no reply."""
    earlier = [row for row in states if row.since <= answer.revision]
    if not earlier:
        return []
    known = {source.item for source in earlier[-1].fact.sources}
    asked_on = timezone.localdate(answer.at)
    sources = []
    for source in states[-1].fact.sources:
        is_later = source.item not in known and source.date >= asked_on
        if is_later and source.has_an_original and not source.is_suspect:
            sources.append(source)
    return sources
