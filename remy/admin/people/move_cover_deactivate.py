"""Provides the pages that move a person's book, grant cover for it, or deactivate them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from memory.access import advisors
from memory.queries.client_counts import book_size
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import DayInput
from remy.accounts import move_book_and_cover, people
from remy.admin.compliance.responses import posted, refusals_on
from remy.admin.people.advisor_field import AdvisorField
from remy.sources.run_report import counted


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


def move_book(request: SignedIn, person_id: int) -> HttpResponse:
    """Ask who takes over a person's book, and move it."""
    person = get_object_or_404(User, pk=person_id)
    form = MoveForm(posted(request), person)
    if form.is_valid():
        with refusals_on(form):
            successor = form.cleaned_data["successor"]
            _begin_move(request, move_book_and_cover.move_book(person, successor, by=request.user), successor)
            return redirect("admin:person", person.pk)
    return TemplateResponse(
        request,
        "admin/people/move.html",
        _on_book(person, form) | {"title": f"Move the book of {person.get_full_name()}"},
    )


def deactivate(request: SignedIn, person_id: int) -> HttpResponse:
    """Say what deactivating a person does, ask who takes over, and do it."""
    person = get_object_or_404(User, pk=person_id)
    form = LeaverForm(posted(request), person)
    if form.is_valid():
        with refusals_on(form):
            successor = form.cleaned_data.get("successor")
            count = people.deactivate(person, successor=successor, by=request.user)
            messages.success(request, f"{person.get_full_name()} is deactivated.")
            if successor:
                _begin_move(request, count, successor)
            return redirect("admin:person", person.pk)
    return TemplateResponse(
        request,
        "admin/people/deactivate.html",
        _on_book(person, form) | {"title": f"Deactivate {person.get_full_name()}"},
    )


def grant_cover(request: SignedIn, person_id: int) -> HttpResponse:
    """Ask who covers a person's book and when, and grant it."""
    person = get_object_or_404(User, pk=person_id)
    form = DeputyForm(posted(request), person)
    if form.is_valid():
        with refusals_on(form):
            move_book_and_cover.grant_cover(person, **form.cleaned_data, by=request.user)
            move_book_and_cover.begin_jobs()
            messages.success(request, "The cover is granted.")
            return redirect("admin:person", person.pk)
    return TemplateResponse(
        request, "admin/people/cover.html", _on_book(person, form) | {"title": f"Cover for {person.get_full_name()}"}
    )


def _begin_move(request: SignedIn, count: int, successor: User) -> None:
    move_book_and_cover.begin_jobs()
    messages.success(request, f"{successor.get_full_name()} takes over {counted(count, 'client')}.")


def _on_book(person: User, form: Any) -> dict[str, Any]:
    """Return the context of a page that asks about a person's book."""
    return {
        "person": person,
        "form": form,
        "client_count": book_size(person),
        "how_a_move_holds": move_book_and_cover.HOW_A_MOVE_HOLDS.format(former=person),
    }
