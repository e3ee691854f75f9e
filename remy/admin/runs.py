"""Lists the runs for an admin. A run's problems can name a client or a file, so only their causes are shown."""

from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from memory.models import Job, Run
from remy.admin.admins_only import ForAdmins
from remy.jobs.old_runs import RUNS_KEPT
from remy.sources.failure_causes import causes_of

RUNS_PER_PAGE = 50


class RunLine(NamedTuple):
    """Holds what the list shows of one run."""

    run: Run
    counts: str
    causes: list[str]


class RunAdmin(ForAdmins):
    """Has the list of runs as its only page."""

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="memory_run_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """List the latest runs: all, or those of one job, of one advisor, or with trouble."""
        if not self.has_module_permission(request):
            raise PermissionDenied
        runs = Run.objects.select_related("advisor").order_by("-pk")
        job = request.GET.get("job", "")
        if job in Job.values:
            runs = runs.filter(job=job)
        advisor = request.GET.get("advisor", "").replace("\0", "").strip()
        if advisor:
            runs = runs.filter(advisor__username__iexact=advisor)
        is_only_trouble = bool(request.GET.get("trouble"))
        if is_only_trouble:
            runs = runs.exclude(state__in=(Run.State.COMPLETE, *Run.ACTIVE))
        rows = Paginator(runs, RUNS_PER_PAGE).get_page(request.GET.get("page"))
        context = {
            "title": "Runs",
            "days_kept": RUNS_KEPT.days,
            "rows": rows,
            "lines": [RunLine(run, _counts_in_words(run), causes_of(run)) for run in rows],
            "jobs": Job.choices,
            "job": job,
            "advisor": advisor,
            "is_only_trouble": is_only_trouble,
        }
        return TemplateResponse(request, "admin/runs.html", self.admin_site.each_context(request) | context)


def _counts_in_words(run: Run) -> str:
    counts = {"read": run.items_read} | run.tally
    return ", ".join(f"{name}: {count}" for name, count in counts.items() if count) or "nothing new"
