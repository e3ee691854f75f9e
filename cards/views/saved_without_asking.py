"""This view lists the facts that were saved without a card."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from memory.access import active_clients_of, note_read
from memory.queries.facts import live_rows
from memory.web.requests import SignedIn
from policies.loading import rulebook

FACTS_ON_A_PAGE = 25


@require_GET
def saved(request: SignedIn) -> HttpResponse:
    """List the facts that the allowlist let through without a card, the newest first."""
    rows = live_rows(active_clients_of(request.user)).filter(status="current").order_by("-pk")
    # Looking into a fact is slow. So the long registers are passed over, and the rest is searched only once.
    fields = [field.id for field in rulebook().schema.fields.values() if field.ownership != "mirror"]
    unasked = rows.filter(field__in=fields, data__confidence="probable", data__confirmed_by="")
    shown: Page[Any] = Paginator(list(unasked.values_list("pk", flat=True)), FACTS_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    shown.object_list = rows.filter(pk__in=shown.object_list).select_related("client")
    note_read(request.user, "saved without asking", (row.client for row in shown))
    return render(request, "cards/saved_without_asking.html", {"rows": shown})
