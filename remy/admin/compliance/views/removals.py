"""Purge and erasure."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from memory import service
from memory.access import SECURITY, note_read, overseen_client
from memory.facts.derived import predecessors
from memory.facts.fact import Fact
from memory.models import Removal
from memory.queries.rows import latest_fact_rows_of
from memory.queries.traces import names_of
from memory.text.strings import search_words
from memory.web.requests import SignedIn
from policies.rules.screening import FINDINGS
from remy.admin.compliance.checklist import choice_in, listing_of
from remy.admin.compliance.forms import ErasureForm, PurgeForm
from remy.admin.compliance.views.audit import stored_fact
from remy.admin.compliance.views.responses import download, page, posted, refusals_on

MOST_RELATED = 40


def purge(request: SignedIn, fact_id: str) -> HttpResponse:
    row = stored_fact(request.user, fact_id)
    for earlier in Removal.objects.filter(client=row.client_id, kind=Removal.Kind.PURGE):
        if fact_id in earlier.facts:
            return redirect("admin:removal", earlier.id)
    others = latest_fact_rows_of([row.client]).exclude(status__in=("purged", "merged"))
    others = others.exclude(field=FINDINGS)
    related = _related(row.fact, [one.fact for one in others.order_by("-pk") if one.fact_id != fact_id])
    form = PurgeForm(posted(request), initial={"facts": [fact.id for fact, is_likely in related if is_likely]})
    form.fields["facts"].choices = [(fact.id, "") for fact, _ in related]  # type: ignore[attr-defined]
    context = {"client": row.client, "fact": row.fact, "related": [fact for fact, _ in related], "form": form}
    if form.is_valid() and "back" not in request.POST:
        ids = [fact_id, *form.cleaned_data["facts"]]
        words = form.cleaned_data["words"]
        choice = choice_in(request)
        with refusals_on(form):
            plan = service.plan_purge(request.user, row.client_id, ids, words)
            context["listing"] = listing_of(plan, request.user, choice)
            if choice:
                reference = form.cleaned_data["reference"]
                done = service.purge(request.user, row.client_id, ids, reference=reference, words=words, choice=choice)
                return redirect("admin:removal", done.id)
    return page(request, "purge", f"Purge fact {fact_id}", **context)


def request_erasure(request: SignedIn, client_id: str) -> HttpResponse:
    client = overseen_client(request.user, client_id, also=SECURITY)
    note_read(request.user, "erasure form", [client])
    form = ErasureForm(posted(request), initial={"names": "\n".join(names_of(client))})
    listing = None
    if form.is_valid() and "back" not in request.POST:
        choice = choice_in(request)
        with refusals_on(form):
            plan = service.plan_erasure(request.user, client.id, form.cleaned_data["names"])
            listing = listing_of(plan, request.user, choice)
            if choice:
                asked = service.request_erasure(request.user, client.id, choice=choice, **form.cleaned_data)
                return redirect("admin:removal", asked.id)
    return page(request, "erase", f"Erase client {client.id}", client=client, form=form, listing=listing)


def removal_list(request: SignedIn) -> HttpResponse:
    latest_first = Removal.objects.order_by(Coalesce("done_at", "called_off_at").desc(nulls_first=True))
    rows = Paginator(latest_first, 50).get_page(request.GET.get("page"))
    return page(request, "removals", "Removals", rows=rows)


def removal(request: SignedIn, removal_id: str) -> HttpResponse:
    user = request.user
    one = get_object_or_404(Removal, pk=removal_id)
    if one.called_off_at:
        return page(request, "called_off", "Erasure called off", removal=one)
    if one.done_at and "export" in request.GET:
        return download(_certificate_of(one), f"certificate-{one.id}")
    if one.done_at:
        return page(request, "certificate", f"Certificate of {one.kind}", removal=one, **_certificate_of(one))
    form = forms.Form(posted(request))
    choice = choice_in(request)
    if form.is_valid():
        with refusals_on(form):
            if "withdraw" in request.POST:
                service.withdraw_erasure(user, one.id)
                messages.success(request, "The erasure is called off.")
                return redirect("admin:removals")
            if choice:
                return redirect("admin:removal", service.erase(user, one.id, choice).id)
    client = overseen_client(user, one.client, also=SECURITY)
    note_read(user, "erasure request", [client])
    is_own = one.requested_by == user.get_username()
    listing = listing_of(service.plan_waiting_erasure(user, one.id), user, choice)
    context = {"removal": one, "client": client, "listing": listing, "is_own": is_own}
    return page(request, "erasure", f"Erasure of client {client.id}", form=form, **context)


def _certificate_of(one: Removal) -> dict[str, object]:
    """It may be handed out, so it only counts what was touched in other clients' folders."""
    values = {name: getattr(one, name) for name in (*Removal.CERTIFIED, "swept") if name not in ("touched", "spared")}
    values["uploads_deleted"] = sum(touch["kind"] == "upload" for touch in one.touched or ())
    values["left_as_they_are"] = len(one.spared)
    return values


def _related(fact: Fact, others: list[Fact]) -> list[tuple[Fact, bool]]:
    """Those that may say the same, each with whether it likely does."""
    line = {one.id for one in predecessors(fact, others)} | {fact.successor, fact.challenges}
    line |= {one.id for one in others if one.challenges == fact.id}
    telling = {word for word in search_words(fact.text) if len(word) >= 5}
    related = []
    for other in others:
        is_said_along = any(map(other.cites, fact.sources)) and fact.source.kind != "core"
        shares_a_word = other.origin != "core-sync" and not telling.isdisjoint(search_words(other.text))
        if other.id in line or is_said_along or shares_a_word:
            related.append(
                (other, (other.id in line and other.status != "current") or (is_said_along and shares_a_word))
            )
    return sorted(related, key=lambda pair: not pair[1])[:MOST_RELATED]
