"""`core-exports.md`: which system each export comes from, and how its files and columns are named."""

from typing import Annotated, Literal

from pydantic import Field

from policies.markdown import PolicyError, Rules, Section
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Names, Words


class System(Rules):
    system: str
    process: str


class Export(Rules):
    export: Annotated[str, AnyCase]
    system: str
    also_named: Words = ()


class Heading(Rules):
    export: Annotated[str, AnyCase]
    column: Annotated[str, AnyCase]
    also_headed: Words = ()


class Advisor(Rules):
    username: Annotated[str, AnyCase]
    also_named: Words = ()


class ExportsPolicy(Rules):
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
    systems = {system.system: system for system in (row.read(System) for row in document["Systems"].rows())}
    exports = {}
    for row in document["Exports"].rows():
        export = row.read(Export)
        if export.system not in systems:
            raise PolicyError(row.number, f"“{export.system}” is not among the Systems")
        exports[export.export] = export
    for field in schema.fields.values():
        if field.export and field.export not in exports:
            raise PolicyError(document["Exports"].number, f"the export “{field.export}” of “{field.id}” is missing")
    headings = tuple(row.read(Heading) for row in document["Column names"].rows())
    advisors = tuple(row.read(Advisor) for row in document["Advisors"].rows())
    settings = document["Settings"].settings()
    return settings.read(ExportsPolicy, systems=systems, exports=exports, headings=headings, advisors=advisors)
