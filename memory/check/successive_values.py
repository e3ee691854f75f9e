"""Successive values of one slot make one card: that of the latest value, with the other questions behind it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, TypeVar

from memory.check.question import CONFLICT_KINDS
from policies.rules.conflict import Form


class QuestionLike(Protocol):
    """This is as much of a question as grouping needs, so that a caller can load less than the whole."""

    @property
    def new(self) -> str: ...
    @property
    def stored(self) -> str: ...
    @property
    def form(self) -> Form: ...
    @property
    def asked_at(self) -> dt.datetime: ...


Q = TypeVar("Q", bound=QuestionLike)


def group_by_slot(unsettled: Iterable[Q], last_heard: Callable[[str], dt.date]) -> list[tuple[Q, list[Q]]]:
    """Return, for each slot, the question that is shown and the earlier ones that its answer settles too.

    `last_heard` gives the date of a fact by its id.
    """

    def recency(question: Q) -> tuple[bool, dt.date, dt.datetime]:
        return _is_a_conflict(question), last_heard(question.new), question.asked_at

    groups = []
    for slot in split_into_slots(list(unsettled)):
        *earlier, latest = sorted(slot, key=recency)
        groups.append((latest, earlier))
    return groups


def others_in_slot(question: Q, unsettled: Iterable[Q]) -> list[Q]:
    """Return the other questions of a question's slot, however late their values were heard."""
    others = [other for other in unsettled if other.new != question.new]
    for latest, earlier in group_by_slot([*others, question], lambda _: dt.date.min):
        slot = [*earlier, latest]
        if any(member is question for member in slot):
            return [member for member in slot if member is not question]
    return []


def split_into_slots(questions: list[Q]) -> list[list[Q]]:
    """Put together the questions whose chains of conflicts lead back to the same fact."""
    challenged_by_id = {}
    for question in questions:
        if _is_a_conflict(question):
            challenged_by_id[question.new] = question.stored

    slots: dict[str, list[Q]] = defaultdict(list)
    for question in questions:
        slots[_first_challenged(question.new, challenged_by_id)].append(question)
    return list(slots.values())


def _first_challenged(fact_id: str, challenged_by_id: Mapping[str, str]) -> str:
    """Follow a fact to the one that it challenges, and so on, and return the last. A circle ends the chain."""
    visited = {fact_id}
    while fact_id in challenged_by_id and challenged_by_id[fact_id] not in visited:
        fact_id = challenged_by_id[fact_id]
        visited.add(fact_id)
    return fact_id


def _is_a_conflict(question: QuestionLike) -> bool:
    return bool(question.stored) and question.form in CONFLICT_KINDS
