"""Reads `memory-schema.md` into a `Schema`, and checks it."""

import re

from policies.markdown import PolicyError, Rules, Section, as_id, none_such, parse
from policies.rules import counter_examples
from policies.rules.schema import (
    BELONGS_TO,
    CONFIRMED_ADDRESSES,
    UNTARGETABLE,
    UNVERIFIED_MAIL,
    Column,
    Field,
    Id,
    Page,
    Schema,
)
from policies.setting_types import Names

COLUMN = re.compile(r"([a-z][a-z0-9_]*) \(([a-z -]+)\)")  # a name and a type: "expiry_date (due date)"
FIELD_TYPES = ("text", "date", "amount", "percent", "identifier", "link", "table")
COLUMN_TYPES = ("text", "identifier", "amount", "due date", "link", "date", "percent")
# The first column of such a type has this role: see `Column`.
ROLE_OF_TYPE = {"text": "text", "identifier": "text", "amount": "amount", "due date": "due", "link": "source"}
# Remy finds clients and their mail by these.
ESSENTIAL_FIELDS = ("name", "email", "household", "lifecycle-stage")
ONLY_FOR = {"column": "mirror", "built_as": "derived"}  # the ownership that a setting needs
Enums = dict[str, tuple[str, ...]]  # the values of each enum, by its name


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
