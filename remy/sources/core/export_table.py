"""Defines an export as it has been read: its rows under Remy's column names."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

from remy.sources.core.text_cells import Cell, loose_id, text_of

PARSING_LOCK = Lock()  # A whole bank is parsed once, and other requests wait for the result.


class TableError(Exception):
    """The export cannot be trusted. The message says where and why, and quotes no cell."""


@dataclass(slots=True)  # A frozen one takes several times longer to make.
class ExportRow:
    """Holds the cells of a row by Remy's column names."""

    number: int  # as a spreadsheet shows it
    cells: dict[str, Cell]


@dataclass(frozen=True)
class ExportTable:
    """Holds the rows that one file or connection has for one export."""

    columns: tuple[str, ...]
    rows: list[ExportRow]
    terminated: bool  # Text that ends without a line break may have been cut inside its last row.
    open_columns: tuple[str, ...] = ()  # those of the last row that such a cut would have shortened or emptied
    unused: tuple[str, ...] = ()  # the headings that name none of Remy's columns
    currencies: Mapping[str, str] = field(default_factory=dict)  # by column, where its heading names one
    _typed_columns: dict[object, Sequence[Any]] = field(default_factory=dict, compare=False)

    def cached_column(self, key: object, read: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        """Return the typed column that is kept under the key. The first call reads it."""
        with PARSING_LOCK:
            if key not in self._typed_columns:
                self._typed_columns[key] = read()
            return self._typed_columns[key]

    def with_ids_replaced(self, new_ids: Mapping[str, str]) -> "ExportTable":
        """Return the table with another client id in place of each of these."""
        if not new_ids or new_ids.keys().isdisjoint(self.places):
            return self
        rows = list(self.rows)
        for written_id in new_ids.keys() & self.places.keys():
            for place in self.places[written_id]:
                rows[place] = replace(rows[place], cells=rows[place].cells | {"client_id": new_ids[written_id]})
        return replace(self, rows=rows)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Return, by client id, the indexes of the client's rows."""
        places = defaultdict(list)
        for place, row in enumerate(self.rows):
            places[text_of(row.cells["client_id"])].append(place)
        return dict(places)

    @cached_property
    def loose_ids(self) -> dict[str, list[str]]:
        """Return the client ids by their loose spelling."""
        loose_ids = defaultdict(list)
        for client_id in self.places:
            loose_ids[loose_id(client_id)].append(client_id)
        return dict(loose_ids)


@dataclass(frozen=True, order=True)
class ExportFile:
    """Describes a file of an export. The newer of two compares higher."""

    day: date
    modified: float
    path: Path
