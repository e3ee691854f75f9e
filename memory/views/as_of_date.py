"""Reads the earlier day as of which a client's page is shown."""

from datetime import date

from django import forms
from django.utils import timezone

from memory.web.shared_form_parts import DayInput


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
