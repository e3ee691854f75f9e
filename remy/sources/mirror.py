"""Turns the rows of an export into facts for the Mirror fields. Nothing is inferred."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, cast

from memory.facts.fact import TEXT_LIMIT, Fact, Source
from memory.facts.text import digest, fold, shorten
from memory.facts.values import Amount, When
from memory.service import Rows
from policies.exports import ExportsPolicy
from policies.rulebook import Rulebook
from policies.schema import Column, Field
from remy.sources.cells import Refusal, read_amounts, read_dates, read_percents, read_texts, text_of
from remy.sources.exports import ExportFile
from remy.sources.tables import Table

__all__ = ["mirror_rows", "text_of"]

Typed = str | date | Amount | Refusal | None


def mirror_rows(
    export: str, file: ExportFile, table: Table, clients: Collection[str], rules: Rulebook
) -> tuple[dict[str, Rows], list[str]]:
    """Each client's values, and the cells that were refused. A field with a refused cell keeps its last value."""
    places = defaultdict(list)
    for place, row in enumerate(table.rows):
        places[text_of(row.cells["client_id"])].append(place)
    source = Source(kind="core", ref=file.path.name, date=file.day)
    system = rules.exports.system_of(export).system
    found = {client: Rows(file.day, {}) for client in clients}
    # Without its rows, a client's values would go to history.
    misspelt = _misspelt(places, clients)
    problems = [
        f"{file.path.name}, row {table.rows[place].number}, client_id: write it as in the client master, {client}."
        for client, place in misspelt.items()
    ]
    clients = [client for client in clients if client not in misspelt]
    for field in rules.schema.fields.values():
        columns = [column for column in _columns_of(field) if field.export == export and column.name in table.columns]
        values = {column: _read_column(column, table, rules.exports) for column in columns}
        for client in clients if columns else ():
            rows = {place: {column: values[column][place] for column in columns} for place in places[client]}
            refusals = [
                f"{file.path.name}, row {table.rows[place].number}, {column.name}: {value.cause.removesuffix('.')}."
                for place, row in rows.items()
                for column, value in row.items()
                if isinstance(value, Refusal)
            ]
            problems += refusals
            if not refusals:
                found[client].fields[field.id] = _facts(field, list(rows.values()), source, system)
    return found, problems


def _misspelt(places: dict[str, list[int]], clients: Collection[str]) -> dict[str, int]:
    """The clients whose id is there only in another case, or without the zeros that a spreadsheet takes off."""
    near = {written.lower().lstrip("0"): rows[0] for written, rows in places.items() if written not in clients}
    absent = {client: client.lower().lstrip("0") for client in clients if client not in places}
    return {client: near[key] for client, key in absent.items() if key in near}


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


def _facts(field: Field, rows: list[dict[Column, Typed]], source: Source, system: str) -> list[Fact]:
    facts, keys = [], Counter[str]()
    for row in {tuple(row.values()): row for row in rows if any(row.values())}.values():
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
                date=day if isinstance(day, date) else source.date,
                learned=source.date,
                basis="firm-confirmed",
                origin="core-sync",
                sources=(source,),
            )
        )
    return facts
