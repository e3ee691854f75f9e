"""Describes the pages and fields of a client's memory, as `memory-schema.md` declares them."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import StringConstraints, model_validator

from policies.markdown import PolicyError, Rules, as_id, none_such
from policies.setting_types import AnyCase, Names, Patterns

Ownership = Literal["mirror", "mined", "agent-proposed", "derived"]
ValueType = Literal["text", "date", "enum", "amount", "percent", "identifier", "link"]
Layout = Literal["list", "latest", "open items", "snapshot", "deadlines", "reconciliation"]  # of a derived field
Id = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9-]{0,63}$")]
LOG_PAGE = "changes"
OVERVIEW = "index"
UNTARGETABLE = (OVERVIEW, LOG_PAGE)  # the pages on which no fact can be recorded
# Remy adds these two fields to every schema.
CONFIRMED_ADDRESSES = "confirmed-addresses"
UNVERIFIED_MAIL = "unverified-mail"
SHIPPED_WITH_EXAMPLES = ("disclosure", "powers-of-attorney")  # An upgrade does not read whole mailboxes again.
LISTED_LIKE = {"whatsapp": "teams", "note": "email"}  # kinds of source that a bank's own schema may not name
BELONGS_TO = "belongs_to"  # the cell that says whose a confirmed address is


class Column(Rules):
    """Describes one column of a table field.

    `role` says which attribute of a fact holds the column. A column without one is among the fact's cells.
    """

    name: str
    type: ValueType
    choices: tuple[str, ...] = ()
    role: Literal["text", "amount", "due", "date", "source", ""] = ""

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


class Field(Rules):
    """Describes one field of a page: what it holds, who owns it, and where its values come from."""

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
    counter_examples: tuple[str, ...] = ()
    words: Patterns = ()
    # Derived fields
    shows: Names = ()
    built_as: Annotated[Layout, AnyCase] = "list"

    @model_validator(mode="after")
    def _check_coherence(self) -> Self:
        """Refuse settings that contradict each other."""
        if (self.ownership == "mirror") != bool(self.export):
            raise ValueError("a Mirror field names its Export, and no other field does")
        if (self.ownership == "derived") != bool(self.shows):
            raise ValueError("a derived field lists what it Shows, and no other field does")
        if (self.type == "table") != bool(self.columns):
            raise ValueError("a table lists its Columns, and no other type does")
        if self.columns and not self.column_for("text"):
            raise ValueError("a table needs a text or identifier column")
        place_in_export = self.key if self.columns else self.column
        if self.export and not place_in_export:
            raise ValueError("a Mirror table names its Key; any other Mirror field names its Column")
        column_names = {column.name for column in self.columns}
        if not column_names.issuperset(self.key):
            raise ValueError("the Key must be among the Columns")
        if self.examples and (self.shows or self.registers):
            raise ValueError("a derived field or a register is not mined, so it takes no Examples")
        if self.words and not self.examples:
            raise ValueError("a field with Words needs Examples too")
        if self.page in UNTARGETABLE and self.ownership != "derived":
            raise ValueError(f"nothing can be recorded on “{self.page}”")
        return self

    def column_for(self, role: str) -> Column | None:
        """Return the column that has this role, if one does."""
        for column in self.columns:
            if column.role == role:
                return column
        return None

    @property
    def takes_amount(self) -> bool:
        return self.type == "amount" or self.column_for("amount") is not None

    def lists(self, kind: str) -> bool:
        """Return whether the field has a row for each source of this kind."""
        return kind in self.registers or LISTED_LIKE.get(kind) in self.registers

    @property
    def lists_meetings(self) -> bool:
        return "calendar" in self.registers

    @property
    def mixes_fields(self) -> bool:
        """Whether a derived field shows several fields, so that each of its lines needs a label."""
        return len(self.shows) > 1 and self.built_as != "reconciliation"

    @property
    def empty_text(self) -> str:
        """What the page says while the field has no fact."""
        if self.ownership == "mirror":
            return ""
        if self.ownership == "agent-proposed":
            return "proposed: nothing yet"
        return self.if_empty


class Page(Rules):
    """Describes one page of a client's memory."""

    id: Id
    title: str
    group: str
    description: str = ""
    in_scope: bool = True
    fields: tuple[Field, ...]

    @property
    def ownership(self) -> str:
        """The ownership that all its fields share, or "mixed". A page without fields is derived."""
        ownerships = {field.ownership for field in self.fields}
        if not ownerships:
            return "derived"
        if len(ownerships) > 1:
            return "mixed"
        return ownerships.pop()

    def narrowed_to(self, field_ids: set[str]) -> Self:
        """Return the page with only these fields. A derived field goes too if it has nothing left to show."""
        fields = []
        for field in self.fields:
            if field.id not in field_ids:
                continue
            shows = tuple(name for name in field.shows if name in field_ids)
            if shows or not field.shows:
                fields.append(field.model_copy(update={"shows": shows}))
        return self.model_copy(update={"fields": tuple(fields)})


class Schema(Rules):
    """Holds all pages with their fields, and the settings that apply across them."""

    pages: dict[str, Page]
    enums: dict[str, tuple[str, ...]]
    closed_states: Names
    archived_stages: Names
    spokespeople: Names
    frozen: frozenset[str] = frozenset()  # fields that are out of scope: their facts are kept, hidden and left alone

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The fields of all pages, by id."""
        fields = {}
        for page in self.pages.values():
            for field in page.fields:
                fields[field.id] = field
        return fields

    @cached_property
    def open_item_fields(self) -> set[str]:
        """The fields whose facts are open items, such as promises and next steps."""
        names: set[str] = set()
        for field in self.fields.values():
            if field.built_as == "open items":
                names.update(field.shows)
        return names

    @cached_property
    def taught(self) -> list[str]:
        """The fields that the bank has added with examples. Mail that was mined before is read again for them."""
        return [field.id for field in self.fields.values() if field.examples and field.id not in SHIPPED_WITH_EXAMPLES]

    def within_scope(self, former_fields: Collection[str]) -> Self:
        """Return the schema without what is out of scope. A field that is no longer declared is out of scope too."""
        kept = {field.id for field in self.fields.values() if self.is_in_scope(field)}
        pages = {page.id: page.narrowed_to(kept) for page in self.pages.values() if page.in_scope}
        # A copy would carry the cached properties along, so the schema is built anew.
        settings = {name: getattr(self, name) for name in self.model_fields_set}
        settings["pages"] = pages
        settings["frozen"] = {*self.fields, *former_fields} - kept
        return type(self)(**settings)

    def is_in_scope(self, field: Field) -> bool:
        """Return whether the field, its page and its topic are all in scope."""
        return field.in_scope and self.pages[field.page].in_scope and self.pages[field.topic].in_scope

    def topic_named(self, name: str, line: int) -> str:
        """Return the id of the topic with this id, file name or title, in any letter case. Raises PolicyError."""
        wanted = name.casefold().removesuffix(".md")
        if as_id(wanted) in self.pages:
            return as_id(wanted)
        for page in self.pages.values():
            if as_id(page.title.casefold()) == as_id(wanted):
                return page.id
        choices = [f"{page.title} ({page.id})" for page in self.pages.values()]
        raise PolicyError(line, none_such("topic", name, choices))

    def register_of(self, kind: str) -> list[Field]:
        """Return the fields that list each source of this kind, such as the interaction log for mail."""
        return [field for field in self.fields.values() if field.lists(kind)]

    def mirrors_on(self, page_id: str) -> list[Field]:
        """Return the Mirror fields whose values stand on a page, be it in a derived field."""
        names = []
        for field in self.fields.values():
            if field.page == page_id:
                names += [field.id, *field.shows]
        return [self.fields[name] for name in names if self.fields[name].export]

    def pages_showing(self, field_ids: set[str]) -> set[str]:
        """Return the pages with a derived field that shows one of these fields."""
        return {field.page for field in self.fields.values() if field_ids.intersection(field.shows)}
