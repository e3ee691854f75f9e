"""Reads `core-exports.md`: which system each export comes from, and how its files and columns are named."""

from typing import Annotated, Literal

from pydantic import Field

from policies.markdown import PolicyError, Rules, Section, none_such
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Names, Words

# What "Column names" may name beside the exports and the columns of the schema.
OTHER_EXPORTS = ("notes", "exchange rates")
OTHER_COLUMNS = ("client_id", "advisor", "currency", "not used")


class System(Rules):
    """Names a core system, and the process by which a value is changed there."""

    system: str
    process: str


class Export(Rules):
    """Names an export, its system, and the other names that its file may have."""

    export: Annotated[str, AnyCase]
    system: str
    also_named: Words = ()


class Heading(Rules):
    """Lists the other headings that one column of an export may have."""

    export: Annotated[str, AnyCase]
    column: Annotated[str, AnyCase]
    also_headed: Words = ()


class Advisor(Rules):
    """Lists the names by which the exports mean one advisor."""

    username: Annotated[str, AnyCase]
    also_named: Words = ()


class ExportsPolicy(Rules):
    """Says how the exports are read, and how much they may change between two runs."""

    date_order: Annotated[Literal["day-first", "month-first", "not set"], AnyCase]
    decimal_mark: Annotated[Literal["point", "comma", "not set"], AnyCase]
    most_rows_lost_percent: Annotated[int, Field(ge=0, le=100)]
    rows_that_may_leave_percent: Annotated[int, Field(ge=0, le=100)] = 5
    steady_amounts: Names = ("managed-assets", "liabilities", "mandate-facts")
    largest_jump_factor: Annotated[int, Field(ge=2)] = 50
    systems: dict[str, System]
    exports: dict[str, Export]
    headings: tuple[Heading, ...]
    advisors: tuple[Advisor, ...]

    def system_of(self, export: str) -> System:
        return self.systems[self.exports[export].system]


def read_exports_policy(document: Section, schema: Schema) -> ExportsPolicy:
    """Read the policy, and check that it has every export that the schema names."""
    systems = {system.system: system for system in document["Systems"].read_table(System, key=["system"])}
    exports = {}
    for row in document["Exports"].rows(Export.model_fields, key=["export"]):
        export = row.read(Export)
        if export.system not in systems:
            raise PolicyError(row.number, f"“{export.system}” is not among the Systems: {', '.join(systems)}")
        exports[export.export] = export
    for field in schema.fields.values():
        if field.export and field.export not in exports:
            raise PolicyError(document["Exports"].number, f"the export “{field.export}” of “{field.id}” is missing")
    headings = _read_headings(document["Column names"], [*exports, *OTHER_EXPORTS], schema)
    advisors = document["Advisors"].read_table(Advisor)
    settings = document["Settings"].settings()
    policy = settings.read(ExportsPolicy, systems=systems, exports=exports, headings=headings, advisors=advisors)
    settings.expect("steady_amounts", policy.steady_amounts, "field", schema.fields)
    return policy


def _read_headings(section: Section, exports: list[str], schema: Schema) -> tuple[Heading, ...]:
    """Read the other headings of columns, and note each row that names no export or none of its columns."""
    headings = []
    for row in section.rows(Heading.model_fields, key=["export", "column"]):
        heading = row.read(Heading)
        if heading.export not in exports:
            row.pass_over(none_such("export", heading.export, exports))
        elif heading.export not in OTHER_EXPORTS:
            row.expect("column", [heading.column], "column", _columns_of(heading.export, schema))
        headings.append(heading)
    return tuple(headings)


def _columns_of(export: str, schema: Schema) -> list[str]:
    columns = list(OTHER_COLUMNS)
    for field in schema.fields.values():
        if field.export == export:
            columns += [column.name for column in field.columns] or [field.column]
    return columns
