"""A page as the file that it is, and its earlier versions."""

import difflib

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from memory import service
from memory.access import client_of
from memory.views.http import SignedIn
from policies.loading import rulebook
from policies.schema import Page


def page_named(page_id: str) -> Page:
    if page := rulebook().schema.pages.get(page_id):
        return page
    raise Http404


@require_GET
def markdown(request: SignedIn, client_id: str, page_id: str) -> HttpResponse:
    client, page = client_of(request.user, client_id), page_named(page_id)
    context = {"client": client, "page": page, "text": service.markdown_of(client, page.id, rulebook().schema)}
    return render(request, "memory/markdown.html", context)


@require_GET
def versions(request: SignedIn, client_id: str, page_id: str, number: int = 0) -> HttpResponse:
    client, page = client_of(request.user, client_id), page_named(page_id)
    known = service.versions_of(client, page.id)
    if not 0 < (number := number or len(known)) <= len(known):
        raise Http404
    before, shown = known[number - 2].body if number > 1 else "", known[number - 1]
    lines = list(difflib.unified_diff(before.splitlines(), shown.body.splitlines(), lineterm="", n=4))[2:]
    diff = [(line[0], "" if line[0] == "@" else line[1:]) for line in lines[1:]]
    context = {"client": client, "page": page, "versions": known[::-1], "shown": shown, "diff": diff}
    return render(request, "memory/versions.html", context)
