"""What the model answers when it has read an item, and the schema that holds it to that form."""

from collections.abc import Sequence

from pydantic import BaseModel

from memory.facts.fact import COMMON_CELLS
from memory.reading.hosted.endpoint import object_schema
from policies.rules.schema import Column, Field, Schema

DOER = "doer"
# The model can neither close a task nor vouch for a source of wealth.
NOT_FOR_THE_MODEL = ("state", "evidence_coverage")


class Cell(BaseModel):
    name: str
    value: str


class Reported(BaseModel):
    """One fact as the model gives it. Nothing in it is trusted yet."""

    lines: list[int]  # a model writes the keys in this order, so the evidence comes before what it makes of it
    field: str
    text: str
    client: str = ""
    person: str = ""
    amount: str = ""
    due: str = ""
    happened: str = ""
    cells: list[Cell] = []
    sure: bool = False

    def cell(self, name: str) -> str:
        return next((" ".join(cell.value.split()) for cell in self.cells if cell.name == name), "")


class Flag(BaseModel):
    """Words on an excluded subject that the screen let through."""

    line: int
    words: str = ""


class Reply(BaseModel):
    excluded: list[Flag] = []
    facts: list[Reported]


def offered_fields(schema: Schema) -> dict[str, Field]:
    """Return the fields that a policy describes. A word on a Mirror field among them can only raise a card."""
    offered = {}
    for field in schema.fields.values():
        is_described = field.description or field.examples
        if is_described and not field.registers and field.ownership != "derived":
            offered[field.id] = field
    return offered


def has_a_doer(field: Field) -> bool:
    return any(column.name == "owner" and not column.choices for column in field.columns)


def open_columns(field: Field) -> list[Column]:
    """Return the columns that the model fills as cells."""
    columns = []
    for column in field.columns:
        is_the_doers = column.name == "owner" and not column.choices
        is_elsewhere = bool(column.role) or column.name in COMMON_CELLS or is_the_doers
        if not is_elsewhere and column.name not in NOT_FOR_THE_MODEL:
            columns.append(column)
    return columns


def reply_schema(fields: Sequence[Field]) -> dict[str, object]:
    names = [DOER, *COMMON_CELLS]
    for field in fields:
        names += [column.name for column in open_columns(field)]
    words = {"type": "string"}
    cell = object_schema({"name": {"type": "string", "enum": list(dict.fromkeys(names))}, "value": words})
    fact = {
        "lines": {"type": "array", "items": {"type": "integer"}},
        "field": {"type": "string", "enum": [field.id for field in fields]},
        **dict.fromkeys(("text", "client", "person", "amount", "due", "happened"), words),
        "cells": {"type": "array", "items": cell},
        "sure": {"type": "boolean"},
    }
    flag = object_schema({"line": {"type": "integer"}, "words": words})
    return object_schema(
        {"excluded": {"type": "array", "items": flag}, "facts": {"type": "array", "items": object_schema(fact)}}
    )
