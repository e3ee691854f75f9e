"""This is the one form in which an advisor states a fact: a card's Edit, a fact's Correct, and a new entry."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from memory.check.six_questions import can_be_stated
from memory.fact_as_prose import spell
from memory.facts.edited_figures import names_amount, names_date, with_amount_corrected
from memory.facts.fact import ENDED, HANDLING_RULE, PERIOD, TEXT_LIMIT, UP_TO, Fact, Source
from memory.models import Client
from memory.queries.facts import facts_of
from memory.service import Edit
from memory.text.digests_and_ids import new_id
from memory.text.finding_amounts import find_amounts
from memory.text.person_and_company_names import holders_of
from memory.text.values import Amount, When
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import DayInput, ValueForm
from policies.loading import rulebook
from policies.rules.schema import Column, Field

Choices = list[tuple[str, str]]
SECOND = "second"  # the prefix of the second part's inputs
CELL = "cell_"  # keeps a bank's column names apart from the form's own
SOMEONE_ELSE = "*"  # the choice of an owner whose name is then typed
LONGEST_NAME = 100  # characters
# Cells that a fact of any field can have. The form shows those that it has, under whichever field is chosen.
COMMON_COLUMNS = (
    Column(name=PERIOD, type="enum", choices=("month", "quarter", "year")),
    Column(name=UP_TO, type="text"),
    Column(name=ENDED, type="enum", choices=("yes",)),
    Column(name=HANDLING_RULE, type="text"),
)
# A dash or the word "minus" before the first digit.
MINUS = re.compile(r"^\D*(?:[-−–]|\bminus\b)\D*\d", re.IGNORECASE)

BASES = [("client-stated", "The client told me"), ("observed", "I saw or heard it"), ("estimated", "It is my estimate")]


@dataclass(frozen=True)
class People:
    """These are the people whom a client's fact can be about, and those who can owe something."""

    client: str
    household: list[str]
    advisors: list[str]

    @classmethod
    def around(cls, client: Client, user: User) -> "People":
        """Gather the household, each holder of a joint account, the advisor and a deputy who is at work."""
        names = holders_of(client.name)
        for member in facts_of(client, field="household", status="current"):
            names.append(member.text)
        household = [name for name in dict.fromkeys(names) if name != client.name]
        advisors = dict.fromkeys([client.advisor.get_full_name(), user.get_full_name()])
        return cls(client.name, household, list(advisors))

    def subjects(self, present: str) -> Choices:
        """Return the choices for whom it is about. Someone who has left the household stays on their own facts."""
        choices = [("", self.client)]
        for name in dict.fromkeys([*self.household, present]):
            if name:
                choices.append((name, name))
        return choices

    def owners(self) -> Choices:
        """Return the choices for who owes it."""
        choices = [("", "Not said")]
        for name in self.advisors:
            choices.append((name, f"{name} (advisor)"))
        choices.append((self.client, f"{self.client} (client)"))
        for name in self.household:
            choices.append((name, name))
        choices.append((SOMEONE_ELSE, "Someone else…"))
        return choices


class PartForm(ValueForm):
    """This is the form of one fact. The chosen field decides which inputs follow the wording."""

    def __init__(self, start: Fact, people: People, typed: Mapping[str, str], *, prefix: str, is_bound: bool) -> None:
        """Show `start`, with whatever was `typed` laid over it. `typed` names its inputs without the prefix."""
        self._start = start
        self._people = people
        self._values = self._values_of(start) | dict(typed)
        self.prefix = prefix
        data = {self.add_prefix(name): value for name, value in self._values.items()}
        super().__init__(data if is_bound else None, initial=self._values, prefix=prefix, label_suffix="")

        fields = rulebook().schema.fields
        self.is_report = start.origin == "core-sync"  # of a difference, which concerns that one value
        self.chosen = fields[start.field]
        if not self.is_report:
            self.chosen = fields.get(self._values["field"], self.chosen)
        self.is_mirror = self.chosen.ownership == "mirror"
        self._add_wording()
        if not self.is_report:
            self.fields["field"] = forms.ChoiceField(label="File under", choices=_fields_by_page(start.field))
        if not self.is_mirror:
            self.fields["about"] = forms.ChoiceField(choices=people.subjects(start.person), required=False)
        self._add_amount_and_dates()
        for column in _columns_of(self.chosen, self._start):
            self._add_cell(column)
        self.order_fields(["text", "field", "about"])

    @property
    def details(self) -> list[forms.BoundField]:
        """The inputs that depend on the field."""
        return [entry for entry in self if entry.name not in ("text", "field")]

    @property
    def hint(self) -> str:
        """What belongs in the field, for an advisor who has just chosen it."""
        if self._start.text and self.chosen.id == self._start.field:
            return ""
        return self.chosen.description

    @property
    def set_aside(self) -> dict[str, str]:
        """What was typed for another field. It travels along, in case the advisor goes back to that field."""
        return {self.add_prefix(name): value for name, value in self._values.items() if name not in self.fields}

    def edit(self) -> Edit:
        """Return what a valid form says."""
        values = self.cleaned_data
        return Edit(
            field=self.chosen.id,
            person=values.get("about", ""),
            text=values["text"],
            amount=values.get("amount"),
            due=values.get("due"),
            date=values.get("day", self._start.date),
            cells=self._cells(),
        )

    def clean_amount(self) -> Amount | None:
        text = self.cleaned_data["amount"]
        if self.is_mirror and self.chosen.columns:  # a core system's table can hold a loss
            return super().clean_amount()
        if MINUS.match(text):
            raise forms.ValidationError("An amount cannot be negative. For a debt or a cost, choose that field.")
        if text == str(self._start.amount):  # which may have been read without a currency
            return self._start.amount
        return super().clean_amount()

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > timezone.localdate() and day != self._start.date:
            raise forms.ValidationError("This cannot be in the future.")
        return day

    def clean(self) -> None:
        """Tidy the spaces, and see to it that the wording agrees with the amount and the date."""
        values = self.cleaned_data
        for name, value in values.items():
            if isinstance(value, str) and isinstance(self.fields[name], forms.CharField):
                values[name] = " ".join(value.split())
        if values.get("owed_by") == SOMEONE_ELSE and values.get("owed_by_name") == "":
            self.add_error("owed_by_name", "Write the name of whoever owes it.")
        if self._is_bare_amount:
            values["text"] = str(values.get("amount"))
        elif values.get("text") and values.get("amount") and self._start.amount:
            self._keep_in_step(values["text"], self._start.amount, values["amount"])
        if values.get("text") and values.get("due") and self._start.due:
            self._refuse_old_date(values["text"], self._start.due, values["due"])

    def _refuse_old_date(self, text: str, old: When, new: When) -> None:
        """Add an error if the date was changed and the wording still names the old one."""
        if not old.overlaps(new) and names_date(text, old, said_on=self._start.source.date):
            self.add_error("text", f"The wording still names the old date, {spell(old)}. Change it there too.")

    @property
    def _is_bare_amount(self) -> bool:
        """Whether the field is a core value that is only an amount, and so has no wording of its own."""
        return self.is_mirror and self.chosen.type == "amount"

    def _keep_in_step(self, text: str, old: Amount, new: Amount) -> None:
        """See to it that the wording and the amount do not name different figures."""
        if new != old:
            corrected = with_amount_corrected(text, old, new)
            if corrected is None or len(corrected) > TEXT_LIMIT:
                self.add_error("text", f"The wording still names the old amount, {old}. Change it there too.")
            else:
                self.cleaned_data["text"] = corrected
        elif names_amount(self._start.text, old) and not names_amount(text, old):
            for found in find_amounts(text)[:1]:
                self.add_error("amount", f"The wording now says {found.value}. Change the amount too, or empty it.")

    def _values_of(self, fact: Fact) -> dict[str, str]:
        """Return a fact as the values of the inputs, by their names."""
        values = {"text": fact.text, "field": fact.field, "about": fact.person, "day": str(fact.date)}
        values["amount"] = str(fact.amount or "")
        values["due"] = spell(fact.due) if fact.due else ""
        for column in _columns_of(rulebook().schema.fields[fact.field], fact):
            cell = fact.cells.get(column.name)
            if cell is None:
                continue
            if not _names_who_owes(column):
                values[CELL + column.name] = cell
            elif cell in dict(self._people.owners()):
                values["owed_by"] = cell
            else:
                values["owed_by"] = SOMEONE_ELSE
                values["owed_by_name"] = cell
        return values

    def _add_wording(self) -> None:
        """Add the input for the text. A report on a bare amount has none."""
        label = "Wording"
        if self.is_report:
            label = self.chosen.columns[0].label if self.chosen.columns else "The right value"
        widget = forms.Textarea(attrs={"rows": 3})
        is_needed = not self._is_bare_amount
        self.fields["text"] = forms.CharField(label=label, max_length=TEXT_LIMIT, widget=widget, required=is_needed)
        if self.is_report and not is_needed:
            del self.fields["text"]

    def _add_amount_and_dates(self) -> None:
        """Keep the inputs for an amount and a due date where the field takes them, and add one for its day."""
        self.fields["amount"].required = self._is_bare_amount
        if self.is_mirror and not self.chosen.takes_amount:
            del self.fields["amount"]
        if self.is_mirror and not self.chosen.column_for("due"):
            del self.fields["due"]
        if not self.is_mirror and (self.chosen.holds == "events" or self.chosen.column_for("date")):
            label = "Took place on" if self.chosen.holds == "events" else "Known since"
            self.fields["day"] = forms.DateField(label=label, widget=DayInput)

    def _add_cell(self, column: Column) -> None:
        """Add the input for one column. A column with a role is filled from the text, the amount or a date."""
        if column.role:
            return
        name = CELL + column.name
        if _names_who_owes(column):
            self.fields["owed_by"] = forms.ChoiceField(
                label="Who owes it", choices=self._people.owners(), required=False
            )
            self.fields["owed_by_name"] = forms.CharField(label="Their name", max_length=LONGEST_NAME, required=False)
        elif column.choices:
            self.fields[name] = forms.ChoiceField(label=column.label, choices=self._choices(column), required=False)
        else:
            self.fields[name] = forms.CharField(label=column.label, max_length=TEXT_LIMIT, required=False)

    def _choices(self, column: Column) -> Choices:
        """Return a column's choices. A stored value stays among them after the bank has dropped it."""
        words = list(column.choices)
        stored = self._start.cells.get(column.name)
        if stored and stored not in words and self.chosen.id == self._start.field:
            words.append(stored)
        choices = [("", "Not said")]
        for word in words:
            choices.append((word, word.capitalize()))
        return choices

    def _cells(self) -> dict[str, str]:
        """Return the cells that a valid form fills, by the name of their column."""
        values = self.cleaned_data
        cells = {}
        for column in _columns_of(self.chosen, self._start):
            cell = values.get(CELL + column.name)
            if _names_who_owes(column):
                cell = values["owed_by_name"] if values["owed_by"] == SOMEONE_ELSE else values["owed_by"]
            if cell:
                cells[column.name] = cell
        return cells


class Editor:
    """An editor holds the form of one fact, or those of the two that it is split into.

    `start` is the fact that it is prefilled from, stored or not. The form posts to `action` both to be saved and,
    by htmx, to be drawn again with another field or another number of parts.
    """

    def __init__(self, request: SignedIn, client: Client, start: Fact, *, action: str) -> None:
        self.start = start
        self.action = action
        self._request = request
        posted = request.POST
        step = posted.get("redraw", "")
        self.is_redrawn = bool(step)

        people = People.around(client, request.user)
        is_bound = bool(posted) and not self.is_redrawn
        first = _typed_in(posted, prefix="")
        second = first if step == "split" else _typed_in(posted, prefix=f"{SECOND}-")
        self.parts = [PartForm(start, people, first, prefix="", is_bound=is_bound)]
        if second and step != "join" and start.origin != "core-sync":
            self.parts.append(PartForm(start, people, second, prefix=SECOND, is_bound=is_bound))

    @property
    def can_split(self) -> bool:
        return len(self.parts) == 1 and not self.parts[0].is_report

    def is_valid(self) -> bool:
        """Return whether it was sent to be saved, and every part is in order."""
        return all(part.is_valid() for part in self.parts)

    def edits(self) -> list[Edit]:
        """Return what the parts of a valid form say."""
        return [part.edit() for part in self.parts]

    def redraw(self) -> HttpResponse:
        """Answer htmx with the parts as they now stand. Nothing is checked or stored."""
        return render(self._request, "facts/_form.html", {"editor": self})


def _typed_in(posted: Mapping[str, Any], *, prefix: str) -> dict[str, str]:
    """Pick one part's inputs out of all that was posted."""
    typed = {}
    for key in posted:
        name = key.removeprefix(prefix)
        is_input = name in ("text", "field", "about", "amount", "due", "day", "owed_by", "owed_by_name")
        if key.startswith(prefix) and (is_input or name.startswith(CELL)):
            typed[name] = posted[key]
    return typed


def _columns_of(field: Field, start: Fact) -> list[Column]:
    """Return the field's columns, and those of the common ones that the fact has a cell for."""
    columns = list(field.columns)
    names = {column.name for column in columns}
    for column in COMMON_COLUMNS:
        if column.name in start.cells and column.name not in names:
            columns.append(column)
    return columns


def _names_who_owes(column: Column) -> bool:
    """Return whether the column holds the name of an open item's owner."""
    return column.name == "owner" and not column.choices and not column.role


def _fields_by_page(present: str) -> list[tuple[str, Choices]]:
    """Return the choices for "File under", by page. The fact's present field is always among them."""
    groups = []
    for page in rulebook().schema.pages.values():
        fields = [field for field in page.fields if can_be_stated(field) or field.id == present]
        fields.sort(key=lambda field: field.ownership == "mirror")
        if fields:
            groups.append((page.title, [(field.id, _label(field)) for field in fields]))
    return groups


def _label(field: Field) -> str:
    if field.ownership == "mirror":
        return f"{field.label} (core system)"
    return field.label


def new_fact(author: User, field: Field, *, source: Source | None = None, **values: Any) -> Fact:
    """Return an unsaved fact with the given attributes. Without a source, the form itself is its source."""
    today = timezone.localdate()
    if source is None:
        source = Source(kind="chat", ref=f"form {new_id()}", date=today)
    defaults = {"text": "", "said_by": author.get_full_name(), "date": source.date, "basis": "client-stated"}
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        learned=today,
        origin="advisor-entered",
        sources=(source,),
        **defaults | values,
    )


class BasisForm(forms.Form):
    """Asks how the advisor knows a fact that they enter."""

    basis = forms.ChoiceField(label="How do you know?", choices=BASES)
