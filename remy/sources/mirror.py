"""Turns the rows of an export into facts for the Mirror fields. Nothing is inferred."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, cast

from memory.facts.fact import TEXT_LIMIT, Fact
from memory.facts.text import digest, fold, shorten
from memory.facts.values import Amount, When
from memory.service import Rows
from policies.exports import ExportsPolicy
from policies.rulebook import Rulebook
from policies.schema import Column, Field
from remy.sources.cells import Refusal, read_amounts, read_dates, read_percents, read_texts, text_of
from remy.sources.feeds import Feed
from remy.sources.joining import Entry, Typed, join, share_out
from remy.sources.tables import Table


def mirror_rows(
    export: str, feeds: Sequence[Feed], clients: Collection[str], rules: Rulebook
) -> tuple[dict[str, Rows], list[str]]:
    """Each client's values, and what was refused. A field that cannot be had in full keeps its last value."""

    def typed(feed: Feed, column: Column) -> Sequence[Typed]:
        key = column, rules.exports.date_order, rules.exports.decimal_mark
        return feed.table.typed(key, lambda: _read_column(column, feed.table, rules.exports))

    problems = [problem for feed in feeds for problem in feed.pass_over_misspelt(clients)]
    system = rules.exports.system_of(export).system
    fields = [(field, _columns_of(field)) for field in rules.schema.fields.values() if field.export == export]
    found = {}
    for client in clients:
        values, days = {}, set()
        for field, columns in fields:
            shares = share_out(columns, field.key, feeds, client)
            if not shares or not all(feed.has(client, share) for feed, share in shares.items()):
                continue
            days |= {feed.day_of(client) for feed in shares}
            entries, refusals = [], []
            for feed, share in shares.items():
                rows = {at: {column: typed(feed, column)[at] for column in share} for at in feed.places.get(client, ())}
                refusals += [
                    f"{feed.where(at)}, {column.name}: {value.cause.removesuffix('.')}."
                    for at, row in rows.items()
                    for column, value in row.items()
                    if isinstance(value, Refusal)
                ]
                entries.append([Entry(row, (feed.source_of(client),), feed.is_filler(at)) for at, row in rows.items()])
                if field.type != "table" and len({tuple(row.values()) for row in rows.values()}) > 1:
                    refusals.append(f"{feed.name}: the rows of {client} differ in {field.column}.")
            problems += refusals
            if not refusals:
                values[field.id] = _facts(field, join(entries, columns, field.key), system)
        if days:
            found[client] = Rows(min(days), values)
    return found, problems


def _columns_of(field: Field) -> tuple[Column, ...]:
    if field.type == "table":
        return field.columns
    return (Column(name=field.column, type=field.type, choices=field.choices, role="text"),)


def _read_column(column: Column, table: Table, policy: ExportsPolicy) -> Sequence[Typed]:
    cells = [row.cells[column.name] for row in table.rows]
    order, mark = (cast(Any, "" if way == "not set" else way) for way in (policy.date_order, policy.decimal_mark))
    match column.type:
        case "date":
            return read_dates(cells, order=order)
        case "amount":
            currencies = [text_of(row.cells.get("currency", "")) for row in table.rows]
            return read_amounts(cells, currencies=currencies, decimal=mark)
        case "percent":
            percents = read_percents(cells, decimal=mark)
            return [f"{text_of(value)}%" if isinstance(value, Decimal) else value for value in percents]
        case _:
            return read_texts(cells, choices=column.choices)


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
