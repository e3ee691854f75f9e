"""Typed values. Two spellings of one value are equal; a currency or a day is never assumed."""

import calendar
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Generic, Self, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    """A value, and where it stands in a text."""

    value: T
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Amount:
    """`CHF 1,200,000`. The currency is empty if the source named none."""

    currency: str
    value: Decimal

    def __str__(self) -> str:
        places = 0 if self.value == self.value.to_integral_value() else 2
        exact = self.value == round(self.value, places) if abs(self.value) < 10**20 else False
        number = f"{self.value:,.{places}f}" if exact else f"{self.value:,f}"
        return f"{self.currency} {number}".strip()

    @classmethod
    def parse(cls, text: str) -> Self:
        """The inverse of `str`."""
        currency, _, number = text.rpartition(" ")
        if not re.fullmatch(r"-?\d[\d,]*(\.\d+)?", number):
            raise ValueError("not an amount")
        return cls(currency, Decimal(number.replace(",", "")))


@dataclass(frozen=True, slots=True)
class When:
    """A year, a month or a day: `2027`, `2027-03` or `2027-03-31`."""

    year: int
    month: int | None = None
    day: int | None = None

    def __str__(self) -> str:
        return "-".join([f"{self.year:04}", *(f"{part:02}" for part in (self.month, self.day) if part)])

    @classmethod
    def parse(cls, text: str) -> Self:
        """The inverse of `str`."""
        if not re.fullmatch(r"\d{4}(-\d\d){0,2}", text):
            raise ValueError("not a year, a month or a day")
        parts = [int(part) for part in text.split("-")]
        date(*[*parts, 1, 1][:3])  # raises unless the calendar has it
        return cls(*parts)

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.year, day.month, day.day)

    @property
    def first_day(self) -> date:
        return date(self.year, self.month or 1, self.day or 1)

    @property
    def last_day(self) -> date:
        month = self.month or 12
        return date(self.year, month, self.day or calendar.monthrange(self.year, month)[1])

    def overlaps(self, other: "When") -> bool:
        """Whether both can name the same moment, as 2027 and 2027-03 can."""
        mine, theirs = str(self), str(other)
        return mine.startswith(theirs) or theirs.startswith(mine)
