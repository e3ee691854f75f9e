from django import forms
from django.utils import timezone

from memory.facts.fact import TEXT_LIMIT
from memory.text.amounts import find_amounts
from memory.text.dates.finding import find_dates
from memory.text.values import Amount, When


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def _hinting(hint: str) -> forms.TextInput:
    return forms.TextInput(attrs={"placeholder": hint, "autocomplete": "off"})


class ValueForm(forms.Form):
    text = forms.CharField(max_length=TEXT_LIMIT)
    amount = forms.CharField(required=False, max_length=60, widget=_hinting("With its currency"))
    due = forms.CharField(label="Date", required=False, max_length=60, widget=_hinting("Day, month or year"))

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
