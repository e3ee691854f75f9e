"""Reads weights and their bands from the rows that the portfolio system supplies."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from memory.facts.fact import Fact

BANDS = "policy-bands"  # the id of the field


@dataclass(frozen=True)
class Band:
    """An asset class's weight in the portfolio and its agreed limits, in percent."""

    fact: Fact
    weight: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Fact) -> Self | None:
        """Return the band in a row, or None if the row has no weight."""
        if not row.cells.get("weight"):
            return None
        return cls(row, _percent(row, "weight"), _percent(row, "band_min"), _percent(row, "band_max", 100))

    def __str__(self) -> str:
        return f"{self.fact.text}: {self.weight:g}%, band {self.low:g}% to {self.high:g}%"

    @property
    def in_words(self) -> str:
        """Return the weight and where it lies, such as "Equities 58%, above 35-55%"."""
        return f"{self.fact.text} {self.weight:g}%, {self.side} {self.low:g}-{self.high:g}%"

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def side(self) -> str:
        """Return where the weight lies: above, below or within the band."""
        if self.weight > self.high:
            return "above"
        if self.weight < self.low:
            return "below"
        return "within"

    @property
    def is_breached(self) -> bool:
        return self.side != "within"


def bands_in(facts: Iterable[Fact]) -> list[Band]:
    """Return the current bands among a client's facts."""
    bands = []
    for fact in facts:
        if fact.field == BANDS and fact.status == "current":
            band = Band.of(fact)
            if band:
                bands.append(band)
    return bands


def _percent(fact: Fact, column: str, if_empty: float = 0) -> float:
    """Return the number in a cell such as `35%`."""
    cell = fact.cells.get(column)
    if not cell:
        return if_empty
    return float(cell.rstrip("% ").replace(",", ""))
