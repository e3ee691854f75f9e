"""This view shows the list of clients, filtered and sorted.

The list is one form. It is posted, so that nothing typed gets into an address or a server's log.
"""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url

from memory.access import note_read
from memory.facts.totals import add_up
from memory.views.client_list_rows_and_paging import LINES_ON_A_PAGE, ClientList
from memory.views.small_forms import ListForm
from memory.web.requests import SignedIn
from policies.loading import rulebook

HEADINGS = {
    "name": "Client",
    "assets": "Managed assets",
    "contact": "Last contact",
    "meeting": "Next meeting",
    "attention": "Needs attention",
}


@require_http_methods(["GET", "POST"])
def client_list(request: SignedIn) -> HttpResponse:
    """List the user's clients."""
    form = ListForm(request.POST or request.GET)
    listing = ClientList(request.user, form)
    page = Paginator(listing.clients, LINES_ON_A_PAGE).get_page(form.value_of("page"))
    lines = listing.lines(list(page))
    active_ids = [client.id for client in listing.clients if not client.archived]
    managed = [listing.book.managed[client_id] for client_id in active_ids if client_id in listing.book.managed]
    note_read(request.user, "client list", listing.clients)
    context = {
        "form": form,
        "listing": listing,
        "page": page,
        "lines": lines,
        "headings": HEADINGS,
        "total": add_up(managed, listing.rates),
        "silent_days": rulebook().freshness.contact_is_overdue_after_days,
    }
    if not request.htmx:
        return render(request, "memory/clients.html", context)
    return replace_url(render(request, "memory/_client_list.html", context), _address_of(listing, page.number))


def _address_of(listing: ClientList, page_number: int) -> str:
    """Return the address to which the browser's Back leads. A query that holds typed words is left out of it."""
    values: dict[str, Any] = {"show": listing.show, "sort": listing.sort}
    if listing.query and any(condition.about for condition in listing.query.filters):
        return reverse("clients")
    if listing.query:
        values["query"] = listing.query.model_dump_json(exclude_defaults=True)
    if page_number > 1:
        values["page"] = page_number
    return reverse("clients", query={name: value for name, value in values.items() if value})
