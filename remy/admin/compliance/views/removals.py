"""Provides the pages of a purge and an erasure, and their certificates."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from memory import service
from memory.access import SECURITY, note_read, overseen_client
from memory.facts.earlier_values import predecessors
from memory.facts.fact import Fact
from memory.models import Removal
from memory.queries.removal_search import names_of
from memory.queries.table_access import latest_fact_rows_of
from memory.text.strings import search_words
from memory.web.requests import SignedIn
from policies.rules.screening import FINDINGS
from remy.admin.compliance.forms import ErasureForm, PurgeForm
from remy.admin.compliance.removal_checklist import checklist_of, choice_in
from remy.admin.compliance.views.audit import stored_fact
from remy.admin.compliance.views.responses import download, page, posted, refusals_on

ROWS = 50  # on a page
MOST_RELATED = 40  # facts that the form of a purge offers
SHORTEST_SHARED_WORD = 5  # letters; a shorter word does not relate two facts


def purge(request: SignedIn, fact_id: str) -> HttpResponse:
    """Ask what goes with a fact, show the checklist of what that touches, and purge what is ticked."""
    row = stored_fact(request.user, fact_id)
    for earlier in Removal.objects.filter(client=row.client_id, kind=Removal.Kind.PURGE):
        if fact_id in earlier.facts:
            return redirect("admin:removal", earlier.id)
    others = latest_fact_rows_of([row.client]).exclude(status__in=("purged", "merged"))
    others = others.exclude(field=FINDINGS)
    other_facts = [other.fact for other in others.exclude(fact_id=fact_id).order_by("-pk")]
    likely, possible = _find_related(row.fact, other_facts)
    related = (likely + possible)[:MOST_RELATED]
    form = PurgeForm(posted(request), initial={"facts": [fact.id for fact in likely[:MOST_RELATED]]})
    form.fields["facts"].choices = [(fact.id, "") for fact in related]  # type: ignore[attr-defined]
    context = {"client": row.client, "fact": row.fact, "related": related, "form": form}
    if form.is_valid() and "back" not in request.POST:
        ids = [fact_id, *form.cleaned_data["facts"]]
        words = form.cleaned_data["words"]
        choice = choice_in(request)
        with refusals_on(form):
            plan = service.plan_purge(request.user, row.client_id, ids, words)
            context["listing"] = checklist_of(plan, request.user, choice)
            if choice:
                reference = form.cleaned_data["reference"]
                done = service.purge(request.user, row.client_id, ids, reference=reference, words=words, choice=choice)
                return redirect("admin:removal", done.id)
    return page(request, "purge", f"Purge fact {fact_id}", **context)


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
    return page(request, "erase", f"Erase client {client.id}", client=client, form=form, listing=listing)


def removal_list(request: SignedIn) -> HttpResponse:
    """List the removals: those that wait, and then the others, the latest first."""
    latest_first = Removal.objects.order_by(Coalesce("done_at", "called_off_at").desc(nulls_first=True))
    rows = Paginator(latest_first, ROWS).get_page(request.GET.get("page"))
    return page(request, "removals", "Removals", rows=rows)


def removal_page(request: SignedIn, removal_id: str) -> HttpResponse:
    """Show a removal as it stands: called off, done with its certificate, or waiting for a second person."""
    removal = get_object_or_404(Removal, pk=removal_id)
    if removal.called_off_at:
        return page(request, "called_off", "Erasure called off", removal=removal)
    if removal.done_at and "export" in request.GET:
        return download(_certificate_of(removal), f"certificate-{removal.id}")
    if removal.done_at:
        return page(
            request, "certificate", f"Certificate of {removal.kind}", removal=removal, **_certificate_of(removal)
        )
    return _decide_erasure(request, removal)


def _decide_erasure(request: SignedIn, removal: Removal) -> HttpResponse:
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
    return page(request, "erasure", f"Erasure of client {client.id}", form=form, **context)


def _certificate_of(removal: Removal) -> dict[str, object]:
    """Return a removal's certificate. It may be handed out, so it only counts what was touched in other folders."""
    values = {}
    for name in (*Removal.CERTIFIED, "swept"):
        if name not in ("touched", "spared"):
            values[name] = getattr(removal, name)
    values["uploads_deleted"] = sum(touch["kind"] == "upload" for touch in removal.touched or ())
    values["left_as_they_are"] = len(removal.spared)
    return values


def _find_related(fact: Fact, others: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Return the other facts that likely say the same as this one, and those that only may."""
    # Its earlier and later values, and the facts that it is in conflict with.
    linked_ids = {earlier.id for earlier in predecessors(fact, others)} | {fact.successor, fact.challenges}
    linked_ids |= {other.id for other in others if other.challenges == fact.id}
    long_words = {word for word in search_words(fact.text) if len(word) >= SHORTEST_SHARED_WORD}
    likely = []
    possible = []
    for other in others:
        is_linked = other.id in linked_ids
        shares_a_source = fact.source.kind != "core" and any(map(other.cites, fact.sources))
        shares_a_word = other.origin != "core-sync" and not long_words.isdisjoint(search_words(other.text))
        if (is_linked and other.status != "current") or (shares_a_source and shares_a_word):
            likely.append(other)
        elif is_linked or shares_a_source or shares_a_word:
            possible.append(other)
    return likely, possible
