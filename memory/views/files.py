"""A page as the file that it is, and its earlier versions."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from memory import service
from memory.access import read_client
from memory.queries.facts import withheld_from
from memory.views.diffs import diff_of
from memory.views.http import SignedIn
from policies.loading import rulebook
from policies.rules.schema import Page


def page_named(page_id: str) -> Page:
    if page := rulebook().schema.pages.get(page_id):
        return page
    raise Http404


@require_GET
def markdown(request: SignedIn, client_id: str, page_id: str) -> HttpResponse:
    page = page_named(page_id)
    client = read_client(request.user, client_id, f"page {page.id}")
    context = {"client": client, "page": page, "text": service.markdown_of(client, page.id, rulebook().schema)}
    return render(request, "memory/markdown.html", context)


@require_GET
def versions(request: SignedIn, client_id: str, page_id: str, number: int = 0) -> HttpResponse:
    page = page_named(page_id)
    client = read_client(request.user, client_id, f"page {page.id}")
    known = service.versions_of(client, page.id, withheld_from(client))
    return render(request, "memory/versions.html", {"client": client, "page": page, **version_among(known, number)})


def version_among(known: list[service.Version], number: int) -> dict[str, Any]:
    """With no number, the latest."""
    if not 0 < (number := number or len(known)) <= len(known):
        raise Http404
    before, shown = known[number - 2].body if number > 1 else "", known[number - 1]
    return {"versions": known[::-1], "shown": shown, "diff": diff_of(before, shown.body, context=4)}
