"""Words that may be a date, and the calendar arithmetic that places them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory.facts.date_words import PAST_CUE, STEPS, UNITS
from memory.facts.letters import after, before
from memory.facts.values import When


@dataclass(frozen=True, slots=True)
class Mention:
    match: re.Match[str]  # in the flattened text
    text: str
    today: date
    past: bool

    def __getitem__(self, group: str) -> str:
        """A group's text; empty if it took no part, or if the rule has no such group."""
        if group not in self.match.re.groupindex:
            return ""
        return self.match[group] or ""

    def written(self, group: str) -> str:
        return self.text[slice(*self.match.span(group))]

    def follows(self, pattern: str) -> bool:
        return bool(before(pattern, self.match.string, self.match.start()))

    def precedes(self, pattern: str) -> bool:
        return bool(after(pattern, self.match.string, self.match.end()))

    @property
    def step(self) -> int | None:
        """1 for "next", 0 for "this", -1 for "last"."""
        word = self["step"] or self["step_behind"]
        return next((step for step, words in STEPS.items() if re.fullmatch(words, word)), None)

    @property
    def unit(self) -> str:
        return next(unit for unit, words in UNITS.items() if re.fullmatch(words, self["unit"]))

    @property
    def looks_back(self) -> bool:
        return self.step < 0 if self.step else self.past or self.follows(PAST_CUE)

    def nearest(self, candidates: Iterable[When]) -> When:
        """The next of the candidates, or the latest past one. "Next" and "last" rule out the present."""
        now = When.of(self.today)
        allowed = [
            when
            for when in candidates
            if (not self.step if when.overlaps(now) else (when.last_day < self.today) == self.looks_back)
        ]
        return (max if self.looks_back else min)(allowed, key=str)

    def in_its_year(self, build: Callable[[int], When]) -> When:
        """The date in the year that is named, else in the nearest year that has it."""
        if self["year"]:
            return build(self.full_year())
        if self["unit"] and self.step is not None:  # "in March next year"
            return build(self.today.year + self.step)
        return self.nearest(possible(build, range(self.today.year - 4, self.today.year + 5)))

    def full_year(self) -> int:
        """Return the year that is named, with its century."""
        if len(self["year"]) == 4:
            return int(self["year"])
        latest = self.today.year + (0 if self.looks_back else 20)
        return latest - (latest - int(self["year"])) % 100


def possible(build: Callable[[int], When], choices: Iterable[int]) -> list[When]:
    """Not every year has a 29 February, nor every month a 31st."""
    built = []
    for choice in choices:
        with suppress(ValueError):
            built.append(build(choice))
    return built


def day(year: int, month: int, number: int) -> When:
    return When.of(date(year, month, number))


def months_from(start: date, count: int) -> When:
    year, month = divmod(start.year * 12 + start.month - 1 + count, 12)
    return When(year, month + 1)


def end_of(period: When) -> When:
    return When.of(period.last_day)


# A reader returns None if the words are no date, and raises ValueError if the calendar has no such day.
Reader = Callable[[Mention], When | None]


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    read: Reader
    clue: re.Pattern[str]


class Rules(list[Rule]):
    def reading(self, *patterns: str, clue: str = "") -> Callable[[Reader], Reader]:
        """Register a reader for patterns, which match whole words and numbers with any blank between them.

        The clue is part of everything that they match. It saves trying them on the many texts that lack it.
        """

        def register(reader: Reader) -> Reader:
            for pattern in patterns:
                loose = re.sub(r"(?<!\[) ", r"\\s", pattern)
                whole = re.compile(rf"\b(?=\w)(?<!\d[.,:/'])(?:{loose})(?!(?<=\w)\w|[.,:/']\d)")
                self.append(Rule(whole, reader, re.compile(clue)))
            return reader

        return register
