"""Answers the health check that a load balancer or a monitoring tool calls."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from memory.queries.runs import worker


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Report on the database and the worker. A probe needs no sign-in, so it says nothing of users or clients."""
    try:
        is_alive, seen = worker()
    except DatabaseError:
        return JsonResponse({"status": "down", "database": "down", "worker": "unknown"}, status=503)
    if is_alive:
        state = "ok"
        status = 200
    else:
        state = "down"
        status = 503
    report = {"status": state, "database": "ok", "worker": state, "worker_last_seen": seen}
    return JsonResponse(report, status=status)
