"""Gives the date rules what they share: the words that a rule matched, calendar arithmetic, and the list of rules."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory.text.dates.calendar_words import STEPS, UNITS
from memory.text.plain_spelling import after, before, language_at
from memory.text.values import When

LEAP_CYCLE = 4  # years; looking this far finds a 29 February
CENTURY_TURNS_AFTER = 20  # years; a year in two digits that would lie further ahead is of the century before

# This cue puts a date in the past: "since June", "seit dem 20. November".
PAST_CUE = (
    r"\b(?:since|back in|dated|seit|sit|sid|depuis) (?:(?:the|dem|em|le|la|early|late|mid|anfang|mitte|debut|mi)[ -])?"
)


@dataclass(frozen=True, slots=True)
class DateMention:
    """Holds words that may be a date, with the text around them and the day on which they were written.

    The rules give their groups the same names. These have a meaning here:

    - `year` is a year in four digits or two;
    - `step` is a word such as "next", and `step_behind` is one that follows its noun, such as "prochain";
    - `unit` is a word such as "week" or "year".
    """

    match: re.Match[str]  # in the flattened text
    text: str  # as written
    today: date
    past: bool  # whether the caller knows that the text tells of the past

    def __getitem__(self, group: str) -> str:
        """Return a group's flattened text. It is empty if the group took no part, or if the rule has no such group."""
        if group not in self.match.re.groupindex:
            return ""
        return self.match[group] or ""

    @property
    def words(self) -> str:
        """Return all that the rule matched, flattened."""
        return self.match[0]

    def written(self, group: str) -> str:
        """Return a group's text with its capitals and accents."""
        start, end = self.match.span(group)
        return self.text[start:end]

    def follows(self, pattern: str) -> bool:
        """Return whether the mention comes straight after the pattern, in the flattened text."""
        return bool(before(pattern, self.match.string, self.match.start()))

    def precedes(self, pattern: str) -> bool:
        """Return whether the mention comes straight before the pattern, in the flattened text."""
        return bool(after(pattern, self.match.string, self.match.end()))

    def precedes_written(self, pattern: str) -> bool:
        """Return whether the mention comes straight before the pattern, in the text with its capitals and accents."""
        return bool(after(pattern, self.text, self.match.end()))

    @property
    def language(self) -> str:
        """Return the code of the language around the mention, or "" if it cannot be told."""
        return language_at(self.text, self.match.start())

    @property
    def step(self) -> int | None:
        """Return 2 for "übernächste", 1 for "next", 0 for "this", -1 for "last", and None without such a word."""
        word = self["step"] or self["step_behind"]
        for step, pattern in STEPS.items():
            if re.fullmatch(pattern, word):
                return step
        return None

    @property
    def unit(self) -> str:
        """Return the English name of the unit of time that is named."""
        for unit, pattern in UNITS.items():
            if re.fullmatch(pattern, self["unit"]):
                return unit
        raise LookupError("the rule matched no unit of time")

    @property
    def looks_back(self) -> bool:
        """Return whether a date in the past is meant. "Next" and "last" overrule the caller and the cue."""
        step = self.step
        if step:
            return step < 0
        return self.past or self.follows(PAST_CUE)

    def nearest(self, candidates: Iterable[When]) -> When:
        """Return the next of the candidates, or the latest past one. "Next" and "last" rule out the present."""
        now = When.of(self.today)
        looks_back = self.looks_back
        allowed = []
        for when in candidates:
            if when.overlaps(now):
                is_allowed = not self.step
            elif looks_back:
                is_allowed = when.last_day < self.today
            else:
                is_allowed = when.last_day >= self.today
            if is_allowed:
                allowed.append(when)
        if looks_back:
            return max(allowed, key=str)
        return min(allowed, key=str)

    def in_its_year(self, date_in_year: Callable[[int], When]) -> When:
        """Return the date in the year that is named, or else in the nearest year that has it."""
        if self["year"]:
            return date_in_year(self.full_year())
        if self["unit"] and self.step is not None:  # "in March next year"
            return date_in_year(self.today.year + self.step)
        years = range(self.today.year - LEAP_CYCLE, self.today.year + LEAP_CYCLE + 1)
        return self.nearest(existing_dates(date_in_year, years))

    def full_year(self) -> int:
        """Return the year that is named, with its century."""
        year = int(self["year"])
        if len(self["year"]) == 4:
            return year
        latest = self.today.year
        if not self.looks_back:
            latest += CENTURY_TURNS_AFTER
        return latest - (latest - year) % 100


def existing_dates(build: Callable[[int], When], choices: Iterable[int]) -> list[When]:
    """Build a date for each choice, and skip those that the calendar lacks, such as most years' 29 February."""
    dates = []
    for choice in choices:
        with suppress(ValueError):
            dates.append(build(choice))
    return dates


def calendar_day(year: int, month: int, day: int) -> When:
    """Return the day, or raise ValueError if the calendar has none such."""
    return When.of(date(year, month, day))


def month_after(start: date, months: int) -> When:
    """Return the month that lies so many months after a day, or before it if the number is negative."""
    year, month_from_zero = divmod(start.year * 12 + start.month - 1 + months, 12)
    return When(year, month_from_zero + 1)


def last_day_of(period: When) -> When:
    """Return the last day of a month or a year."""
    return When.of(period.last_day)


# A reader returns None if the words are no date, which leaves them to other rules. It raises ValueError if the
# calendar has no such day or if there are two readings, and then no rule may read a part of them.
Reader = Callable[[DateMention], When | None]


class Rule(NamedTuple):
    """Pairs one way to write a date with the function that reads it."""

    pattern: re.Pattern[str]
    read: Reader
    clue: re.Pattern[str]


# A date starts at the start of a word, and not in the middle of a figure such as 1.5 or 10:30.
DATE_STARTS = r"\b(?=\w)(?<!\d[.,:/'])"
# It ends in the middle of neither.
DATE_ENDS = r"(?!(?<=\w)\w|[.,:/']\d)"


class DateRules(list[Rule]):
    """Collects the rules of a module, in the order in which they are written."""

    def register(self, *patterns: str, clue: str = "") -> Callable[[Reader], Reader]:
        """Register a reader for patterns, which match whole words and numbers with any blank between them.

        The clue is part of everything that they match. It saves trying them on the many texts that lack it.
        """

        def add_rules(reader: Reader) -> Reader:
            for pattern in patterns:
                # A space stands for any blank, unless it opens a character class such as "[ -]".
                with_any_blank = re.sub(r"(?<!\[) ", r"\\s", pattern)
                whole_words = re.compile(f"{DATE_STARTS}(?:{with_any_blank}){DATE_ENDS}")
                self.append(Rule(whole_words, reader, re.compile(clue)))
            return reader

        return add_rules
