"""Turns the rows of an export into facts for the Mirror fields. Nothing is inferred."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date

from memory.facts.fact import TEXT_LIMIT, Fact
from memory.service import Rows
from memory.text.strings import digest, fold, shorten
from memory.text.values import Amount, When
from policies.rulebook import Rulebook
from policies.rules.schema import Column, Field
from remy.sources.core.cells import Refusal
from remy.sources.core.columns import Placeholder, Typed, columns_of, fields_of, values_in
from remy.sources.core.feeds import Feed
from remy.sources.core.joining import Entry, join, share_out


@dataclass
class Mirrored:
    """What one export says of some clients, and what it was not taken to say."""

    rows: dict[str, Rows] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    # By client and field, the places of the dates that were read as empty cells.
    placeholders: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))


def mirror_rows(export: str, feeds: Sequence[Feed], clients: Collection[str], rules: Rulebook) -> Mirrored:
    """Return each client's values. A field that cannot be had in full is left out, and so keeps its last value."""
    mirrored = Mirrored()
    system = rules.exports.system_of(export).system
    fields = [(mirror, columns_of(mirror, rules)) for mirror in fields_of(export, rules)]
    for client in clients:
        values = {}
        days: set[date] = set()
        for mirror, columns in fields:
            shares = share_out(columns, mirror.key, feeds, client)
            if not shares or not all(feed.has(client, share) for feed, share in shares.items()):
                continue
            days |= {feed.day_of(client) for feed in shares}
            refused_before = len(mirrored.refusals)
            entries = [_entries(feed, share, client, mirror, rules, mirrored) for feed, share in shares.items()]
            if len(mirrored.refusals) == refused_before:
                values[mirror.id] = _facts(mirror, join(entries, columns, mirror.key), system)
        if days:
            mirrored.rows[client] = Rows(min(days), values)
    return mirrored


def _entries(
    feed: Feed, columns: list[Column], client: str, mirror: Field, rules: Rulebook, mirrored: Mirrored
) -> list[Entry]:
    """Return a client's rows in one feed, and note each cell that gives no value."""
    entries = []
    for place in feed.places.get(client, ()):
        row: dict[Column, Typed] = {}
        for column in columns:
            value = values_in(feed.table, column, rules.exports)[place]
            if isinstance(value, Refusal):
                mirrored.refusals.append(f"{feed.where(place)}, {column.name}: {value.cause.removesuffix('.')}.")
            elif isinstance(value, Placeholder):
                mirrored.placeholders[client, mirror.id].append(f"{feed.where(place)}, {column.name}")
                value = None
            row[column] = value
        entries.append(Entry(row, (feed.source_of(client),), feed.is_filler(place)))
    if mirror.type != "table" and len({tuple(entry.values.values()) for entry in entries}) > 1:
        mirrored.refusals.append(f"{feed.name}: the rows of {client} differ in {mirror.column}.")
    return entries


def _facts(field: Field, entries: list[Entry], system: str) -> list[Fact]:
    facts, keys = [], Counter[str]()
    for row, sources, _ in entries:
        roles = {column.role: value for column, value in row.items() if value}
        key = digest(*(fold(str(value or "")) for column, value in row.items() if column.name in field.key))
        keys[key] += 1  # a client can have two passports
        amount, due, day = roles.get("amount", roles.get("text")), roles.get("due"), roles.get("date")
        facts.append(
            Fact(
                page=field.page,
                topic=field.topic,
                field=field.id,
                key=digest(key, keys[key])[:16] if field.key else "",
                text=shorten(str(roles.get("text", "(not named)")), TEXT_LIMIT),
                amount=amount if isinstance(amount, Amount) else None,
                due=When.of(due) if isinstance(due, date) else None,
                cells={column.name: str(value) for column, value in row.items() if value and not column.role},
                said_by=system,
                date=day if isinstance(day, date) else sources[0].date,
                learned=sources[0].date,
                basis="firm-confirmed",
                origin="core-sync",
                sources=sources,
            )
        )
    return facts
