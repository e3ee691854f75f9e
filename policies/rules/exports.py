"""Reads `core-exports.md`: which system each export comes from, and how its files and columns are named."""

from typing import Annotated, Literal

from pydantic import Field

from policies.markdown import PolicyError, Rules, Section
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Names, Words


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
    systems = {system.system: system for system in document["Systems"].read_table(System)}
    exports = {}
    for row in document["Exports"].rows():
        export = row.read(Export)
        if export.system not in systems:
            raise PolicyError(row.number, f"“{export.system}” is not among the Systems")
        exports[export.export] = export
    for field in schema.fields.values():
        if field.export and field.export not in exports:
            raise PolicyError(document["Exports"].number, f"the export “{field.export}” of “{field.id}” is missing")
    headings = document["Column names"].read_table(Heading)
    advisors = document["Advisors"].read_table(Advisor)
    settings = document["Settings"].settings()
    return settings.read(ExportsPolicy, systems=systems, exports=exports, headings=headings, advisors=advisors)
