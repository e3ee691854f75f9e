"""Reads `memory-schema.md`."""

import re

from policies.markdown import PolicyError, Rules, Section, as_id, parse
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

COLUMN = re.compile(r"([a-z][a-z0-9_]*) \(([a-z -]+)\)")
TYPES = ("text", "date", "amount", "percent", "identifier", "link", "table")


class _Enum(Rules):
    enum: Id
    values: Names


# Remy finds clients and their mail by these.
ESSENTIAL_FIELDS = ("name", "email", "household", "lifecycle-stage")


def read_schema(document: Section) -> Schema:
    enums = {entry.enum: entry.values for entry in (row.read(_Enum) for row in document["Enums"].rows())}
    pages, lines = {}, {}
    for section in document["Pages"].children:
        page = as_id(section.title)
        fields = tuple(_read_field(child, page, enums) for child in section.children)
        for child in (section, *section.children):
            if (place := (child is section, as_id(child.title))) in lines:
                raise PolicyError(child.number, f"“{child.title}” is declared twice")
            lines[place] = child.number
        pages[page] = section.settings().read(Page, id=page, description=section.text, fields=fields)
        if page in UNTARGETABLE and not pages[page].in_scope:
            raise PolicyError(section.number, f"“{page}” cannot be taken out of scope")
    schema = document["Settings"].settings().read(Schema, pages=pages, enums=enums, frozen=())
    missing = [name for name in UNTARGETABLE if name not in pages]
    if missing := missing + [name for name in ESSENTIAL_FIELDS if name not in schema.fields]:
        raise PolicyError(document["Pages"].number, f"“{missing[0]}” is missing")
    for field in schema.fields.values():
        line = lines[False, field.id]
        for name in filter(None, (*field.shows, field.enriches)):
            if name not in schema.fields:
                raise PolicyError(line, f"there is no field “{name}”")
        if field.topic not in pages or (field.topic in UNTARGETABLE and field.topic != field.page):
            raise PolicyError(line, f"“{field.topic}” cannot be a topic")
        if field.id in ESSENTIAL_FIELDS and not schema.is_in_scope(field):
            cause = f"Remy finds clients by “{field.id}”, so it stays in scope. Take out the page's other fields"
            raise PolicyError(line, cause)
        if field.id in (CONFIRMED_ADDRESSES, UNVERIFIED_MAIL):
            raise PolicyError(line, f"“{field.id}” is a field that Remy adds itself. Give yours another name")
    return document["Settings"].settings().read(Schema, pages=_with_own_fields(schema), enums=enums, frozen=())


def _with_own_fields(schema: Schema) -> dict[str, Page]:
    """Add the fields on which trust in a sender rests. They are not in the file, so that no bank is without them."""
    people = schema.fields["household"].page
    has_documents = "documents" in schema.pages and schema.pages["documents"].in_scope
    record = "documents" if has_documents else people
    addresses = Field(
        id=CONFIRMED_ADDRESSES,
        page=people,
        topic=people,
        label="Addresses confirmed by the advisor",
        type="table",
        ownership="mined",
        columns=(Column(name="address", type="identifier", role="text"), Column(name=BELONGS_TO, type="text")),
        registers=("confirmed address",),
        if_empty="not applicable",
    )
    mail = Field(
        id=UNVERIFIED_MAIL,
        page=record,
        topic=record,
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
    return {as_id(field.title) for page in parse(text)["Pages"].children for field in page.children}


def _read_field(section: Section, page: str, enums: dict[str, tuple[str, ...]]) -> Field:
    row = section.settings()
    columns = _read_columns(row.values.pop("columns", ""), row.lines.get("columns", row.number), enums)
    kind = row.values.get("type", "").lower() or "text"
    if choices := enums.get(kind, ()):
        row.values["type"] = "enum"
    elif kind not in TYPES:
        raise PolicyError(row.lines["type"], f"“{kind}” is neither among the Enums nor one of: {', '.join(TYPES)}")
    row.values["topic"] = row.values.get("topic", "").lower() or page
    for child in section.children:
        if child.title.lower().rstrip(":") != "examples":
            raise PolicyError(child.number, "the only heading under a field is “Examples”")
    examples = tuple(item.text for child in section.children for item in child.items)
    known = {"page": page, "description": section.text, "columns": columns, "choices": choices, "examples": examples}
    return row.read(Field, id=as_id(section.title), **known)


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
