"""Defines the form field in which an admin chooses an advisor."""

from typing import Any

from django import forms


class AdvisorField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Offers advisors, each with their username, since two can have one name."""

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.get_full_name()} ({obj})"
