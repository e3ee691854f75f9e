"""This view serves the search box at the top of each page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from memory.queries.search import search_as
from memory.web.requests import SignedIn


@require_POST
def find(request: SignedIn) -> HttpResponse:
    """Search the advisor's clients and facts. It is a POST, so that no name gets into an address or a server's log."""
    text = request.POST.get("text", "")
    template = "search/_results.html" if request.htmx else "search/page.html"
    return render(request, template, {"text": text, "results": search_as(request.user, text)})
