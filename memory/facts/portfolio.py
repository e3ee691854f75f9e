"""Weights against their bands, read from the rows that the portfolio system supplies."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from memory.facts.fact import Fact

BANDS = "policy-bands"


@dataclass(frozen=True)
class Band:
    fact: Fact
    weight: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Fact) -> Self | None:
        if not row.cells.get("weight"):
            return None
        return cls(row, _percent(row, "weight"), _percent(row, "band_min"), _percent(row, "band_max", 100))

    def __str__(self) -> str:
        return f"{self.fact.text}: {self.weight:g}%, band {self.low:g}% to {self.high:g}%"

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def side(self) -> str:
        return "above" if self.weight > self.high else "below" if self.weight < self.low else "within"

    @property
    def is_breached(self) -> bool:
        return self.side != "within"


def bands_in(facts: Iterable[Fact]) -> list[Band]:
    return list(filter(None, (Band.of(fact) for fact in facts if fact.field == BANDS and fact.status == "current")))


def _percent(fact: Fact, column: str, otherwise: float = 0) -> float:
    return float(fact.cells[column].rstrip("% ").replace(",", "")) if fact.cells.get(column) else otherwise
