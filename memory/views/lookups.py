"""These views look something up: the words in the search box, or a typed query from which a part was removed."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from memory.access import Refused
from memory.queries.search import search_as
from memory.queries.typed.query import Query
from memory.queries.typed.running import run_query
from memory.web.requests import SignedIn


@require_POST
def find(request: SignedIn) -> HttpResponse:
    """Search the advisor's clients and facts. It is a POST, so that no name gets into an address or a server's log."""
    text = request.POST.get("text", "")
    template = "search/_results.html" if request.htmx else "search/page.html"
    return render(request, template, {"text": text, "results": search_as(request.user, text)})


@require_POST
def answer(request: SignedIn) -> HttpResponse:
    """Show the answer to the posted query. It is a POST, so that no words get into an address or a server's log."""
    try:
        query = Query.model_validate_json(request.POST.get("query", ""))
    except ValidationError:
        raise Refused("That is no query. Ask the question again.") from None
    not_understood = request.POST.getlist("not_understood")
    result = run_query(request.user, query, not_understood=not_understood, log_as="question")
    return render(request, "chat/_query_answer.html", {"result": result, "is_changed": True})
