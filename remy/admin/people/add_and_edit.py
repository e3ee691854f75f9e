"""Provides the pages that add a person and edit their details, roles and sign-in. The rules are in `remy.accounts`."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from memory.access import ADMIN, ADVISOR, COMPLIANCE, ROLES, SECURITY
from memory.models import Cover
from memory.queries.client_counts import count_moved_away
from memory.queries.runs import worker
from memory.web.requests import SignedIn
from remy.accounts import invitations, move_book_and_cover, people
from remy.accounts.users import username_from
from remy.admin.compliance.responses import posted, refusals_on
from remy.admin.people.list_page import standings_of
from remy.admin.people.new_links import is_only_on_this_computer, make_link, take_new_links
from remy.models import ConfigChange

LATEST_CHANGES = 5  # on a person's page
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


def add_person(request: SignedIn) -> HttpResponse:
    """Add a person, and show the link that invites them."""
    role = request.GET.get("role")
    initial = {
        "username": request.GET.get("username", ""),
        "name": request.GET.get("name", ""),
        "roles": [role if role in ROLES else ADVISOR],
    }
    form = NewcomerForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            person = people.add_person(**form.cleaned_data, by=request.user)
            make_link(request, person)
            messages.success(request, f"Added {person.get_full_name()}.")
            return redirect("admin:person", person.pk)
    return TemplateResponse(request, "admin/people/add.html", {"form": form, "title": "Add a person"})


def person_page(request: SignedIn, person_id: int) -> HttpResponse:
    """Show a person, and save their details."""
    person = get_object_or_404(User, pk=person_id)
    [standing] = standings_of([person])
    initial = {"name": person.get_full_name(), "email": person.email, "roles": standing.roles}
    form = DetailsForm(posted(request), initial=initial)
    if standing.identity:
        form.fields["roles"].disabled = True
        form.fields["roles"].required = False
        form.fields["roles"].help_text = "Each sign-in takes them from the groups of the work account."
    if form.is_valid():
        with refusals_on(form):
            people.change_person(User.objects.get(pk=person.pk), **form.cleaned_data, by=request.user)
            messages.success(request, "Saved.")
            return redirect("admin:person", person.pk)

    covers = Cover.objects.filter(Q(advisor=person) | Q(deputy=person), last_day__gte=timezone.localdate())
    context = {
        "person": person,
        "standing": standing,
        "form": form,
        "new_links": take_new_links(request),
        "is_only_on_this_computer": is_only_on_this_computer(request),
        "covers": covers.select_related("advisor", "deputy").order_by("first_day"),
        "move": move_book_and_cover.move_under_way(person),
        "worker": worker(),
        "moved_away": count_moved_away(person),
        "how_a_move_holds": move_book_and_cover.HOW_A_MOVE_HOLDS.format(former=person),
        "changes": ConfigChange.objects.filter(concerns__contains=f" {person} ")[:LATEST_CHANGES],
    }
    return TemplateResponse(
        request, "admin/people/person.html", context | {"title": person.get_full_name() or person.username}
    )


def press_button(request: SignedIn, person_id: int) -> HttpResponse:
    """Do what a button on a person's page asks, and return there."""
    person = get_object_or_404(User, pk=person_id)
    action = request.POST.get("action")
    if action == "invite":
        make_link(request, person)
    elif action == "withdraw":
        invitations.withdraw(person, by=request.user)
        messages.success(request, "The link no longer works.")
    elif action == "confirm":
        people.confirm_work_account(person, by=request.user)
        messages.success(request, f"The work account of {person} is confirmed.")
    elif action == "reactivate":
        people.reactivate(person, by=request.user)
        messages.success(request, f"{person} is active again.")
    for cover in Cover.objects.filter(Q(advisor=person) | Q(deputy=person)):
        if request.POST.get("end-cover") == str(cover.pk):
            move_book_and_cover.end_cover(cover, by=request.user)
            move_book_and_cover.begin_jobs()
            messages.success(request, "The cover has ended.")
    return redirect("admin:person", person.pk)
