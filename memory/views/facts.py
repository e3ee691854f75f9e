"""One fact: its provenance, and what an advisor can do about it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from memory import service
from memory.access import active_clients_of, client_of, read_client
from memory.facts.derived import is_open, predecessors
from memory.facts.fact import LOOKS_DONE, Fact
from memory.mining.manual_filing import NOT_REFILED, facts_from, refile
from memory.models import Client
from memory.queries.facts import fact_of, facts_of, last_sync
from memory.queries.rows import question_rows_of
from memory.reading.reader import Reader
from memory.views.forms import Choice, ReasonForm
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rules.screening import FINDINGS

GET_OR_POST = require_http_methods(["GET", "POST"])


def drawer_of(client: Client, fact: Fact, revision: int | None) -> dict[str, Any]:
    schema, can_change = rulebook().schema, revision is None and not client.archived
    field, is_mirrored = schema.fields.get(fact.field), fact.is_mirrored(schema)
    question = question_rows_of([client]).filter(new=fact.id).exclude(state="closed").first()
    is_asked = can_change and (question or fact.disputed)
    can_change &= fact.field != FINDINGS  # which only signatures settle
    is_current = can_change and fact.status == "current" and field is not None
    return {
        "fact": fact,
        "synced": last_sync(fact, client, schema) if revision is None else None,
        "earlier": predecessors(fact, facts_of(client, revision, status="history", key__in=["", fact.key]))[::-1],
        "is_asked": is_asked,
        "card": question.id if question else "",
        "opens_sources": revision is None,  # an earlier state may have had other sources
        "can_correct": is_current and not is_mirrored,
        "can_report": is_current and fact.origin == "core-sync" and field and field.holds != "events",
        "can_close": is_current and fact.field in schema.open_item_fields and is_open(fact, schema),
        "can_keep_open": is_current and LOOKS_DONE in fact.caveats,
        "can_confirm": is_current and fact.confirmation == "proposed",
        "can_take_back": can_change and fact.was_saved_unasked,
        "can_refile": can_change and fact.origin != "core-sync" and not client.hold,
        "can_forget": can_change and not is_mirrored and not client.hold,
    }


@require_GET
def show(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    client = read_client(request.user, client_id, f"fact {fact_id[:16]}")
    fact = fact_of(client, fact_id)
    if request.htmx:
        return render(request, "memory/_drawer.html", {"client": client, "drawer": drawer_of(client, fact, None)})
    return redirect(reverse("page", args=[client.id, fact.page], query={"fact": fact.id}, fragment=fact.id))


@GET_OR_POST
def forget(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    client = read_client(request.user, client_id, f"fact {fact_id[:16]}")
    fact, form = fact_of(client, fact_id), ReasonForm(request.POST or None)
    if form.is_valid():
        service.forget(request.user, client.id, fact.id, reason=form.cleaned_data["reason"], judge=Reader(rulebook()))
        messages.success(request, "Forgotten.")
        return redirect("page", client.id, fact.page)
    return render(request, "memory/forget.html", {"client": client, "form": form, **drawer_of(client, fact, None)})


@require_POST
def take_back(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    fact = fact_of(client_of(request.user, client_id), fact_id)
    service.take_back(request.user, client_id, fact_id)
    messages.success(request, "Taken back. It will not be saved again.")
    return redirect("page", client_id, fact.page) if fact.monitor else redirect("saved")


@require_POST
def confirm(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    service.confirm(request.user, client_id, fact_id)
    return redirect("fact", client_id, fact_id)


@require_POST
def keep_open(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    service.keep_open(request.user, client_id, fact_id)
    return redirect("fact", client_id, fact_id)


@GET_OR_POST
def wrong_client(request: SignedIn, client_id: str, fact_id: str, place: int = 0) -> HttpResponse:
    client = read_client(request.user, client_id, f"fact {fact_id[:16]}")
    sources = fact_of(client, fact_id).sources
    if place >= len(sources) or sources[place].kind in NOT_REFILED:
        raise Http404
    others = active_clients_of(request.user).exclude(pk=client.id).order_by("name")
    form = forms.Form(request.POST if request.method == "POST" else None)
    form.fields["target"] = Choice(others, label="It is about", required=False, empty_label="None of my clients")
    if form.is_valid():
        refile(request.user, client, sources[place], target := form.cleaned_data["target"])
        messages.success(
            request, f"Retracted from {client.name}" + (f", and filed under {target.name}." if target else ".")
        )
        return redirect("today")
    context = {"client": client, "form": form, "source": sources[place], "facts": facts_from(client, sources[place])}
    return render(request, "memory/wrong_client.html", context)
