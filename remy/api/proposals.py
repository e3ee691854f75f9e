"""Lets a tool propose a fact, which is the one write that it can make.

The docstrings of `list_fields` and `propose_fact` are published: they are what OpenAPI and an assistant are told.
"""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from django.utils import timezone
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from memory import service
from memory.access import Refused
from memory.check.question import UNSETTLED
from memory.check.six_questions import Match, can_be_stated
from memory.facts.fact import BY_ASSISTANT, BY_TOOL, TEXT_LIMIT, Fact, Source
from memory.facts.quotes import QUOTE_LIMIT
from memory.models import Client
from memory.queries.table_access import question_rows_of
from memory.reading.exclusion.file_names import NAME_PARTS
from memory.reading.reader import Reader
from memory.text.finding_amounts import find_amounts
from memory.text.values import Amount, When
from memory.web.shared_form_parts import ValueForm
from policies.loading import rulebook
from policies.rules import schema
from remy.api.reads import Id, open_client
from remy.api.response_schemas import FieldList, OpenField, Outcome
from remy.api.tokens import Caller

KNOWN = "The memory already says the same."
# The place between a small letter and a capital, as in "clientNote".
CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")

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


class CandidateReader(Reader):
    """A reader that knows when a tool repeats a candidate.

    The usual matcher knows a repeat by its quote, but a candidate need not have one, and two can share one.
    """

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Match by value first. Facts from the same quote are compared by their text alone."""
        repeats = [Match("same", fact) for fact in known if fact.value == new.value]
        if repeats:
            return repeats
        siblings = {}
        others = []
        for fact in known:
            if _is_from_the_same_quote(fact, new):
                siblings[fact.id] = fact
            else:
                others.append(fact)
        matches = super().compare(new, others)
        if siblings:
            siblings_without_quote = [fact.without_quote() for fact in siblings.values()]
            for match in super().compare(new.without_quote(), siblings_without_quote):
                matches.append(Match(match.relation, siblings[match.fact.id]))
        return matches


def _is_from_the_same_quote(known: Fact, new: Fact) -> bool:
    """Return whether a tool has worded both from one quote. What the advisor has reworded is known by its quote."""
    is_a_tools = known.source.kind in (BY_TOOL, BY_ASSISTANT) and known.origin != "advisor-entered"
    return is_a_tools and bool(new.source.quote) and known.source.quote == new.source.quote


def list_fields(caller: Caller) -> FieldList:
    """The fields in which a fact can be proposed."""
    fields = filter(can_be_stated, rulebook().schema.fields.values())
    items = [OpenField.model_validate(dict(field) | {"cells": cells_of(field)}) for field in fields]
    return FieldList(items=items, total=len(items), next_offset=None)


def propose_fact(caller: Caller, client_id: Id, candidate: Candidate) -> Outcome:
    """Puts one fact through the bank's check, which may raise a card for the advisor. It is safe to repeat."""
    client = open_client(caller, client_id, "proposal")  # logged as a read: the outcome tells what the memory holds
    rules = rulebook()
    fact = candidate.as_fact(caller, rules.schema.fields)
    reader = CandidateReader(rules)
    if client.archived:
        raise Refused(f"Client {client.id} is archived, so its memory is read-only.")
    excluded = _excluded_arguments(candidate, reader)
    if excluded:
        source = fact.source.but(ref=str(caller.token), quote="")
        service.record_facts(client.id, [], judge=reader, user=caller.user, dropped=[source])
        return Outcome(outcome="not stored", reason=f"The exclusion policy forbids what is in: {', '.join(excluded)}.")

    may_corroborate = caller.channel != "mcp"  # An assistant may only have read the fact here.
    recorded = service.record_facts(client.id, [fact], judge=reader, user=caller.user, may_corroborate=may_corroborate)
    [result] = recorded.results
    if result is None:
        return Outcome(outcome="not stored", reason="Nothing more is taken from this source.")
    check = result.evaluation
    if check.outcome == "corroborate" and result.match:
        if may_corroborate:
            return _with_fact_and_card(client, result.match.fact, Outcome(outcome="corroborate", reason=KNOWN))
        return _with_fact_and_card(client, result.match.fact, Outcome(outcome="not stored", reason=KNOWN))
    if check.outcome in ("add", "ask advisor"):
        return _with_fact_and_card(client, fact, Outcome(outcome=check.outcome, reason=check.reason))
    return Outcome(outcome="not stored", reason=check.reason)


def _excluded_arguments(candidate: Candidate, reader: Reader) -> list[str]:
    """Return the names of the arguments that hold excluded words.

    The write service screens only prose. A tool can put words anywhere, even run together in an id.
    """
    prose = {"text": candidate.text, "quote": candidate.quote, "said_by": candidate.said_by}
    for column, value in candidate.cells.items():
        prose[f"cells.{column}"] = value
    excluded = [name for name, words in prose.items() if reader.redact(words) != words]

    ref = candidate.source_ref
    ref_as_words = " ".join(re.findall(NAME_PARTS, CAMEL_CASE_BREAK.sub(" ", ref)))
    if reader.redact_title(ref) != ref or reader.redact_title(ref_as_words) != ref_as_words:
        excluded.append("source_ref")
    return excluded


def _with_fact_and_card(client: Client, fact: Fact, outcome: Outcome) -> Outcome:
    """Return the outcome with the ids of the fact, and of the card that asks about it if there is one."""
    card_id = None
    for row in question_rows_of([client]).filter(state__in=UNSETTLED):
        if row.question.new == fact.id:
            card_id = row.id
            break
    return outcome.model_copy(update={"fact": fact.id, "card": card_id})
