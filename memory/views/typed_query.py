"""This view answers a typed query, for the parts of an answer that the advisor removes."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from memory.access import Refused
from memory.queries.typed.query import Query
from memory.queries.typed.running import run_query
from memory.web.requests import SignedIn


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
