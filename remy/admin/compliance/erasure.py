"""Provides the pages on which one person asks for a client's erasure, and a second decides it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from memory import service
from memory.access import SECURITY, note_read, overseen_client
from memory.models import Removal
from memory.queries.phrases_in_folders import names_of
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import Lines
from remy.admin.compliance.removal_checklist import ReferenceForm, checklist_of, choice_in
from remy.admin.compliance.responses import posted, refusals_on, render_page


class ErasureForm(ReferenceForm):
    """Takes the names by which an erased client is found in other folders."""

    names = Lines(label="Names and addresses to look for in other folders", help_text="One on each line")


def request_erasure(request: SignedIn, client_id: str) -> HttpResponse:
    """Ask for the client's names, show the checklist of what an erasure touches, and file the request."""
    client = overseen_client(request.user, client_id, also=SECURITY)
    note_read(request.user, "erasure form", [client])
    form = ErasureForm(posted(request), initial={"names": "\n".join(names_of(client))})
    listing = None
    if form.is_valid() and "back" not in request.POST:
        choice = choice_in(request)
        with refusals_on(form):
            plan = service.plan_erasure(request.user, client.id, form.cleaned_data["names"])
            listing = checklist_of(plan, request.user, choice)
            if choice:
                asked = service.request_erasure(request.user, client.id, choice=choice, **form.cleaned_data)
                return redirect("admin:removal", asked.id)
    return render_page(
        request, "erasure_request", f"Erase client {client.id}", client=client, form=form, listing=listing
    )


def decide_erasure(request: SignedIn, removal: Removal) -> HttpResponse:
    """Show the checklist of a waiting erasure, and carry the erasure out or call it off."""
    user = request.user
    form = forms.Form(posted(request))
    choice = choice_in(request)
    if form.is_valid():
        with refusals_on(form):
            if "withdraw" in request.POST:
                service.withdraw_erasure(user, removal.id)
                messages.success(request, "The erasure is called off.")
                return redirect("admin:removals")
            if choice:
                done = service.erase(user, removal.id, choice)
                return redirect("admin:removal", done.id)
    client = overseen_client(user, removal.client, also=SECURITY)
    note_read(user, "erasure request", [client])
    is_own = removal.requested_by == user.get_username()
    listing = checklist_of(service.plan_waiting_erasure(user, removal.id), user, choice)
    context = {"removal": removal, "client": client, "listing": listing, "is_own": is_own}
    return render_page(request, "erasure_approval", f"Erasure of client {client.id}", form=form, **context)
