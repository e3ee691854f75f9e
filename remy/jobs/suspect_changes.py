"""Weighs what an export would take away or change, against the values on file. What is in doubt keeps its value."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.facts import live_rows
from policies.rulebook import Rulebook
from policies.rules.schema import Column, Field
from remy.sources.core.columns import columns_of, fields_of, is_placeholder, is_plausible
from remy.sources.core.exports import IF_INTENDED
from remy.sources.core.mirror import Mirrored
from remy.sources.status import counted, list_briefly

FEW = 3  # Losing fewer is ordinary, whatever share of a small book they are.
FUNDED_FROM = 10_000  # An account below this may be one that is only now being funded.


@dataclass
class Loss:
    """The rows that have left a field, or the cells that one of its columns has lost."""

    mirror: Field
    column: Column
    by_client: Counter[str] = field(default_factory=Counter)
    kept: int = 0

    @property
    def is_of_rows(self) -> bool:
        return self.mirror.type == "table" and self.column.role == "text"

    def is_large(self, percent: int) -> bool:
        lost = self.by_client.total()
        return lost >= FEW and lost * 100 > (lost + self.kept) * percent

    def describe(self, label: str) -> str:
        lost = self.by_client.total()
        if self.is_of_rows:
            what = f"{lost:,} of the {counted(lost + self.kept, 'row')}"
        else:
            what = f"{lost:,} of the {counted(lost + self.kept, 'value')} of {self.column.name}"
        return f"{label} no longer has {what}, for {list_briefly(sorted(self.by_client))}."


class Changes:
    """What one export would do to some clients' Mirror fields. `clients` are keyed by their id in the export."""

    def __init__(self, export: str, mirrored: Mirrored, clients: Mapping[str, Client], rules: Rulebook) -> None:
        self._mirrored = mirrored
        self._rules = rules
        self._fields = [mirror for mirror in fields_of(export, rules) if mirror.holds != "events"]
        changed = {}
        for key, rows in mirrored.rows.items():
            client = clients.get(key)
            if client and not client.archived and client.fingerprints.get(export) != rows.fingerprint:
                changed[client.id] = key
        self._on_file: dict[tuple[str, str], list[Fact]] = defaultdict(list)
        stored = live_rows([clients[key] for key in changed.values()])
        for row in stored.filter(field__in=[mirror.id for mirror in self._fields], status="current"):
            self._on_file[changed[row.client_id], row.field].append(row.fact)

    def hold_implausible(self, label: str) -> list[str]:
        """Keep the last values where a new one cannot be believed, and say why."""
        problems = []
        for mirror in self._fields:
            for client, before, after in list(self._compare(mirror)):
                if doubt := self._doubt(label, client, mirror, before, after):
                    problems.append(f"{doubt}, so the last value stays. {IF_INTENDED}")
                    self._hold(client, mirror)
        return problems

    def losses(self) -> list[Loss]:
        """Return what has left the export without anything in its place."""
        losses = []
        for mirror in self._fields:
            compared = list(self._compare(mirror))
            columns = sorted(columns_of(mirror, self._rules), key=lambda column: column.role != "text")
            rows = Loss(mirror, columns[0])
            for loss in (rows, *(Loss(mirror, column) for column in columns[1:])):
                for client, before, after in compared:
                    kept = _count_filled(after, loss.column)
                    lost = _count_filled(before, loss.column) - kept
                    lost -= rows.by_client[client]  # A row's cells leave with it.
                    loss.kept += kept
                    if lost > 0:
                        loss.by_client[client] = lost
                if loss.by_client:
                    losses.append(loss)
        return losses

    def hold(self, loss: Loss) -> None:
        """Keep the last values of the clients who would lose some."""
        for client in loss.by_client:
            self._hold(client, loss.mirror)

    def _hold(self, client: str, mirror: Field) -> None:
        self._mirrored.rows[client].fields.pop(mirror.id, None)

    def _compare(self, mirror: Field) -> Iterator[tuple[str, list[Fact], list[Fact]]]:
        """Yield each client with their facts before and after. Where nothing has changed, none is loaded for before."""
        for client, rows in self._mirrored.rows.items():
            if mirror.id in rows.fields:
                yield client, self._on_file.get((client, mirror.id), []), rows.fields[mirror.id]

    def _doubt(self, label: str, client: str, mirror: Field, before: list[Fact], after: list[Fact]) -> str:
        if places := self._mirrored.placeholders.get((client, mirror.id)):
            dates = [column for column in columns_of(mirror, self._rules) if column.type == "date"]
            if any(_count_filled(before, column) > _count_filled(after, column) for column in dates):
                return f"{places[0]}: a placeholder stands where {client} had a date"

        policy = self._rules.exports
        earlier = {fact.key: fact.amount for fact in before}
        for fact in after:
            old = earlier.get(fact.key)
            if not old or not fact.amount:
                continue
            where = f"{label}, {mirror.column or 'amount'} of {client}"
            if old.currency and not fact.amount.currency:
                return f"{where}: it has lost its currency"
            smaller, larger = sorted([abs(old.value), abs(fact.amount.value)])
            has_jumped = smaller > 0 and smaller * policy.largest_jump_factor <= larger
            if has_jumped and mirror.id in policy.steady_amounts and abs(old.value) >= FUNDED_FROM:
                direction = "smaller" if abs(old.value) == larger else "larger"
                return f"{where}: it is {larger / smaller:,.0f} times {direction} than before"
        return ""


def _count_filled(facts: list[Fact], column: Column) -> int:
    cells = [cell for fact in facts if (cell := fact.cell(column))]
    if column.type == "date":
        return sum(_is_a_real_date(cell, column) for cell in cells)
    return len(cells)


def _is_a_real_date(cell: str, column: Column) -> bool:
    try:
        day = date.fromisoformat(cell)
    except ValueError:  # A purge has struck it.
        return False
    return is_plausible(day, column) and not is_placeholder(day, column)
