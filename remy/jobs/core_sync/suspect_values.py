"""Compares an export with the values on file, to find losses and changes that look like a fault in the export."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.facts import live_rows
from policies.rulebook import Rulebook
from policies.rules.schema import Column, Field
from remy.sources.core.column_types import columns_of, fields_of
from remy.sources.core.date_cells import is_placeholder, is_plausible
from remy.sources.core.mirror_facts import Mirrored
from remy.sources.run_report import counted, list_briefly

SMALLEST_LARGE_LOSS = 3  # Losing fewer is ordinary, whatever share of a small book they are.
FUNDED_FROM = 10_000  # An account below this may be one that is only now being funded.


@dataclass
class ExportLoss:
    """The rows that have left a field, or the cells that one of its columns has lost."""

    mirror: Field
    column: Column
    by_client: Counter[str] = field(default_factory=Counter)
    kept: int = 0

    @property
    def is_of_rows(self) -> bool:
        """Return whether whole rows have left, as against cells."""
        return self.mirror.type == "table" and self.column.role == "text"

    def is_large(self, percent: int) -> bool:
        """Return whether more than this share has left."""
        lost = self.by_client.total()
        return lost >= SMALLEST_LARGE_LOSS and lost * 100 > (lost + self.kept) * percent

    def describe(self, label: str) -> str:
        """Return the loss as a sentence about the export with this label."""
        return f"{label} no longer has {self._share()}, for {list_briefly(sorted(self.by_client))}."

    def in_counts(self) -> str:
        """Return the loss as a sentence that names no client."""
        return f"It no longer has {self._share()}, for {counted(len(self.by_client), 'client')}."

    def _share(self) -> str:
        lost = self.by_client.total()
        if self.is_of_rows:
            return f"{lost:,} of the {counted(lost + self.kept, 'row')}"
        return f"{lost:,} of the {counted(lost + self.kept, 'value')} of {self.column.name}"


class Implausible(NamedTuple):
    """The new values of one field that cannot be believed."""

    mirror: Field
    reasons: dict[str, str]  # by the client's id in the export

    def in_counts(self) -> str:
        """Return the doubt as a sentence that names no client."""
        clients = counted(len(self.reasons), "client")
        return f"“{self.mirror.label}” has leapt, lost its currency or got a placeholder for a date, for {clients}."


class ExportComparison(NamedTuple):
    """One client's facts in a field, on file and in the export. Where nothing has changed, `before` is not loaded."""

    core_id: str
    before: list[Fact]
    after: list[Fact]


class ExportChanges:
    """What one export would do to some clients' Mirror fields. `clients` are keyed by their id in the export."""

    def __init__(self, export: str, mirrored: Mirrored, clients: Mapping[str, Client], rules: Rulebook) -> None:
        self._mirrored = mirrored
        self._rules = rules
        self._fields = [mirror for mirror in fields_of(export, rules) if mirror.holds != "events"]
        self._on_file = self._load_facts_of_changed_clients(export, clients)

    def _load_facts_of_changed_clients(
        self, export: str, clients: Mapping[str, Client]
    ) -> dict[tuple[str, str], list[Fact]]:
        """Return the current facts, by core id and field, of the clients whose rows differ from the last sync's."""
        changed = []
        core_ids = {}
        for core_id, rows in self._mirrored.rows.items():
            client = clients.get(core_id)
            if client and not client.archived and client.fingerprints.get(export) != rows.fingerprint:
                changed.append(client)
                core_ids[client.id] = core_id
        field_ids = [mirror.id for mirror in self._fields]
        facts = defaultdict(list)
        for row in live_rows(changed).filter(field__in=field_ids, status="current"):
            facts[core_ids[row.client_id], row.field].append(row.fact)
        return facts

    def implausible(self, label: str) -> list[Implausible]:
        """Return each field in which some new values cannot be believed."""
        found = []
        for mirror in self._fields:
            reasons = {}
            for comparison in self._compare(mirror):
                reason = self._why_date_is_suspect(mirror, comparison)
                if not reason:
                    reason = self._why_amount_is_suspect(mirror, comparison, label)
                if reason:
                    reasons[comparison.core_id] = reason
            if reasons:
                found.append(Implausible(mirror, reasons))
        return found

    def losses(self) -> list[ExportLoss]:
        """Return what has left the export without anything in its place."""
        losses = []
        for mirror in self._fields:
            comparisons = self._compare(mirror)
            # The column with a row's text stands for the row itself.
            columns = sorted(columns_of(mirror, self._rules), key=lambda column: column.role != "text")
            lost_rows = _measure_loss(mirror, columns[0], comparisons, lost_rows=Counter())
            losses.append(lost_rows)
            for column in columns[1:]:
                losses.append(_measure_loss(mirror, column, comparisons, lost_rows.by_client))
        return [loss for loss in losses if loss.by_client]

    def hold(self, mirror: Field, core_ids: Iterable[str]) -> None:
        """Take a field out of these clients' new rows, so that the sync leaves it as it is."""
        for core_id in core_ids:
            self._mirrored.rows[core_id].fields.pop(mirror.id, None)
            self._mirrored.incomplete.add(core_id)

    def _compare(self, mirror: Field) -> list[ExportComparison]:
        """Return the facts before and after, for each client for whom the export speaks of this field."""
        comparisons = []
        for core_id, rows in self._mirrored.rows.items():
            if mirror.id in rows.fields:
                before = self._on_file.get((core_id, mirror.id), [])
                comparisons.append(ExportComparison(core_id, before, rows.fields[mirror.id]))
        return comparisons

    def _why_date_is_suspect(self, mirror: Field, comparison: ExportComparison) -> str:
        """Return a reason if a placeholder has taken the place of a real date."""
        core_id, before, after = comparison
        places = self._mirrored.placeholders.get((core_id, mirror.id))
        if not places:
            return ""
        for column in columns_of(mirror, self._rules):
            if column.type == "date" and _count_filled(before, column) > _count_filled(after, column):
                return f"{places[0]}: a placeholder stands where {core_id} had a date"
        return ""

    def _why_amount_is_suspect(self, mirror: Field, comparison: ExportComparison, label: str) -> str:
        """Return a reason if an amount has lost its currency, or if one that should be steady has jumped."""
        policy = self._rules.exports
        old_amounts = {fact.key: fact.amount for fact in comparison.before}
        for fact in comparison.after:
            old = old_amounts.get(fact.key)
            if not old or not fact.amount:
                continue
            where = f"{label}, {mirror.column or 'amount'} of {comparison.core_id}"
            if old.currency and not fact.amount.currency:
                return f"{where}: it has lost its currency"
            smaller, larger = sorted([abs(old.value), abs(fact.amount.value)])
            has_jumped = smaller > 0 and smaller * policy.largest_jump_factor <= larger
            if has_jumped and mirror.id in policy.steady_amounts and abs(old.value) >= FUNDED_FROM:
                direction = "smaller" if abs(old.value) == larger else "larger"
                return f"{where}: it is {larger / smaller:,.0f} times {direction} than before"
        return ""


def _measure_loss(
    mirror: Field, column: Column, comparisons: list[ExportComparison], lost_rows: Counter[str]
) -> ExportLoss:
    """Count the cells that a column has lost and kept. Those that left with one of the `lost_rows` do not count."""
    loss = ExportLoss(mirror, column)
    for core_id, before, after in comparisons:
        kept = _count_filled(after, column)
        lost = _count_filled(before, column) - kept - lost_rows[core_id]
        loss.kept += kept
        if lost > 0:
            loss.by_client[core_id] = lost
    return loss


def _count_filled(facts: list[Fact], column: Column) -> int:
    """Return how many of the facts have a value in the column. A placeholder for a date is none."""
    count = 0
    for fact in facts:
        cell = fact.cell(column)
        if cell and (column.type != "date" or _is_a_real_date(cell, column)):
            count += 1
    return count


def _is_a_real_date(cell: str, column: Column) -> bool:
    """Return whether the cell has a date that can be believed and is no placeholder."""
    try:
        day = date.fromisoformat(cell)
    except ValueError:  # A purge has struck it.
        return False
    return is_plausible(day, column) and not is_placeholder(day, column)
