"""Sends a user who opens Remy to the first page of their role."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from memory.access import ADMIN, ADVISOR, roles_of
from memory.queries.client_counts import bank_has_clients
from memory.web.requests import SignedIn


@require_GET
def home(request: SignedIn) -> HttpResponse:
    """Send the user to the first page of their role."""
    roles = roles_of(request.user)
    if ADVISOR in roles:
        return redirect("today")
    if ADMIN in roles and not bank_has_clients():
        return redirect("admin:setup")
    if roles:
        return redirect("admin:index")
    return redirect("policies")
