"""Settles how a column is meant where a cell can be read in two ways.

One cell can show how the others are meant: 25/04/2026 shows that 03/04/2026 is in April. What stays ambiguous is
refused, never guessed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from remy.sources.core.text_cells import Cell, RefusedCell

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Convention:
    """Describes an option in the bank's core-exports.md, and the two ways of writing that it chooses between.

    A cell's "reading" is its value under each way that can read it.
    """

    option: str
    ways: tuple[str, str]

    def settle(
        self, cells: Sequence[Cell], readings: Sequence[Mapping[str, T] | RefusedCell | None], *, chosen: str
    ) -> list[T | RefusedCell | None]:
        """Return each cell's value under the way that the bank has chosen, or else that the column shows."""
        way = chosen or self.way_shown_by(readings)
        values: list[T | RefusedCell | None] = []
        for cell, reading in zip(cells, readings, strict=True):
            if isinstance(reading, Mapping):
                values.append(self._pick(cell, reading, way))
            else:
                values.append(reading)
        return values

    @staticmethod
    def way_shown_by(readings: Iterable[Mapping[str, T] | RefusedCell | None]) -> str:
        """Return the way on which all cells that can be read in only one way agree, or "" if there is none."""
        shown: set[str] = set()
        for reading in readings:
            if isinstance(reading, Mapping) and len(reading) == 1:
                shown.update(reading)
        if len(shown) == 1:
            return shown.pop()
        return ""

    def _pick(self, cell: Cell, reading: Mapping[str, T], way: str) -> T | RefusedCell:
        """Return the cell's value under the way. If no way is known, both must give the same value."""
        if way in reading:
            return reading[way]
        if way:
            return RefusedCell.of(cell, f"does not fit “{self.option}: {way}”; correct the cell or core-exports.md")
        first, *others = reading.values()
        if all(other == first for other in others):
            return first
        ways = " or ".join(self.ways)
        return RefusedCell.of(cell, f"can be read two ways; set “{self.option}” to {ways} in core-exports.md")
