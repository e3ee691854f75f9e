"""Adds the first advisor and someone from compliance, by one form on the checklist."""

from typing import Any

from django import forms
from django.db import transaction

from memory.access import ADVISOR, COMPLIANCE
from memory.web.requests import SignedIn
from remy.accounts.people import add_person, officers
from remy.accounts.users import username_from
from remy.admin.people.new_links import make_link


class FirstPeopleForm(forms.Form):
    """Asks for the name and address of each. The fields are named after the roles."""

    advisor_name = forms.CharField(label="Advisor's full name", max_length=150)
    advisor_email = forms.EmailField(label="Advisor's mail address", max_length=254)
    compliance_name = forms.CharField(label="Compliance officer's full name", max_length=150, required=False)
    compliance_email = forms.EmailField(label="Compliance officer's mail address", max_length=254, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")
        if officers().exists():
            del self.fields["compliance_name"]
            del self.fields["compliance_email"]
        elif data and (data.get("compliance_name") or data.get("compliance_email")):
            self.fields["compliance_name"].required = True
            self.fields["compliance_email"].required = True

    def save(self, request: SignedIn) -> None:
        """Add and invite all of them, or raise Refused or ValidationError and add none."""
        people = []
        with transaction.atomic():
            for role in (ADVISOR, COMPLIANCE):
                name = " ".join(self.cleaned_data.get(f"{role}_name", "").split())
                email = self.cleaned_data.get(f"{role}_email", "")
                if name:
                    people.append(
                        add_person(username_from(email), name=name, email=email, roles=[role], by=request.user)
                    )
        for person in people:
            make_link(request, person)
