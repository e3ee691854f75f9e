"""Validates a fact as a tool submits it. It has no key by which to claim a standing, an origin or a confirmation."""

import datetime as dt
from typing import Annotated, Literal

from django.utils import timezone
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from memory.access import Refused
from memory.check.six_questions import can_be_stated
from memory.facts.fact import BY_ASSISTANT, BY_TOOL, TEXT_LIMIT, Fact, Source
from memory.facts.quotes import QUOTE_LIMIT
from memory.text.amounts import find_amounts
from memory.text.values import Amount, When
from memory.web.shared_form_parts import ValueForm
from policies.rules import schema
from remy.api.tokens import Caller

YEARS = range(1900, 2200)  # a date outside them is a mistake


def _one_line(text: str) -> str:
    """Collapse white space, and refuse a character that cannot be seen."""
    text = " ".join(text.split())
    if not text.isprintable():
        raise ValueError("it holds a control character or an invisible one")
    return text


Line = AfterValidator(_one_line)


class Invalid(Refused):
    """Some arguments of a candidate are invalid."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {problem}" for name, problem in problems.items()))
        self.problems = problems


# No docstring: it would be published in the OpenAPI schema.
class Candidate(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, hide_input_in_errors=True)

    field: str = Field(max_length=64, description="The id of one of the listed fields.")
    text: Annotated[str, Field(min_length=1, max_length=TEXT_LIMIT, description="The value in words."), Line]
    amount: str | None = Field(None, max_length=60, description="Such as CHF 1,200,000.")
    due: str | None = Field(None, max_length=10, description="A deadline or target: 2027, 2027-03 or 2027-03-31.")
    cells: dict[str, Annotated[str, Field(max_length=TEXT_LIMIT), Line]] = Field(
        {}, max_length=20, description="By the name of a column, as the field lists them."
    )
    quote: Annotated[str, Field(max_length=QUOTE_LIMIT, description="The source's own words."), Line] = ""
    source_ref: Annotated[str, Field(min_length=1, max_length=200, description="Your id of the source."), Line]
    source_date: dt.date = Field(description="When it was said.")
    said_by: Annotated[str, Field(min_length=1, max_length=100, description="Who said it."), Line]
    basis: Literal["client-stated", "observed", "estimated"] = "observed"

    def as_fact(self, caller: Caller, fields: dict[str, schema.Field]) -> Fact:
        """Return the candidate as a fact with the tool as its source, or raise Invalid."""
        field = fields.get(self.field)
        if not field or not can_be_stated(field):
            raise Invalid({"field": "It is not among the fields that take a candidate. List the fields to see them."})
        form = ValueForm({"text": self.text, "amount": self.amount})
        problems = {name: str(errors[0]) for name, errors in form.errors.items()}
        problems |= self._find_problems(field)
        if problems:
            raise Invalid(problems)
        # The check never saves an amount unasked, so it must know of one that stands only in the text.
        amount = form.cleaned_data["amount"] or _first_amount_in(self.text)
        due = When.parse(self.due) if self.due else None
        kind = BY_ASSISTANT if caller.channel == "mcp" else BY_TOOL
        return Fact(
            page=field.page,
            topic=field.topic,
            field=field.id,
            text=self.text,
            amount=amount,
            due=due,
            cells={name: self.cells[name] for name in cells_of(field) if self.cells.get(name)},
            said_by=self.said_by,
            date=self.source_date,
            learned=self.source_date,
            basis=self.basis,
            origin="source-file",
            extractor=f"a tool with {caller.token}",
            sources=(Source(kind=kind, ref=self.source_ref, date=self.source_date, quote=self.quote),),
        )

    def _find_problems(self, field: schema.Field) -> dict[str, str]:
        """Return what is wrong with the dates and cells, by argument."""
        columns = cells_of(field)
        problems = {}
        if self.source_date > timezone.localdate() or self.source_date.year not in YEARS:
            problems["source_date"] = f"It must lie between {YEARS[0]} and today."
        if self.due and not _is_when(self.due):
            problems["due"] = "Write a year, a month or a day: 2027, 2027-03 or 2027-03-31."
        if not self.cells.keys() <= columns.keys():
            problems["cells"] = f"This field has {', '.join(columns) or 'none'}."
        for name, choices in columns.items():
            value = self.cells.get(name)
            if value and choices and value not in choices:
                problems[f"cells.{name}"] = f"Choose from: {', '.join(choices)}."
        return problems


def cells_of(field: schema.Field) -> dict[str, list[str]]:
    """Return the field's columns that a candidate gives as cells, each with its choices if it has any."""
    return {column.name: list(column.choices) for column in field.columns if not column.role}


def _first_amount_in(text: str) -> Amount | None:
    """Return the first amount in the text that has a currency."""
    for found in find_amounts(text):
        if found.value.currency:
            return found.value
    return None


def _is_when(text: str) -> bool:
    """Return whether the text is a plausible year, month or day."""
    try:
        return When.parse(text).year in YEARS
    except ValueError:
        return False
