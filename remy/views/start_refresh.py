"""Starts a refresh when the advisor presses the button, and shows its progress."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from cards.today.run_status import night_of
from memory.access import active_clients_of
from memory.run_recovery import recover_killed_runs
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.accounts.users import require_advisor
from remy.jobs.runner import enqueue


@require_http_methods(["GET", "POST"])
def refresh(request: SignedIn) -> HttpResponse:
    """Start a run on a POST. The page then asks here for its progress until it has ended."""
    require_advisor(request.user)
    if request.method == "POST":
        enqueue(request.user)
    if not request.htmx:
        return redirect("today")
    recover_killed_runs(request.user)
    night = night_of(request.user, active_clients_of(request.user), rulebook())
    response = render(request, "today/_run_status.html", {"night": night})
    if not night.active:
        trigger_client_event(response, "run-ended")
    return response
