"""These views show a page as the Markdown file that it is, and its earlier versions."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from memory.access import read_client
from memory.queries.facts import withheld_from
from memory.queries.history import markdown_of, versions_of
from memory.web.diffs import version_among
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rules.schema import Page


def page_named(page_id: str) -> Page:
    """Return a page of the bank's schema, or answer 404."""
    page = rulebook().schema.pages.get(page_id)
    if page is None:
        raise Http404
    return page


@require_GET
def markdown(request: SignedIn, client_id: str, page_id: str) -> HttpResponse:
    """Show a page's Markdown."""
    page = page_named(page_id)
    client = read_client(request.user, client_id, f"page {page.id}")
    context = {"client": client, "page": page, "text": markdown_of(client, page.id, rulebook().schema)}
    return render(request, "memory/markdown.html", context)


@require_GET
def versions(request: SignedIn, client_id: str, page_id: str, number: int = 0) -> HttpResponse:
    """Show one version of a page, and what it changed."""
    page = page_named(page_id)
    client = read_client(request.user, client_id, f"page {page.id}")
    known = versions_of(client, page.id, withheld_from(client))
    return render(request, "memory/versions.html", {"client": client, "page": page, **version_among(known, number)})
