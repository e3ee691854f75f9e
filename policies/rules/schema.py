"""Reads `memory-schema.md`: the pages and fields of a client's memory."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import StringConstraints, model_validator

from policies.markdown import PolicyError, Rules, Section, as_id, none_such, parse
from policies.rules import counter_examples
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

COLUMN = re.compile(r"([a-z][a-z0-9_]*) \(([a-z -]+)\)")  # a name and a type: "expiry_date (due date)"
FIELD_TYPES = ("text", "date", "amount", "percent", "identifier", "link", "table")
COLUMN_TYPES = ("text", "identifier", "amount", "due date", "link", "date", "percent")
# The first column of such a type has this role: see `Column`.
ROLE_OF_TYPE = {"text": "text", "identifier": "text", "amount": "amount", "due date": "due", "link": "source"}
# Remy finds clients and their mail by these.
ESSENTIAL_FIELDS = ("name", "email", "household", "lifecycle-stage")
ONLY_FOR = {"column": "mirror", "built_as": "derived"}  # the ownership that a setting needs
Enums = dict[str, tuple[str, ...]]  # the values of each enum, by its name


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


class _Enum(Rules):
    enum: Id
    values: Names


def read_schema(document: Section) -> Schema:
    """Read and check the whole schema, including what is out of scope."""
    enums = {entry.enum: entry.values for entry in document["Enums"].read_table(_Enum, key=["enum"])}
    pages = {}
    page_lines: dict[str, int] = {}
    field_lines: dict[str, int] = {}
    for section in document["Pages"].subsections():
        page_id = as_id(section.title)
        fields = tuple(_read_field(child, page_id, enums) for child in section.subsections())
        _note_declaration(section, page_lines)
        for child in section.children:
            _note_declaration(child, field_lines)
        page = section.settings().read(Page, id=page_id, description=section.text(), fields=fields)
        if page_id in UNTARGETABLE and not page.in_scope:
            raise PolicyError(section.number, f"“{page_id}” cannot be taken out of scope")
        pages[page_id] = page

    settings = document["Settings"].settings()
    as_written = settings.read(Schema, pages=pages, enums=enums, frozen=())
    declared = settings.read(Schema, pages=_pages_with_topic_ids(as_written, field_lines), enums=enums, frozen=())
    _check_essentials(declared, document["Pages"].number)
    for field in declared.fields.values():
        _check_field(field, declared, field_lines[field.id])
    return settings.read(Schema, pages=_pages_with_built_in_fields(declared), enums=enums, frozen=())


def _pages_with_topic_ids(schema: Schema, field_lines: dict[str, int]) -> dict[str, Page]:
    """Return the pages with each field's topic as an id, since the file may give its title."""
    pages = {}
    for page in schema.pages.values():
        fields = []
        for field in page.fields:
            topic = schema.topic_named(field.topic, field_lines[field.id])
            fields.append(field.model_copy(update={"topic": topic}))
        pages[page.id] = page.model_copy(update={"fields": tuple(fields)})
    return pages


def _note_declaration(section: Section, lines: dict[str, int]) -> None:
    """Note the line on which a page or field is declared, and refuse a second declaration."""
    declared_id = as_id(section.title)
    if declared_id in lines:
        raise PolicyError(section.number, f"“{section.title}” is declared twice")
    lines[declared_id] = section.number


def _check_essentials(schema: Schema, line: int) -> None:
    """Refuse a schema that lacks a page or field which Remy needs."""
    for name in UNTARGETABLE:
        if name not in schema.pages:
            raise PolicyError(line, f"“{name}” is missing")
    for name in ESSENTIAL_FIELDS:
        if name not in schema.fields:
            raise PolicyError(line, f"“{name}” is missing")


def _check_field(field: Field, schema: Schema, line: int) -> None:
    """Refuse a field that does not fit the rest of the schema."""
    for name in (*field.shows, field.enriches):
        if name and name not in schema.fields:
            raise PolicyError(line, none_such("field", name, schema.fields))
    if field.topic in UNTARGETABLE and field.topic != field.page:
        raise PolicyError(line, f"“{field.topic}” cannot be a topic")
    if field.id in ESSENTIAL_FIELDS and not schema.is_in_scope(field):
        cause = f"Remy finds clients by “{field.id}”, so it stays in scope. Take out the page's other fields"
        raise PolicyError(line, cause)
    if field.id in (CONFIRMED_ADDRESSES, UNVERIFIED_MAIL):
        raise PolicyError(line, f"“{field.id}” is a field that Remy adds itself. Give yours another name")


def _pages_with_built_in_fields(schema: Schema) -> dict[str, Page]:
    """Add the fields on which trust in a sender rests. They are not in the file, so that no bank is without them."""
    people_page = schema.fields["household"].page
    has_documents = "documents" in schema.pages and schema.pages["documents"].in_scope
    mail_page = "documents" if has_documents else people_page
    addresses = Field(
        id=CONFIRMED_ADDRESSES,
        page=people_page,
        topic=people_page,
        label="Addresses confirmed by the advisor",
        type="table",
        ownership="mined",
        columns=(Column(name="address", type="identifier", role="text"), Column(name=BELONGS_TO, type="text")),
        registers=("confirmed address",),
        if_empty="not applicable",
    )
    mail = Field(
        id=UNVERIFIED_MAIL,
        page=mail_page,
        topic=mail_page,
        label="Mail from an unverified sender",
        ownership="mined",
        holds="events",
        registers=("unverified mail",),
        if_empty="not applicable",
    )
    pages = dict(schema.pages)
    for field in (addresses, mail):
        page = pages[field.page]
        pages[field.page] = page.model_copy(update={"fields": (*page.fields, field)})
    return pages


def fields_named_in(text: str) -> set[str]:
    """Return the ids of the fields that a schema's text declares, without checking it."""
    field_ids = set()
    for page in parse(text)["Pages"].children:
        for field in page.children:
            field_ids.add(as_id(field.title))
    return field_ids


def _read_field(section: Section, page_id: str, enums: Enums) -> Field:
    """Read one field: its settings, its columns and its examples."""
    row = section.settings()
    row.use.settings.append("columns")
    columns = _read_columns(row.values.pop("columns", ""), row.lines.get("columns", row.number), enums)
    type_name = row.values.get("type", "").lower() or "text"
    choices = enums.get(type_name, ())
    if choices:
        row.values["type"] = "enum"
    elif type_name not in FIELD_TYPES:
        cause = f"“{type_name}” is neither among the Enums nor one of: {', '.join(FIELD_TYPES)}"
        raise PolicyError(row.lines["type"], cause)
    row.values["topic"] = row.values.get("topic") or page_id
    examples = _read_examples(section)
    field = row.read(
        Field,
        id=as_id(section.title),
        page=page_id,
        description=section.text(),
        columns=columns,
        choices=choices,
        examples=examples,
        counter_examples=counter_examples.read_counter_examples(section, has_examples=bool(examples)),
    )
    for name, ownership in ONLY_FOR.items():
        if name in row.values and field.ownership != ownership:
            row.pass_over(f"this setting counts only where the Ownership is {ownership.capitalize()}", name)
    return field


def _read_examples(field_section: Section) -> tuple[str, ...]:
    examples = []
    for child in field_section.subsections():
        if child.title.lower().rstrip(":") == "examples":
            examples += [item.text for item in child.examples()]
        elif child.title.lower() != counter_examples.TITLE.lower():
            raise PolicyError(child.number, f"the headings under a field are: Examples, {counter_examples.TITLE}")
    return tuple(examples)


def _read_columns(text: str, line: int, enums: Enums) -> tuple[Column, ...]:
    """Read a table's columns from a setting such as "document (text), expiry_date (due date)"."""
    columns = []
    taken_roles = set()
    for part in text.split(","):
        declaration = part.strip().lower()
        if not declaration:
            continue
        found = COLUMN.fullmatch(declaration)
        if not found or found[1] == "due" or found[2] not in (*COLUMN_TYPES, *enums):
            cause = f"“{declaration}” is not a column: write its name, then a type or an enum in brackets"
            raise PolicyError(line, cause)
        name, type_name = found.groups()
        role = ROLE_OF_TYPE.get(type_name, "")
        if name == "date" and type_name == "date":
            role = "date"
        if role in taken_roles:
            role = ""
        taken_roles.add(role)
        value_type = "enum" if type_name in enums else type_name.removeprefix("due ")
        values = {"name": name, "type": value_type, "choices": enums.get(type_name, ()), "role": role}
        columns.append(Column.model_validate(values))
    return tuple(columns)
