"""Weights against their bands, read from the rows that the portfolio system supplies."""

from collections.abc import Iterable
from dataclasses import dataclass

from memory.facts.fact import Fact

BANDS = "policy-bands"


@dataclass(frozen=True)
class Band:
    fact: Fact
    weight: float
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def is_breached(self) -> bool:
        return not self.low <= self.weight <= self.high


def bands_in(facts: Iterable[Fact]) -> list[Band]:
    rows = (fact for fact in facts if fact.field == BANDS and fact.status == "current" and fact.cells.get("weight"))
    return [
        Band(row, _percent(row, "weight"), _percent(row, "band_min"), _percent(row, "band_max", 100)) for row in rows
    ]


def _percent(fact: Fact, column: str, otherwise: float = 0) -> float:
    return float(fact.cells[column].rstrip("% ").replace(",", "")) if fact.cells.get(column) else otherwise
