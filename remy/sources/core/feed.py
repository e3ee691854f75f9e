"""Defines a feed: what one file or connection supplies for one export."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

from memory.facts.fact import Source
from policies.rules.schema import Column
from remy.sources.core.export_table import ExportRow, ExportTable
from remy.sources.core.text_cells import text_of

NOTHING = ExportTable((), [], terminated=True)  # the table of a feed that could not be read


class Filler(ExportRow):
    """Completes another feed's row of the same key, and is no row by itself."""


@dataclass(eq=False)
class Feed:
    """Holds what one file or connection has for one export."""

    name: str
    day: date
    claims: Collection[str]  # the columns that it is responsible for, even while it cannot be read
    table: ExportTable = NOTHING
    is_file: bool = False
    key: str = ""  # names its last good copy
    stamp: str = ""  # of a file that is without fault as a whole, and is the export's only feed
    passed_over: set[str] = field(default_factory=set)  # the clients whose rows are not used in this run
    silent_on: Mapping[str, Collection[str]] = field(default_factory=dict)  # by client, columns it leaves to others
    as_of: Mapping[str, date] = field(default_factory=dict)  # by client, where their figures have a day of their own

    @property
    def is_read(self) -> bool:
        return self.table is not NOTHING

    @property
    def places(self) -> dict[str, list[int]]:
        """Return, by client id, the indexes of the client's rows."""
        return self.table.places

    def answers_for(self, client_id: str, column: Column) -> bool:
        """Return whether the feed is responsible for this column of this client."""
        return column.name in self.claims and column.name not in self.silent_on.get(client_id, ())

    def can_supply(self, client_id: str, columns: Collection[Column]) -> bool:
        """Return whether the feed has these columns in this run, and has not passed the client over."""
        if client_id in self.passed_over:
            return False
        return all(column.name in self.table.columns for column in columns)

    def is_filler(self, place: int) -> bool:
        return isinstance(self.table.rows[place], Filler)

    def day_of(self, client_id: str) -> date:
        """Return the day on which the client's figures were true."""
        return self.as_of.get(client_id, self.day)

    def source_of(self, client_id: str) -> Source:
        """Return the source that the client's facts cite."""
        return Source(kind="core", ref=self.name, date=self.day_of(client_id))

    def locate(self, place: int) -> str:
        """Return words by which a person finds the row: its number in a file, or its client at a connection."""
        row = self.table.rows[place]
        if self.is_file:
            return f"{self.name}, row {row.number}"
        return f"{self.name}, client {text_of(row.cells['client_id'])}"
