"""These views show where one fact comes from, and take what an advisor does about it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from memory import service
from memory.access import client_of, read_client
from memory.facts.derived_fields import is_open
from memory.facts.earlier_values import predecessors
from memory.facts.fact import LOOKS_DONE, Fact
from memory.models import Client
from memory.queries.facts import fact_of, facts_of, last_sync
from memory.queries.table_access import question_rows_of
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rules.screening import FINDINGS


def drawer_of(client: Client, fact: Fact, revision: int | None) -> dict[str, Any]:
    """Return the context of the drawer that shows a fact's sources and earlier values, and what can be done to it."""
    schema = rulebook().schema
    field = schema.fields.get(fact.field)
    is_mirrored = fact.is_mirrored(schema)
    is_editable_page = revision is None and not client.archived
    question = question_rows_of([client]).filter(new=fact.id).exclude(state="closed").first()
    is_asked = is_editable_page and (question is not None or fact.disputed)
    card_id = question.id if question else ""
    synced = None
    if revision is None:
        synced = last_sync(fact, client, schema)
    history = facts_of(client, revision, status="history", key__in=["", fact.key])
    can_change = is_editable_page and fact.field != FINDINGS  # only signatures settle a finding
    is_current = can_change and fact.status == "current" and field is not None
    return {
        "fact": fact,
        "synced": synced,
        "earlier": predecessors(fact, history)[::-1],
        "is_asked": is_asked,
        "card": card_id,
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
    """Show the fact's drawer, or lead to its page with the drawer open."""
    client = read_client(request.user, client_id, f"fact {fact_id[:16]}")
    fact = fact_of(client, fact_id)
    if request.htmx:
        return render(request, "facts/_drawer.html", {"client": client, "drawer": drawer_of(client, fact, None)})
    return redirect(reverse("page", args=[client.id, fact.page], query={"fact": fact.id}, fragment=fact.id))


@require_POST
def take_back(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Take back a fact that was saved without asking."""
    fact = fact_of(client_of(request.user, client_id), fact_id)
    service.take_back(request.user, client_id, fact_id)
    messages.success(request, "Taken back. It will not be saved again.")
    if fact.monitor:
        return redirect("page", client_id, fact.page)
    return redirect("saved")


@require_POST
def confirm(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Confirm a fact that a monitor proposed."""
    service.confirm(request.user, client_id, fact_id)
    return redirect("fact", client_id, fact_id)


@require_POST
def keep_open(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Keep an open item open although it looks done."""
    service.keep_open(request.user, client_id, fact_id)
    return redirect("fact", client_id, fact_id)
