"""This view lets an advisor forget a fact."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from memory import service
from memory.access import read_client
from memory.queries.facts import fact_of
from memory.reading.reader import Reader
from memory.views.fact_drawer import drawer_of
from memory.web.requests import SignedIn
from policies.loading import rulebook


class ReasonForm(forms.Form):
    """Asks why a fact is to be forgotten."""

    reason = forms.CharField(max_length=300, help_text="For the change log. Do not repeat the fact here.")


@require_http_methods(["GET", "POST"])
def forget(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Ask for a reason, and then forget the fact."""
    client = read_client(request.user, client_id, f"fact {fact_id[:16]}")
    fact = fact_of(client, fact_id)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        service.forget(request.user, client.id, fact.id, reason=form.cleaned_data["reason"], judge=Reader(rulebook()))
        messages.success(request, "Forgotten.")
        return redirect("page", client.id, fact.page)
    return render(request, "facts/forget.html", {"client": client, "form": form, **drawer_of(client, fact, None)})
