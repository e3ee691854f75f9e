"""Turns the rows of an export into facts for the Mirror fields. Nothing is inferred.

Several feeds may each bring some columns of one export. Their rows are joined by the field's key.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from memory.facts.fact import TEXT_LIMIT, Fact, Source
from memory.service import Rows
from memory.text.digests_and_ids import digest
from memory.text.folding import fold
from memory.text.shortening import shorten
from memory.text.values import Amount, When
from policies.rulebook import Rulebook
from policies.rules.schema import Column, Field
from remy.sources.core.column_types import TypedValue, columns_of, fields_of, value_at
from remy.sources.core.date_cells import Placeholder
from remy.sources.core.feed import Feed
from remy.sources.core.text_cells import RefusedCell

KEY_LENGTH = 16  # characters of the digest by which a row's fact is known


@dataclass
class Mirrored:
    """Holds the facts that one export gives for the clients, and the cells that gave none."""

    rows: dict[str, Rows] = field(default_factory=dict)  # by client
    refusals: list[str] = field(default_factory=list)
    incomplete: set[str] = field(default_factory=set)  # the clients of whom a field was refused or held back
    # By client and field, the places of the dates that were read as empty cells.
    placeholders: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))


class TypedRow(NamedTuple):
    """Holds one row's values for one field, and the feeds that they came from."""

    values: dict[Column, TypedValue]
    sources: tuple[Source, ...]
    is_filler: bool = False


def mirror_rows(export: str, feeds: Sequence[Feed], clients: Collection[str], rules: Rulebook) -> Mirrored:
    """Return each client's values. A field that cannot be had in full is left out, and so keeps its last value."""
    mirrored = Mirrored()
    system = rules.exports.system_of(export).system
    fields = [(mirror_field, columns_of(mirror_field, rules)) for mirror_field in fields_of(export, rules)]
    for client_id in clients:
        facts_by_field = {}
        days: set[date] = set()
        for mirror_field, columns in fields:
            columns_by_feed = _assign_columns(columns, mirror_field.key, feeds, client_id)
            if not _can_supply_all(columns_by_feed, client_id):
                continue
            refusals_before = len(mirrored.refusals)
            rows_of_feeds = []
            for feed, feed_columns in columns_by_feed.items():
                days.add(feed.day_of(client_id))
                rows_of_feeds.append(_read_rows(feed, feed_columns, client_id, mirror_field, rules, mirrored))
            if len(mirrored.refusals) == refusals_before:
                rows = _join(rows_of_feeds, columns, mirror_field.key)
                facts_by_field[mirror_field.id] = _make_facts(mirror_field, rows, system)
            else:
                mirrored.incomplete.add(client_id)
        if days:
            mirrored.rows[client_id] = Rows(min(days), facts_by_field)
    return mirrored


def _assign_columns(
    columns: Sequence[Column], key: Collection[str], feeds: Sequence[Feed], client_id: str
) -> dict[Feed, list[Column]]:
    """Return the columns of a field that each feed is to supply for the client.

    Each column goes to the first feed that answers for it. A feed that gets any column also supplies the key
    columns, by which its rows are joined with those of the others.
    """
    assigned = {}
    taken: set[Column] = set()
    for feed in feeds:
        offered = [column for column in columns if feed.answers_for(client_id, column)]
        if taken.issuperset(offered):
            continue
        assigned[feed] = [column for column in offered if column not in taken or column.name in key]
        taken.update(offered)
    return assigned


def _can_supply_all(columns_by_feed: dict[Feed, list[Column]], client_id: str) -> bool:
    """Return whether there is a feed for the field, and every feed can supply its columns."""
    if not columns_by_feed:
        return False
    return all(feed.can_supply(client_id, columns) for feed, columns in columns_by_feed.items())


def _read_rows(
    feed: Feed, columns: list[Column], client_id: str, mirror_field: Field, rules: Rulebook, mirrored: Mirrored
) -> list[TypedRow]:
    """Return a client's rows in one feed, and note in `mirrored` each cell that gives no value."""
    rows = []
    for place in feed.places.get(client_id, ()):
        values: dict[Column, TypedValue] = {}
        for column in columns:
            value = value_at(feed.table, place, column, rules.exports)
            if isinstance(value, RefusedCell):
                mirrored.refusals.append(f"{feed.locate(place)}, {column.name}: {value.cause.removesuffix('.')}.")
            elif isinstance(value, Placeholder):
                mirrored.placeholders[client_id, mirror_field.id].append(f"{feed.locate(place)}, {column.name}")
                value = None
            values[column] = value
        rows.append(TypedRow(values, (feed.source_of(client_id),), feed.is_filler(place)))

    if mirror_field.type != "table":
        distinct_values = {tuple(row.values.values()) for row in rows}
        if len(distinct_values) > 1:
            mirrored.refusals.append(f"{feed.name}: the rows of {client_id} differ in {mirror_field.column}.")
    return rows


def _join(rows_of_feeds: list[list[TypedRow]], columns: Sequence[Column], key: Collection[str]) -> list[TypedRow]:
    """Merge the rows that have the same key.

    If a feed has a key twice, pairing the rows would be a guess, so all rows with that key stay apart.
    """
    key_columns = [column for column in columns if column.name in key]
    keyed_rows = []
    ambiguous_keys = set()
    for rows in rows_of_feeds:
        keys_of_feed = set()
        for row in _distinct(rows):
            row_key = _key_of(row, key_columns)
            if row_key in keys_of_feed:
                ambiguous_keys.add(row_key)
            keys_of_feed.add(row_key)
            keyed_rows.append((row_key, row))

    groups: dict[object, list[TypedRow]] = defaultdict(list)
    for number, (row_key, row) in enumerate(keyed_rows):
        if row_key in ambiguous_keys:
            groups[number].append(row)
        else:
            groups[row_key].append(row)

    joined = []
    for group in groups.values():
        if not all(row.is_filler for row in group):
            joined.append(_merge(group, columns))
    return joined


def _distinct(rows: list[TypedRow]) -> list[TypedRow]:
    """Return the rows without those that are empty or repeat another."""
    row_by_values = {}
    for row in rows:
        values = tuple(row.values.values())
        if any(values):
            row_by_values[values] = row
    return list(row_by_values.values())


def _key_of(row: TypedRow, key_columns: Sequence[Column]) -> tuple[str, ...]:
    """Return the row's values in the key columns, as they are compared."""
    return tuple(fold(str(row.values.get(column) or "")) for column in key_columns)


def _merge(group: list[TypedRow], columns: Sequence[Column]) -> TypedRow:
    """Return one row with all the group's sources. Each value comes from the first row that has its column."""
    values = {}
    for column in columns:
        for row in group:
            if column in row.values:
                values[column] = row.values[column]
                break
    sources: list[Source] = []
    for row in group:
        sources += row.sources
    return TypedRow(values, tuple(sources))


def _make_facts(mirror_field: Field, rows: list[TypedRow], system: str) -> list[Fact]:
    """Return a fact for each row, with a key by which the next sync finds it again."""
    facts = []
    occurrences = Counter[str]()  # A client can have two passports.
    for row in rows:
        fact_key = ""
        if mirror_field.key:
            key_columns = [column for column in row.values if column.name in mirror_field.key]
            row_key = digest(*_key_of(row, key_columns))
            occurrences[row_key] += 1
            fact_key = digest(row_key, occurrences[row_key])[:KEY_LENGTH]
        facts.append(_make_fact(mirror_field, row, fact_key, system))
    return facts


def _make_fact(mirror_field: Field, row: TypedRow, key: str, system: str) -> Fact:
    """Return a row as a fact. Columns with a role give its text, amount and dates, and the rest become its cells."""
    value_by_role: dict[str, TypedValue] = {}
    cells = {}
    for column, value in row.values.items():
        if value and column.role:
            value_by_role[column.role] = value
        elif value:
            cells[column.name] = str(value)

    amount = value_by_role.get("amount", value_by_role.get("text"))
    if not isinstance(amount, Amount):
        amount = None
    due_day = value_by_role.get("due")
    due = When.of(due_day) if isinstance(due_day, date) else None
    learned = row.sources[0].date
    day = value_by_role.get("date")
    if not isinstance(day, date):
        day = learned
    return Fact(
        page=mirror_field.page,
        topic=mirror_field.topic,
        field=mirror_field.id,
        key=key,
        text=shorten(str(value_by_role.get("text", "(not named)")), TEXT_LIMIT),
        amount=amount,
        due=due,
        cells=cells,
        said_by=system,
        date=day,
        learned=learned,
        basis="firm-confirmed",
        origin="core-sync",
        sources=row.sources,
    )
