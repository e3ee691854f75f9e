from datetime import date
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import advisors
from memory.facts.fact import TEXT_LIMIT, Fact, Source
from memory.text.strings import digest, fold, new_id
from memory.web.forms import DayInput
from policies.rules.schema import Field

BASES = [("client-stated", "The client told me"), ("observed", "I saw or heard it"), ("estimated", "It is my estimate")]


class BasisForm(forms.Form):
    basis = forms.ChoiceField(label="How do you know?", choices=BASES)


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
        return new_fact(author, self._field, basis="observed", **row)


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
