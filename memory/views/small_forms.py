"""These are the small forms of the clients' pages. The form for a whole fact is `memory.web.fact_form`."""

from datetime import date
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone
from pydantic import ValidationError

from memory.facts.fact import Fact
from memory.facts.text_and_quote_limits import TEXT_LIMIT
from memory.queries.typed.query import LONGEST_QUESTION, Query
from memory.text.strings import digest, fold
from memory.web.new_entry import new_fact
from memory.web.shared_form_parts import DayInput
from policies.loading import rulebook
from policies.rules.schema import Field

BASES = [("client-stated", "The client told me"), ("observed", "I saw or heard it"), ("estimated", "It is my estimate")]


class BasisForm(forms.Form):
    """Asks how the advisor knows a fact that they enter."""

    basis = forms.ChoiceField(label="How do you know?", choices=BASES)


class MeetingForm(forms.Form):
    """Takes a meeting or call that the calendar does not have."""

    text = forms.CharField(label="Subject", max_length=TEXT_LIMIT)
    day = forms.DateField(widget=DayInput, initial=timezone.localdate)
    channel = forms.ChoiceField(choices=[("meeting", "In person"), ("call", "A call")])

    def __init__(self, data: Any, field: Field) -> None:
        super().__init__(data)
        self._field = field

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > timezone.localdate():
            raise forms.ValidationError("Enter a meeting once it has taken place.")
        return day

    def fact(self, author: User) -> Fact:
        """Return the meeting as a fact. The same day and subject give the same key, so it is listed once."""
        values = self.cleaned_data
        key = digest(values["day"], fold(values["text"]))[:16]
        row = {"key": key, "text": values["text"], "date": values["day"], "cells": {"channel": values["channel"]}}
        return new_fact(author, self._field, basis="observed", **row)


class ReasonForm(forms.Form):
    """Asks why a fact is to be forgotten."""

    reason = forms.CharField(max_length=300, help_text="For the change log. Do not repeat the fact here.")


class AsOfForm(forms.Form):
    """Asks for the day as of which a page is shown."""

    as_of = forms.DateField(widget=DayInput, required=False)

    def past_day(self) -> date | None:
        """Return the day that is asked for, if it is before today."""
        if not self.is_valid():
            return None
        day: date | None = self.cleaned_data["as_of"]
        if day and day < timezone.localdate():
            return day
        return None


class ListForm(forms.Form):
    """Holds the state of the client list. A pressed button's value comes after the hidden one, and counts."""

    words = forms.CharField(required=False, max_length=LONGEST_QUESTION)
    query = forms.CharField(required=False, max_length=20_000)  # as JSON
    show = forms.ChoiceField(required=False, choices=[(name, name) for name in ("attention", "contact")])
    view = forms.ChoiceField(required=False, choices=[(name, name) for name in ("all", "attention", "contact")])
    sort = forms.RegexField(r"^-?(name|assets|contact|meeting|attention)$", required=False)
    page = forms.CharField(required=False)

    def clean_query(self) -> Query | None:
        if not self.cleaned_data["query"]:
            return None
        try:
            query = Query.model_validate_json(self.cleaned_data["query"])
        except ValidationError:
            raise forms.ValidationError("Remy could not read that filter, so the list is not filtered.") from None
        for condition in query.filters:
            if not rulebook().schema.fields.keys() >= set(condition.fields):
                raise forms.ValidationError("The bank no longer keeps what that filter asks, so it is not applied.")
        return query

    def clean(self) -> None:
        """A view that was just chosen replaces the one shown, and brings its own order."""
        view = self.cleaned_data.get("view")
        if view:
            self.cleaned_data["show"] = view.removeprefix("all")
            self.cleaned_data["sort"] = ""

    def value_of(self, name: str) -> Any:
        """Return a field's value, or an empty string if it has none that is valid."""
        self.is_valid()
        return self.cleaned_data.get(name) or ""
