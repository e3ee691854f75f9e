"""Successive values of one slot make one card: the latest value's, with the others behind it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from memory.check.question import KINDS
from policies.rules.conflict import Form


class Asked(Protocol):
    @property
    def new(self) -> str: ...
    @property
    def stored(self) -> str: ...
    @property
    def form(self) -> Form: ...
    @property
    def asked_at(self) -> dt.datetime: ...


Q = TypeVar("Q", bound=Asked)


def by_slot(unsettled: Iterable[Q], heard: Callable[[str], dt.date]) -> list[tuple[Q, list[Q]]]:
    """Each question that is put, with those that its answer settles too. `heard` dates a fact by its id."""
    questions = list(unsettled)
    challenged = {question.new: question.stored for question in questions if _contests(question)}
    slots: dict[str, list[Q]] = defaultdict(list)
    for question in questions:
        path = [question.new]
        while path[-1] in challenged and challenged[path[-1]] not in path:
            path.append(challenged[path[-1]])
        slots[path[-1]].append(question)
    ordered = (sorted(slot, key=lambda q: (_contests(q), heard(q.new), q.asked_at)) for slot in slots.values())
    return [(slot[-1], slot[:-1]) for slot in ordered]


def others_in_slot(question: Q, unsettled: Iterable[Q]) -> list[Q]:
    """Return the other questions of a question's slot, however late their values were heard."""
    others = [other for other in unsettled if other.new != question.new]
    for last, earlier in by_slot([*others, question], lambda _: dt.date.min):
        slot = [*earlier, last]
        if any(one is question for one in slot):
            return [one for one in slot if one is not question]
    return []


def _contests(question: Asked) -> bool:
    return bool(question.stored) and question.form in KINDS
