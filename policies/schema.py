"""The pages and fields of a client's memory, from `memory-schema.md`."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import StringConstraints, model_validator

from policies.document import PolicyError, Rules, Section
from policies.types import AnyCase, Names

Ownership = Literal["mirror", "mined", "agent-proposed", "derived"]
ValueType = Literal["text", "date", "enum", "amount", "percent", "identifier", "link"]
Id = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9-]*$")]
COLUMN = re.compile(r"([a-z][a-z0-9_]*) \(([a-z -]+)\)")
LOG_PAGE = "changes"
UNTARGETABLE = ("index", LOG_PAGE)


class Column(Rules):
    """`role` says which attribute of a fact holds the column. A column without one is among the fact's cells."""

    name: str
    type: ValueType
    choices: tuple[str, ...] = ()
    role: Literal["text", "amount", "due", "date", "source", ""] = ""

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


class Field(Rules):
    id: Id
    page: str
    topic: str
    label: str
    description: str = ""
    type: Annotated[ValueType | Literal["table"], AnyCase] = "text"
    ownership: Annotated[Ownership, AnyCase]
    holds: Annotated[Literal["one", "set", "events"], AnyCase] = "set"
    columns: tuple[Column, ...] = ()
    choices: tuple[str, ...] = ()
    if_empty: Annotated[Literal["no data on file", "not applicable"], AnyCase] = "no data on file"
    # Mirror fields
    export: str = ""
    column: str = ""
    key: Names = ()
    # Mined and agent-proposed fields
    enriches: str = ""
    said_by: Annotated[Literal["client", "anyone"], AnyCase] = "client"
    personal: bool = False
    expires: bool = False
    compare_as: Annotated[Literal["country", ""], AnyCase] = ""
    needs: Annotated[Literal["name", ""], AnyCase] = ""
    registers: Names = ()
    # Derived fields
    shows: Names = ()
    built_as: Annotated[Literal["list", "latest", "open items", "snapshot"], AnyCase] = "list"

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if (self.ownership == "mirror") != bool(self.export):
            raise ValueError("a Mirror field names its Export, and no other field does")
        if (self.ownership == "derived") != bool(self.shows):
            raise ValueError("a derived field lists what it Shows, and no other field does")
        if (self.type == "table") != bool(self.columns):
            raise ValueError("a table lists its Columns, and no other type does")
        if self.columns and not self.column_for("text"):
            raise ValueError("a table needs a text or identifier column")
        if self.export and not (self.key if self.columns else self.column):
            raise ValueError("a Mirror table names its Key; any other Mirror field names its Column")
        if not set(self.key) <= {column.name for column in self.columns}:
            raise ValueError("the Key must be among the Columns")
        if self.page in UNTARGETABLE and self.ownership != "derived":
            raise ValueError(f"nothing can be recorded on “{self.page}”")
        return self

    def column_for(self, role: str) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)

    @property
    def takes_amount(self) -> bool:
        return self.type == "amount" or self.column_for("amount") is not None

    @property
    def empty_text(self) -> str:
        return {"mirror": "", "agent-proposed": "proposed: nothing yet"}.get(self.ownership, self.if_empty)


class Page(Rules):
    id: Id
    title: str
    group: str
    description: str = ""
    fields: tuple[Field, ...]

    @property
    def ownership(self) -> str:
        flags = {field.ownership for field in self.fields} or {"derived"}
        return flags.pop() if len(flags) == 1 else "mixed"


class Schema(Rules):
    pages: dict[str, Page]
    enums: dict[str, tuple[str, ...]]
    closed_states: Names
    archived_stages: Names
    spokespeople: Names

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.id: field for page in self.pages.values() for field in page.fields}

    @cached_property
    def open_item_fields(self) -> set[str]:
        return {name for field in self.fields.values() if field.built_as == "open items" for name in field.shows}

    def register_of(self, kind: str) -> list[Field]:
        """The fields that list each source of this kind, such as the interaction log for mail."""
        return [field for field in self.fields.values() if kind in field.registers]

    def pages_showing(self, field_ids: set[str]) -> set[str]:
        return {field.page for field in self.fields.values() if field_ids.intersection(field.shows)}


class _Enum(Rules):
    enum: Id
    values: Names


# Remy finds clients and their mail by these.
ESSENTIAL_FIELDS = ("name", "email", "household", "lifecycle-stage")


def read_schema(document: Section) -> Schema:
    enums = {entry.enum: entry.values for entry in (row.read(_Enum) for row in document["Enums"].rows())}
    pages, lines = {}, {}
    for section in document["Pages"].children:
        fields = tuple(_read_field(child, section.title, enums) for child in section.children)
        for child in (section, *section.children):
            if (child.level, child.title) in lines:
                raise PolicyError(child.number, f"“{child.title}” is declared twice")
            lines[child.level, child.title] = child.number
        pages[section.title] = section.settings().read(Page, id=section.title, description=section.text, fields=fields)
    schema = document["Settings"].settings().read(Schema, pages=pages, enums=enums)
    missing = [name for name in UNTARGETABLE if name not in pages]
    if missing := missing + [name for name in ESSENTIAL_FIELDS if name not in schema.fields]:
        raise PolicyError(document["Pages"].number, f"“{missing[0]}” is missing")
    for field in schema.fields.values():
        line = lines.get((4, field.id), 1)
        for name in filter(None, (*field.shows, field.enriches)):
            if name not in schema.fields:
                raise PolicyError(line, f"there is no field “{name}”")
        if field.topic not in pages or (field.topic in UNTARGETABLE and field.topic != field.page):
            raise PolicyError(line, f"“{field.topic}” cannot be a topic")
    return schema


def _read_field(section: Section, page: str, enums: dict[str, tuple[str, ...]]) -> Field:
    row = section.settings()
    columns = _read_columns(row.values.pop("columns", ""), row.lines.get("columns", row.number), enums)
    choices = enums.get(row.values.get("type", ""), ())
    if choices:
        row.values["type"] = "enum"
    row.values.setdefault("topic", page)
    return row.read(Field, id=section.title, page=page, description=section.text, columns=columns, choices=choices)


def _read_columns(text: str, line: int, enums: dict[str, tuple[str, ...]]) -> tuple[Column, ...]:
    roles = {"text": "text", "identifier": "text", "amount": "amount", "due date": "due", "link": "source"}
    columns: list[Column] = []
    for part in filter(None, (part.strip().lower() for part in text.split(","))):
        found = COLUMN.fullmatch(part)
        if not found or found[1] == "due" or found[2] not in (*roles, "date", "percent", *enums):
            raise PolicyError(line, f"“{part}” is not a column: write its name, then a type or an enum in brackets")
        name, kind = found.groups()
        role = "date" if name == kind == "date" else roles.get(kind, "")
        taken = any(column.role == role for column in columns)
        value_type = "enum" if kind in enums else kind.removeprefix("due ")
        values = {"name": name, "type": value_type, "choices": enums.get(kind, ()), "role": "" if taken else role}
        columns.append(Column.model_validate(values))
    return tuple(columns)
