"""The pages and fields of a client's memory, from `memory-schema.md`."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import StringConstraints, model_validator

from policies.markdown import Rules
from policies.setting_types import AnyCase, Names

Ownership = Literal["mirror", "mined", "agent-proposed", "derived"]
ValueType = Literal["text", "date", "enum", "amount", "percent", "identifier", "link"]
Id = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9-]{0,63}$")]
LOG_PAGE = "changes"
UNTARGETABLE = ("index", LOG_PAGE)
# Remy adds these two fields to every schema.
CONFIRMED_ADDRESSES = "confirmed-addresses"
UNVERIFIED_MAIL = "unverified-mail"
BELONGS_TO = "belongs_to"  # the cell that says whose a confirmed address is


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
    in_scope: bool = True
    # Mirror fields
    export: str = ""
    column: str = ""
    key: Names = ()
    # Mined and agent-proposed fields
    enriches: str = ""
    said_by: Annotated[Literal["client", "anyone"], AnyCase] = "client"
    personal: bool = False
    expires: bool = False
    compare_as: Annotated[Literal["country", "language", ""], AnyCase] = ""
    needs: Annotated[Literal["name", ""], AnyCase] = ""
    registers: Names = ()
    examples: tuple[str, ...] = ()
    # Derived fields
    shows: Names = ()
    built_as: Annotated[Literal["list", "latest", "open items", "snapshot", "deadlines", "reconciliation"], AnyCase] = (
        "list"
    )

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
        if self.examples and (self.shows or self.registers):
            raise ValueError("a derived field or a register is not mined, so it takes no Examples")
        if self.page in UNTARGETABLE and self.ownership != "derived":
            raise ValueError(f"nothing can be recorded on “{self.page}”")
        return self

    def column_for(self, role: str) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)

    @property
    def takes_amount(self) -> bool:
        return self.type == "amount" or self.column_for("amount") is not None

    @property
    def lists_meetings(self) -> bool:
        return "calendar" in self.registers

    @property
    def mixes_fields(self) -> bool:
        """Whether each of a derived field's lines needs the label of its own."""
        return len(self.shows) > 1 and self.built_as != "reconciliation"

    @property
    def empty_text(self) -> str:
        return {"mirror": "", "agent-proposed": "proposed: nothing yet"}.get(self.ownership, self.if_empty)


class Page(Rules):
    id: Id
    title: str
    group: str
    description: str = ""
    in_scope: bool = True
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
    frozen: frozenset[str] = frozenset()  # fields that are out of scope: their facts are kept, hidden and left alone

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.id: field for page in self.pages.values() for field in page.fields}

    @cached_property
    def open_item_fields(self) -> set[str]:
        return {name for field in self.fields.values() if field.built_as == "open items" for name in field.shows}

    @cached_property
    def taught(self) -> list[str]:
        """The fields that the bank has given examples for."""
        return [field.id for field in self.fields.values() if field.examples]

    def within_scope(self, former_fields: Collection[str]) -> Self:
        """A field that was once declared, and no longer is, counts as out of scope too."""
        kept = {field.id for field in self.fields.values() if self.is_in_scope(field)}

        def narrowed(page: Page) -> Page:
            fields = (field for field in page.fields if field.id in kept)
            shown = ((field, tuple(name for name in field.shows if name in kept)) for field in fields)
            left = (field.model_copy(update={"shows": shows}) for field, shows in shown if shows or not field.shows)
            return page.model_copy(update={"fields": tuple(left)})

        pages = {page.id: narrowed(page) for page in self.pages.values() if page.in_scope}
        settings = {name: getattr(self, name) for name in self.model_fields_set}
        return type(self)(**settings | {"pages": pages, "frozen": {*self.fields, *former_fields} - kept})

    def is_in_scope(self, field: Field) -> bool:
        return field.in_scope and self.pages[field.page].in_scope and self.pages[field.topic].in_scope

    def register_of(self, kind: str) -> list[Field]:
        """The fields that list each source of this kind, such as the interaction log for mail."""
        return [field for field in self.fields.values() if kind in field.registers]

    def pages_showing(self, field_ids: set[str]) -> set[str]:
        return {field.page for field in self.fields.values() if field_ids.intersection(field.shows)}
