"""Defines the forms for a person, for the move of their book and for their cover."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import ADMIN, ADVISOR, COMPLIANCE, SECURITY, advisors
from memory.queries.client_counts import book_size
from memory.web.shared_form_parts import DayInput
from remy.accounts.users import username_from

ROLE_CHOICES = [
    (ADVISOR, "Advisor: looks after a book of clients"),
    (COMPLIANCE, "Compliance: reads every client, and sets the policies"),
    (SECURITY, "Security: sees clients' names, the read log and erasures"),
    (ADMIN, "Admin: runs Remy, and sees no client"),
]


class DetailsForm(forms.Form):
    """Takes a person's name, address and roles."""

    name = forms.CharField(label="Full name", max_length=150, help_text="As it stands in mail and transcripts.")
    email = forms.EmailField(
        label="Mail address", max_length=254, required=False, help_text="For an advisor, the mailbox that Remy reads."
    )
    roles = forms.MultipleChoiceField(
        choices=ROLE_CHOICES,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one role. To shut someone out, deactivate them."},
    )

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> None:
        if ADVISOR in self.cleaned_data.get("roles", ()) and self.cleaned_data.get("email") == "":
            self.add_error("email", "An advisor needs an address, by which Remy knows their own mail.")


class NewcomerForm(DetailsForm):
    """Takes a new person, with the username that they keep for good."""

    username = forms.CharField(
        max_length=150,
        required=False,
        help_text="Leave it empty to take what stands before the @. It cannot be changed.",
        widget=forms.TextInput(attrs={"autocapitalize": "none", "autocomplete": "off"}),
    )

    field_order = ["name", "email", "username", "roles"]

    def clean_username(self) -> str:
        address = self.cleaned_data.get("email", "")
        username: str = self.cleaned_data["username"] or username_from(address)
        if not username and "email" not in self.errors:
            raise forms.ValidationError("Give a username, or a mail address.")
        return username


class AdvisorField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Offers advisors, each with their username, since two can have one name."""

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.get_full_name()} ({obj})"


class AdvisorChoice(AdvisorField):
    """Offers all advisors but one."""

    def __init__(self, label: str, other_than: User, **options: Any) -> None:
        colleagues = advisors().exclude(pk=other_than.pk).order_by("last_name", "username")
        super().__init__(colleagues, label=label, **{"empty_label": "Choose an advisor"} | options)


class MoveForm(forms.Form):
    """Asks who takes over a book."""

    def __init__(self, data: Any, person: User) -> None:
        super().__init__(data)
        self.fields["successor"] = AdvisorChoice("Move the clients to", person)


class LeaverForm(forms.Form):
    """Asks who takes over a leaver's book, if they have one."""

    confirmed = forms.BooleanField(widget=forms.HiddenInput, initial=True)

    def __init__(self, data: Any, person: User) -> None:
        super().__init__(data)
        if book_size(person):
            self.fields["successor"] = AdvisorChoice(
                "Move the clients to",
                person,
                required=False,
                empty_label="Nobody yet",
                help_text="Until they are moved, nobody looks after them or screens them.",
            )


class DeputyForm(forms.Form):
    """Asks who covers a book, and on which days."""

    first_day = forms.DateField(widget=DayInput, initial=timezone.localdate)
    last_day = forms.DateField(widget=DayInput)

    def __init__(self, data: Any, person: User) -> None:
        super().__init__(data)
        self.fields["deputy"] = AdvisorChoice("Deputy", person)
        self.order_fields(["deputy"])
