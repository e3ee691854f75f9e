from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from cards.run_status import night_of
from memory.access import ADVISOR, roles_of
from memory.queries.runs import worker
from memory.run_recovery import recover_killed_runs
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rulebook import TITLES
from remy.admin.compliance.policy_html import as_html
from remy.jobs.runner import enqueue
from remy.sources.uploads import UploadForm


@require_GET
def home(request: SignedIn) -> HttpResponse:
    roles = roles_of(request.user)
    return redirect("today" if ADVISOR in roles else "admin:index" if roles else "policies")


@require_http_methods(["GET", "POST"])
def refresh(request: SignedIn) -> HttpResponse:
    """A post starts a run. The page then asks for its progress until it has ended."""
    _require_advisor(request)
    if request.method == "POST":
        enqueue(request.user)
    if not request.htmx:
        return redirect("today")
    recover_killed_runs(request.user)
    night = night_of(request.user, rulebook())
    if not night.active:
        return HttpResponseClientRefresh()
    return render(request, "cards/_night.html", {"night": night})


@require_http_methods(["GET", "POST"])
def upload(request: SignedIn) -> HttpResponse:
    _require_advisor(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        count = form.save(request.user)
        enqueue(request.user)
        messages.success(request, f"Added {count} {'file' if count == 1 else 'files'} to your inbox.")
        return redirect("today")
    return render(request, "upload.html", {"form": form})


@require_GET
def policy(request: SignedIn, name: str = "conflict-policy") -> HttpResponse:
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
    """For a probe, so it needs no sign-in and says nothing of users or clients."""
    try:
        is_alive, seen = worker()
    except DatabaseError:
        return JsonResponse({"status": "down", "database": "down", "worker": "unknown"}, status=503)
    state = "ok" if is_alive else "down"
    report = {"status": state, "database": "ok", "worker": state, "worker_last_seen": seen}
    return JsonResponse(report, status=200 if is_alive else 503)


def _require_advisor(request: SignedIn) -> None:
    if ADVISOR not in roles_of(request.user):
        raise PermissionDenied
