"""Defines what the model answers when it has read an item, and the schema that holds it to that form."""

from collections.abc import Sequence

from pydantic import BaseModel

from memory.facts.fact import COMMON_CELLS
from memory.reading.extract.values.words_for_enums import CUES
from memory.reading.language_model.endpoint import object_schema
from policies.rules.schema import Column, Field, Schema

DOER = "doer"
# The model can neither close a task nor vouch for a source of wealth.
NOT_FOR_THE_MODEL = ("state", "evidence_coverage")


class Cell(BaseModel):
    """One cell of a reported fact."""

    name: str
    value: str


class ReportedFact(BaseModel):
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
        """Return the first value given for that cell, on one line, or nothing."""
        for cell in self.cells:
            if cell.name == name:
                return " ".join(cell.value.split())
        return ""


class Flag(BaseModel):
    """Words on an excluded subject that the screen let through."""

    line: int
    words: str = ""


class ReadingReply(BaseModel):
    """The model's answer for one window of an item."""

    excluded: list[Flag] = []
    facts: list[ReportedFact]


def offered_fields(schema: Schema) -> dict[str, Field]:
    """Return the fields that a policy describes. A word on a Mirror field among them can only raise a card."""
    offered = {}
    for field in schema.fields.values():
        is_described = field.description or field.examples
        if is_described and not field.registers and field.ownership != "derived":
            offered[field.id] = field
    return offered


def choices_of(column: Column) -> tuple[str, ...]:
    """Return the values that the model may put in a column. There are none if it may write anything."""
    return column.choices or tuple(CUES.get(column.name, ()))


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
    """Return the JSON schema of `ReadingReply`, with the ids of these fields and their cells as enums."""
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
