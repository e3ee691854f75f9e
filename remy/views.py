"""Provides the pages that belong to no one package: home, refresh, upload, the policies and the health check."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from cards.today.run_status import night_of
from memory.access import ADMIN, ADVISOR, active_clients_of, roles_of
from memory.queries.client_counts import bank_has_clients
from memory.queries.runs import worker
from memory.run_recovery import recover_killed_runs
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rulebook import TITLES
from remy.admin.compliance.policy_html import as_html
from remy.jobs.runner import enqueue
from remy.sources.advisors_uploads import UploadForm
from remy.sources.upload_outcomes import assign_upload, files_to_list, remove_upload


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


@require_http_methods(["GET", "POST"])
def refresh(request: SignedIn) -> HttpResponse:
    """Start a run on a POST. The page then asks here for its progress until it has ended."""
    _require_advisor(request)
    if request.method == "POST":
        enqueue(request.user)
    if not request.htmx:
        return redirect("today")
    recover_killed_runs(request.user)
    night = night_of(request.user, rulebook())
    response = render(request, "today/_run_status.html", {"night": night})
    if not night.active:
        trigger_client_event(response, "run-ended")
    return response


@require_http_methods(["GET", "POST"])
def upload(request: SignedIn) -> HttpResponse:
    """Put the advisor's files in their inbox, and start a run."""
    _require_advisor(request)
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
    else:
        form = UploadForm()
    if form.is_valid():
        count = form.save(request.user)
        enqueue(request.user)
        noun = "file" if count == 1 else "files"
        messages.success(request, f"Added {count} {noun}. Any questions will appear here.")
        return redirect("today")
    clients = active_clients_of(request.user).filter(advisor=request.user).order_by("name")
    return render(request, "upload.html", {"form": form, "files": files_to_list(request.user), "clients": clients})


@require_POST
def settle_upload(request: SignedIn) -> HttpResponse:
    """Remove an upload that gave nothing, or file it under the client whom the advisor has chosen."""
    _require_advisor(request)
    origin = request.POST.get("file", "")
    if "remove" in request.POST:
        remove_upload(request.user, origin)
        messages.success(request, "The file is removed.")
        destination = "upload"
    else:
        client = assign_upload(request.user, origin, request.POST.get("client", ""))
        messages.success(request, f"Remy reads the file again for {client.name}.")
        destination = "today"
    enqueue(request.user)  # which also ends the last run's report of the file
    return redirect(destination)


@require_GET
def policy(request: SignedIn, name: str = "conflict-policy") -> HttpResponse:
    """Show a policy in force to anyone who is signed in."""
    rules = rulebook()
    if name not in TITLES:
        raise Http404
    context = {
        "name": name,
        "titles": TITLES,
        "version": rules.versions[name],
        "problems": rules.problems,
        "html": as_html(rules.texts[name]),
    }
    return render(request, "policy.html", context)


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Report on the database and the worker. A probe needs no sign-in, so it says nothing of users or clients."""
    try:
        is_alive, seen = worker()
    except DatabaseError:
        return JsonResponse({"status": "down", "database": "down", "worker": "unknown"}, status=503)
    state = "ok" if is_alive else "down"
    report = {"status": state, "database": "ok", "worker": state, "worker_last_seen": seen}
    status = 200 if is_alive else 503
    return JsonResponse(report, status=status)


def _require_advisor(request: SignedIn) -> None:
    if ADVISOR not in roles_of(request.user):
        raise PermissionDenied
