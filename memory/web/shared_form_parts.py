"""These parts of forms are shared by the advisors' pages, the admin and the API."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import advisors
from memory.facts.fact import TEXT_LIMIT
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_amounts
from memory.text.values import Amount, When

MOST_LINES = 30


class DayInput(forms.DateInput):
    """This widget is the browser's own date picker."""

    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class PersonChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Offers colleagues or clients by their names."""

    def label_from_instance(self, obj: Any) -> str:
        if isinstance(obj, User):
            return obj.get_full_name()
        return f"{obj.name} · {obj.id}"


class ColleagueForm(forms.Form):
    """Asks for one of the other advisors."""

    colleague = PersonChoice(User.objects.none(), empty_label="Choose a colleague")

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.fields["colleague"].queryset = advisors().exclude(pk=user.pk).order_by("last_name")  # type: ignore[attr-defined]


def _input_with_hint(hint: str) -> forms.TextInput:
    return forms.TextInput(attrs={"placeholder": hint, "autocomplete": "off"})


class ValueForm(forms.Form):
    """Takes a fact's text, with an amount and a date that are written freely."""

    text = forms.CharField(max_length=TEXT_LIMIT)
    amount = forms.CharField(required=False, max_length=60, widget=_input_with_hint("With its currency"))
    due = forms.CharField(label="Date", required=False, max_length=60, widget=_input_with_hint("Day, month or year"))

    def clean_amount(self) -> Amount | None:
        text = self.cleaned_data["amount"]
        if not text:
            return None
        found = find_amounts(text)
        if len(found) != 1 or _has_digits_outside(text, found[0].start, found[0].end):
            raise forms.ValidationError("Write one amount with its currency, such as CHF 1,200,000.")
        return found[0].value

    def clean_due(self) -> When | None:
        text = self.cleaned_data["due"]
        if not text:
            return None
        try:
            return When.parse(text)
        except ValueError:
            found = find_dates(text, today=timezone.localdate())
        if len(found) != 1 or _has_digits_outside(text, found[0].start, found[0].end):
            raise forms.ValidationError("Write one date, such as 2027-03-31, March 2027 or 2027.")
        return found[0].value


def _has_digits_outside(text: str, start: int, end: int) -> bool:
    """Return whether a digit is left over beside the part of the text that was understood."""
    rest = text[:start] + text[end:]
    return any(character.isdigit() for character in rest)


class Lines(forms.CharField):
    """Takes one entry on each line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.Textarea(attrs={"rows": 4}), max_length=3000, **options)

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        has_short_line = any(sum(map(str.isalnum, line)) < 3 for line in lines)
        if len(lines) > MOST_LINES or has_short_line:
            raise forms.ValidationError(f"Write up to {MOST_LINES} lines, each with at least three letters.")
        return lines
