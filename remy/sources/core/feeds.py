"""What one file or connection has for one export."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

from memory.facts.fact import Source
from policies.rules.schema import Column
from remy.sources.core.cells import text_of
from remy.sources.core.grid import loose_id
from remy.sources.core.tables import Row, Table

NOTHING = Table((), [], terminated=True)


class Filler(Row):
    """It completes another source's row of the same key, and is no row by itself."""


@dataclass(eq=False)
class Feed:
    name: str
    day: date
    claims: Collection[str]  # the columns that are its to bring, even while it cannot
    table: Table = NOTHING
    is_file: bool = False
    key: str = ""  # names its last good copy
    passed_over: set[str] = field(default_factory=set)
    silent_on: Mapping[str, Collection[str]] = field(default_factory=dict)
    as_of: Mapping[str, date] = field(default_factory=dict)

    @property
    def is_read(self) -> bool:
        return self.table is not NOTHING

    @property
    def places(self) -> dict[str, list[int]]:
        return self.table.places

    def answers_for(self, client: str, column: Column) -> bool:
        return column.name in self.claims and column.name not in self.silent_on.get(client, ())

    def has(self, client: str, columns: Collection[Column]) -> bool:
        return client not in self.passed_over and all(column.name in self.table.columns for column in columns)

    def is_filler(self, place: int) -> bool:
        return isinstance(self.table.rows[place], Filler)

    def day_of(self, client: str) -> date:
        return self.as_of.get(client, self.day)

    def source_of(self, client: str) -> Source:
        return Source(kind="core", ref=self.name, date=self.day_of(client))

    def where(self, place: int) -> str:
        row = self.table.rows[place]
        return f"{self.name}, " + (f"row {row.number}" if self.is_file else f"client {text_of(row.cells['client_id'])}")

    def pass_over_misspelt(self, clients: Collection[str], is_listed: Callable[[str], bool]) -> list[str]:
        """Pass over the clients who have a row under another spelling of their id that is nobody else's."""
        problems = []
        for client in clients:
            for written in self.table.loose_ids.get(loose_id(client), ()):
                if written != client and not is_listed(written):
                    self.passed_over.add(client)
                    where = self.where(self.places[written][0])
                    advice = f"write it as in the client master, {client}. The row has “{written}”."
                    problems.append(f"{where}, client_id: {advice}")
        return problems
