"""Cells that can be read two ways, and how their column decides between them."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from memory.text.letters import flatten
from remy.sources.core.grid import Cell

T = TypeVar("T")

BLANKS = {"", "-", "--", "n/a", "n.a.", "null", "(null)", "none", "\\n"}
LONGEST = 60  # No date or number is longer.


@dataclass(frozen=True, slots=True)
class Refusal:
    """A cell that Remy will not guess at. The cause names the value and the fix."""

    cause: str

    @classmethod
    def of(cls, cell: Cell, problem: str) -> "Refusal":
        shown = " ".join(str(cell).split())
        return cls(f"“{shown[:40]}{'…' * (len(shown) > 40)}” {problem}")


@dataclass(frozen=True, slots=True)
class Convention:
    """An option in the bank's core-exports.md, and the two ways that it chooses between."""

    option: str
    ways: tuple[str, str]

    def either_way(self, value: T) -> dict[str, T]:
        return dict.fromkeys(self.ways, value)

    def settle(
        self, cells: Sequence[Cell], readings: Sequence[Mapping[str, T] | Refusal | None], *, chosen: str
    ) -> list[T | Refusal | None]:
        """Each cell's value, from its value in each possible way. A cell with only one shows the column's way."""
        shown = {way for reading in readings if isinstance(reading, Mapping) and len(reading) == 1 for way in reading}
        way = chosen or (next(iter(shown)) if len(shown) == 1 else "")
        return [
            self._pick(cell, reading, way) if isinstance(reading, Mapping) else reading
            for cell, reading in zip(cells, readings, strict=True)
        ]

    def _pick(self, cell: Cell, reading: Mapping[str, T], way: str) -> T | Refusal:
        if way in reading:
            return reading[way]
        if way:
            return Refusal.of(cell, f"does not fit “{self.option}: {way}”; correct the cell or core-exports.md")
        first, *others = reading.values()
        if all(other == first for other in others):
            return first
        ways = " or ".join(self.ways)
        return Refusal.of(cell, f"can be read two ways; set “{self.option}” to {ways} in core-exports.md")


def plain(cell: Cell) -> str:
    """The cell as the patterns expect it, empty if it stands for no value."""
    text = " ".join(flatten(unicodedata.normalize("NFKC", str(cell)[: LONGEST + 1])).split())
    return "" if text in BLANKS else text
