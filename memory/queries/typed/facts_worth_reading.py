"""Chooses the facts that a search by meaning reads among many clients, since encoding them all would take seconds."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from memory.facts.fact import Fact
from memory.models.contents import FactRow
from memory.queries.table_access import stored_digests
from memory.reading.questions.stored_vectors import Glimpse
from memory.reading.questions.subject import QuestionSubject
from memory.reading.reader import Reader

MOST_SORTED = 1500  # facts; of more, only those of the likely fields or with a keyword are sorted by their vectors
MOST_READ = 200  # facts with a vector, and as many without one for each search
MOST_KEYWORDS = 3  # by which facts are sought outside the likely fields
ROUND = 16  # facts that are read at once


class WorthReading(NamedTuple):
    rows: list[FactRow]
    is_all: bool  # nothing that may answer was left for want of time


def facts_worth_reading(subject: QuestionSubject, stored: QuerySet[FactRow], reader: Reader) -> WorthReading:
    """Return those of the stored facts that may answer. They must come with the newest first."""
    if stored.order_by()[MOST_SORTED:].exists():
        search = Q(field__in=subject.likely_fields)
        for keyword in subject.keywords[:MOST_KEYWORDS]:
            search |= Q(words__contains=_stem_of(keyword))
        # Asked for the keys alone, SQLite searches its index of words and not the rows.
        stored = FactRow.objects.filter(pk__in=stored.filter(search).values("pk")).order_by("-date", "-pk")

    stems = [_stem_of(word) for word in subject.words]
    glimpses = {}
    without_vector = {}
    for key, field, vector, words in stored.values_list("pk", "field", "vector", "words"):
        if vector is None:
            without_vector[key] = (field, words)
        else:
            share_of_words = sum(stem in words for stem in stems) / max(len(stems), 1)
            glimpses[key] = Glimpse(field, bytes(vector), share_of_words)

    scores = dict(zip(glimpses, reader.rough_scores(subject, list(glimpses.values())), strict=True))
    by_vector = _read_in_rounds(subject, sorted(scores, key=lambda key: -scores[key]), reader)
    if glimpses or len(without_vector) > MOST_READ:
        by_words = _by_field_or_keyword(subject, without_vector)
    else:
        by_words = WorthReading(_rows_with(without_vector), is_all=True)
    rows = sorted([*by_vector.rows, *by_words.rows], key=lambda row: (row.date, row.pk), reverse=True)
    return WorthReading(rows, by_vector.is_all and by_words.is_all)


def _by_field_or_keyword(subject: QuestionSubject, facts: dict[int, tuple[str, str]]) -> WorthReading:
    """Return the newest facts of the likely fields, and those with a keyword. `facts` has a field and words by key."""
    likely_fields = subject.likely_fields
    finds = [[key for key, (field, _) in facts.items() if field in likely_fields]]
    for stem in map(_stem_of, subject.keywords[:MOST_KEYWORDS]):
        finds.append([key for key, (_, words) in facts.items() if stem in words])
    keys = {key for found in finds for key in found[:MOST_READ]}
    return WorthReading(_rows_with(keys), is_all=max(map(len, finds)) <= MOST_READ)


def _read_in_rounds(subject: QuestionSubject, keys: list[int], reader: Reader) -> WorthReading:
    """Read the facts, the likeliest first, until a whole round adds nothing to the answer."""
    rows: list[FactRow] = []
    best: list[Fact] = []  # so far, since a list leaves out what is far behind its best fact
    for start in range(0, len(keys), ROUND):
        if start >= MOST_READ:
            return WorthReading(rows, is_all=False)
        this_round = _rows_with(keys[start : start + ROUND])
        rows += this_round
        answers = reader.answers_among(subject, [*best, *(row.fact for row in this_round)], "list", stored_digests)
        if not answers.is_sure or answers.facts == best:
            break
        best = answers.facts[:1]
    return WorthReading(rows, is_all=True)


def _rows_with(keys: Collection[int]) -> list[FactRow]:
    return list(FactRow.objects.filter(pk__in=list(keys)))


def _stem_of(keyword: str) -> str:
    """Return what to search for: a long word without its ending, or a short one at the start of a word."""
    if len(keyword) < 4:
        return f" {keyword}"
    return keyword[: max(4, len(keyword) - 2)]
