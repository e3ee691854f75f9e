"""Lists people, and takes each change to one. The rules are in `remy.accounts`."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from memory.access import ADVISOR, ROLES
from memory.models import Cover
from memory.queries.client_counts import book_size, count_moved_away
from memory.queries.runs import worker
from memory.web.requests import SignedIn
from remy.accounts import invitations, move_book_and_cover, people
from remy.admin.compliance.responses import posted, refusals_on
from remy.admin.people.forms import DeputyForm, DetailsForm, LeaverForm, MoveForm, NewcomerForm
from remy.admin.people.new_links import is_only_on_this_computer, make_link, take_new_links
from remy.admin.people.sign_in_and_book_size import standings_of
from remy.models import ConfigChange, UnopenedClient
from remy.sources.run_report import counted

PEOPLE_PER_PAGE = 50
LATEST_CHANGES = 5  # on a person's page


def people_list(request: SignedIn) -> HttpResponse:
    """List everyone, or those who fit the search, with the deactivated last."""
    search = request.GET.get("q", "").replace("\0", "")[:150]
    users = User.objects.prefetch_related("groups").order_by("-is_active", "last_name", "username")
    for word in search.split():
        in_name = Q(first_name__icontains=word) | Q(last_name__icontains=word) | Q(username__icontains=word)
        users = users.filter(in_name | Q(email__icontains=word) | Q(groups__name__iexact=word)).distinct()
    rows = Paginator(users, PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "rows": rows,
        "standings": standings_of(list(rows)),
        "search": search,
        "has_compliance": people.officers().exists(),
        "unopened_count": UnopenedClient.objects.count(),
    }
    return _page(request, "list", "People", context)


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
    return _page(request, "add", "Add a person", {"form": form})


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
    return _page(request, "person", person.get_full_name() or person.username, context)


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


def move_book(request: SignedIn, person_id: int) -> HttpResponse:
    """Ask who takes over a person's book, and move it."""
    person = get_object_or_404(User, pk=person_id)
    form = MoveForm(posted(request), person)
    if form.is_valid():
        with refusals_on(form):
            successor = form.cleaned_data["successor"]
            _begin_move(request, move_book_and_cover.move_book(person, successor, by=request.user), successor)
            return redirect("admin:person", person.pk)
    return _page(request, "move", f"Move the book of {person.get_full_name()}", _on_book(person, form))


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
    return _page(request, "deactivate", f"Deactivate {person.get_full_name()}", _on_book(person, form))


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
    return _page(request, "cover", f"Cover for {person.get_full_name()}", _on_book(person, form))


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


def _page(request: SignedIn, template: str, title: str, context: dict[str, Any]) -> TemplateResponse:
    return TemplateResponse(request, f"admin/people/{template}.html", context | {"title": title})
