"""Defines amounts and dates as values. Two spellings of one value are equal; a currency or a day is never assumed."""

import calendar
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Generic, Self, TypeVar

T = TypeVar("T")
ROUNDABLE_BELOW = 10**20  # rounding a much larger Decimal raises an error


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    """A value, and where it stands in a text."""

    value: T
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Amount:
    """A sum of money, such as `CHF 1,200,000`. The currency is empty if the source named none."""

    currency: str
    value: Decimal

    def __str__(self) -> str:
        return f"{self.currency} {self._format_number()}".strip()

    def _format_number(self) -> str:
        """Return the value without decimals if it is whole, with two if those are enough, and else with all."""
        places = 0 if self.value == self.value.to_integral_value() else 2
        if abs(self.value) < ROUNDABLE_BELOW and self.value == round(self.value, places):
            return f"{self.value:,.{places}f}"
        return f"{self.value:,f}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the value that `str` wrote so. Raise ValueError for any other text."""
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
        text = f"{self.year:04}"
        for part in (self.month, self.day):
            if part:
                text += f"-{part:02}"
        return text

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the value that `str` wrote so. Raise ValueError for any other text."""
        if not re.fullmatch(r"\d{4}(-\d\d){0,2}", text):
            raise ValueError("not a year, a month or a day")
        parts = [int(part) for part in text.split("-")]
        year, month, day = [*parts, 1, 1][:3]  # a missing month or day is the first
        date(year, month, day)  # raises unless the calendar has it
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
        """Return whether both can name the same moment, as 2027 and 2027-03 can."""
        text = str(self)
        other_text = str(other)
        return text.startswith(other_text) or other_text.startswith(text)
