"""This view takes what came from one source away from a client whom it is not about."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from memory.access import active_clients_of, read_client
from memory.mining.manual_filing import NOT_REFILED, facts_from, refile
from memory.queries.facts import fact_of
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import PersonChoice


@require_http_methods(["GET", "POST"])
def wrong_client(request: SignedIn, client_id: str, fact_id: str, place: int = 0) -> HttpResponse:
    """Retract all that came from one of the fact's sources, and file it under another client or none."""
    client = read_client(request.user, client_id, f"fact {fact_id[:16]}")
    sources = fact_of(client, fact_id).sources
    if place >= len(sources) or sources[place].kind in NOT_REFILED:
        raise Http404
    others = active_clients_of(request.user).exclude(pk=client.id).order_by("name")
    posted = request.POST if request.method == "POST" else None  # an empty post means "None of my clients"
    form = forms.Form(posted)
    form.fields["target"] = PersonChoice(others, label="It is about", required=False, empty_label="None of my clients")
    if form.is_valid():
        target = form.cleaned_data["target"]
        refile(request.user, client, sources[place], target)
        if target:
            messages.success(request, f"Retracted from {client.name}, and filed under {target.name}.")
        else:
            messages.success(request, f"Retracted from {client.name}.")
        return redirect("today")
    context = {"client": client, "form": form, "source": sources[place], "facts": facts_from(client, sources[place])}
    return render(request, "facts/wrong_client.html", context)
