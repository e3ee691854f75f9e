from datetime import date
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import advisors
from memory.facts.amounts import find_amounts
from memory.facts.dates import find_dates
from memory.facts.fact import TEXT_LIMIT, Fact, Source
from memory.facts.text import digest, fold, new_id
from memory.facts.values import Amount, When
from policies.schema import Field

BASES = [("client-stated", "The client told me"), ("observed", "I saw or heard it"), ("estimated", "It is my estimate")]


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class ValueForm(forms.Form):
    text = forms.CharField(label="Fact", max_length=TEXT_LIMIT)
    amount = forms.CharField(required=False, max_length=60, help_text="Such as CHF 1,200,000")
    due = forms.CharField(label="Date", required=False, max_length=60, help_text="A day, a month or a year")

    def clean_amount(self) -> Amount | None:
        if not (text := self.cleaned_data["amount"]):
            return None
        found = find_amounts(text)
        if len(found) != 1 or any(map(str.isdigit, text[: found[0].start] + text[found[0].end :])):
            raise forms.ValidationError("Write one amount with its currency, such as CHF 1,200,000.")
        return found[0].value

    def clean_due(self) -> When | None:
        if not (text := self.cleaned_data["due"]):
            return None
        try:
            return When.parse(text)
        except ValueError:
            found = find_dates(text, today=timezone.localdate())
        if len(found) != 1 or any(map(str.isdigit, text[: found[0].start] + text[found[0].end :])):
            raise forms.ValidationError("Write one date, such as 2027-03-31, March 2027 or 2027.")
        return found[0].value


class FactForm(ValueForm):
    """A new fact of one field, or what a stored one should say. A table's columns come from the schema."""

    def __init__(self, data: Any, field: Field, stored: Fact | None) -> None:
        initial = stored.model_dump(mode="json", include={"text", "amount", "due"}) | stored.cells if stored else {}
        super().__init__(data, initial=initial)
        self._field, self._stored = field, stored
        self._columns = [column for column in field.columns if not column.role]
        for column in self._columns:
            choices = [
                (choice, choice.capitalize())
                for choice in dict.fromkeys([*column.choices, initial.get(column.name) or ""])
            ]
            entry = forms.ChoiceField(choices=choices) if column.choices else forms.CharField(max_length=TEXT_LIMIT)
            entry.label, entry.required = column.label, False
            self.fields[column.name] = entry
        if field.ownership == "mirror":
            self.fields["text"].label = field.columns[0].label if field.columns else "The right value"
            for role in ("amount", "due"):
                if not (field.column_for(role) or (role == "amount" and field.takes_amount)):
                    del self.fields[role]
            if field.type == "amount":
                del self.fields["text"]
                self.fields["amount"].required = True
        self.fields["basis"] = forms.ChoiceField(label="How do you know?", choices=BASES)

    def fact(self, author: User) -> Fact:
        values, field, stored = self.cleaned_data, self._field, self._stored
        return _entered(
            author,
            field,
            key=stored.key if stored else "",
            person=stored.person if stored else "",
            text=values.get("text") or str(values["amount"]),
            amount=values.get("amount"),
            due=values.get("due"),
            cells={column.name: values[column.name] for column in self._columns if values[column.name]},
            date=stored.date if stored and field.holds == "events" else timezone.localdate(),
            basis=values["basis"],
        )


class MeetingForm(forms.Form):
    """A meeting or call that the calendar does not have."""

    text = forms.CharField(label="Subject", max_length=TEXT_LIMIT)
    day = forms.DateField(widget=DayInput, initial=timezone.localdate)
    channel = forms.ChoiceField(choices=[("meeting", "In person"), ("call", "A call")])

    def __init__(self, data: Any, field: Field) -> None:
        super().__init__(data)
        self._field = field

    def clean_day(self) -> date:
        if (day := self.cleaned_data["day"]) > timezone.localdate():
            raise forms.ValidationError("Enter a meeting once it has taken place.")
        return cast(date, day)

    def fact(self, author: User) -> Fact:
        values = self.cleaned_data
        key = digest(values["day"], fold(values["text"]))[:16]
        row = {"key": key, "text": values["text"], "date": values["day"], "cells": {"channel": values["channel"]}}
        return _entered(author, self._field, basis="observed", **row)


def _entered(author: User, field: Field, **values: Any) -> Fact:
    today = timezone.localdate()
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        said_by=author.get_full_name(),
        learned=today,
        origin="advisor-entered",
        sources=(Source(kind="chat", ref=f"form {new_id()}", date=today),),
        **values,
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300, help_text="For the change log. Do not repeat the fact here.")


class Choice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return obj.get_full_name() if isinstance(obj, User) else f"{obj.name} · {obj.id}"


class ColleagueForm(forms.Form):
    colleague = Choice(User.objects.none(), empty_label="Choose a colleague")

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.fields["colleague"].queryset = advisors().exclude(pk=user.pk).order_by("last_name")  # type: ignore[attr-defined]


class CoverForm(ColleagueForm):
    first_day = forms.DateField(widget=DayInput, initial=timezone.localdate)
    last_day = forms.DateField(widget=DayInput)


class AsOfForm(forms.Form):
    as_of = forms.DateField(widget=DayInput, required=False)
