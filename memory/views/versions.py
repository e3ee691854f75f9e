"""These views show a page as the Markdown file that it is, and its earlier versions."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from memory.access import read_client
from memory.queries.facts import revision_on, withheld_from
from memory.queries.history import markdown_at, markdown_of, versions_of
from memory.views.as_of_date import AsOfForm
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
    """Show a page's Markdown as it stands, or as it stood at the end of an earlier day."""
    page = page_named(page_id)
    client = read_client(request.user, client_id, f"page {page.id}")
    past_day = AsOfForm(request.GET).past_day()
    if past_day:
        text = markdown_at(client, page.id, revision_on(client, past_day))
    else:
        text = markdown_of(client, page.id, rulebook().schema)
    context = {"client": client, "page": page, "text": text, "past": past_day}
    return render(request, "client/page_as_markdown.html", context)


@require_GET
def versions(request: SignedIn, client_id: str, page_id: str, number: int = 0) -> HttpResponse:
    """Show one version of a page, and what it changed. Without a number it is the latest, or that of an earlier day."""
    page = page_named(page_id)
    client = read_client(request.user, client_id, f"page {page.id}")
    known = versions_of(client, page.id, withheld_from(client))
    past_day = AsOfForm(request.GET).past_day()
    if past_day and known and not number:
        revision = revision_on(client, past_day)
        number = max((version.number for version in known if version.revision <= revision), default=known[0].number)
    return render(request, "client/versions.html", {"client": client, "page": page, **version_among(known, number)})
