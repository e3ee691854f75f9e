"""Provides the admin's pages for schedules and runs. An admin sees timings and counts, never a client."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import ADMIN, advisors, roles_of
from memory.models import Job, Run
from memory.queries.runs import last_of_each, worker
from remy.jobs import schedule_edits
from remy.jobs.runner import enqueue
from remy.jobs.scheduler import create_missing_schedules
from remy.models import DefaultSchedule, Schedule

GRID = "admin:remy_schedule_changelist"
ADVISORS_PER_PAGE = 20
LONGEST_ID = 18  # digits; a longer number would overflow the database's integer


class Cell(NamedTuple):
    """Holds what the grid shows of one advisor's job."""

    schedule: Schedule
    last: Run | None
    active: Run | None


class ForAdmins(admin.ModelAdmin):  # type: ignore[type-arg]
    """Opens a model's pages to admins only. They are read-only, unless a subclass says otherwise."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return ADMIN in roles_of(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class TimingAdmin(ForAdmins):
    """Edits when a job runs, and then returns to the grid."""

    change_form_template = "admin/schedule.html"
    formfield_overrides = {models.TimeField: {"widget": forms.TimeInput({"type": "time"}, "%H:%M")}}

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        create_missing_schedules()
        form = super().get_form(request, obj, change, **kwargs)
        for name in ("cadence", "weekday", "day"):  # what is left out stays as it is
            form.base_fields[name].required = False
        return form

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        messages.success(request, f"{obj}: saved.")
        return redirect(GRID)


class DefaultScheduleAdmin(TimingAdmin):
    """Edits a job's timing for everyone who has none of their own."""

    fields = DefaultSchedule.FIELDS

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(GRID)

    def save_model(self, request: HttpRequest, obj: DefaultSchedule, form: Any, change: bool) -> None:
        schedule_edits.set_default(obj)


class ScheduleAdmin(TimingAdmin):
    """Shows the grid of advisors by jobs, and edits one advisor's timing of a job."""

    fields = (*Schedule.FIELDS, "paused")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_module_permission(request):
            raise PermissionDenied
        create_missing_schedules()
        if request.method == "POST":
            self._handle_button(request)
            if not request.headers.get("HX-Request"):
                return redirect(request.get_full_path())
        context = _grid_context(request.GET.get("page")) | {"title": "Schedules", "worker": worker()}
        return TemplateResponse(request, "admin/schedules.html", self.admin_site.each_context(request) | context)

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        schedule_edits.set_own(obj)

    def _handle_button(self, request: HttpRequest) -> None:
        """Do what the pressed button asks. Its name is the action, and its value a schedule's id or a whole job."""
        for action in ("run", "pause", "resume", "reset"):
            target = request.POST.get(action, "")[:LONGEST_ID]
            if not target:
                continue
            chosen = Schedule.objects.filter(advisor__in=advisors())
            if target.isdecimal():
                chosen = chosen.filter(pk=target)
            else:
                chosen = chosen.filter(job=target)
            if action in ("pause", "resume"):
                schedule_edits.pause(chosen, paused=action == "pause")
            for schedule in chosen:
                if action == "run":
                    enqueue(schedule.advisor, schedule.job)
                elif action == "reset":
                    schedule_edits.reset(schedule)
                self.log_change(request, schedule, action.capitalize())


def _grid_context(page_number: str | None) -> dict[str, Any]:
    """Return one page of the grid, which has a line for each advisor and a column for each job."""
    page = Paginator(advisors().order_by("last_name", "pk"), ADVISORS_PER_PAGE).get_page(page_number)
    shown_advisors = list(page)
    runs = Run.objects.filter(advisor__in=shown_advisors)
    last_runs = {(run.advisor_id, run.job): run for run in last_of_each(runs)}
    active_runs = {(run.advisor_id, run.job): run for run in runs.filter(state__in=Run.ACTIVE)}
    cells = {}
    for schedule in Schedule.objects.filter(advisor__in=shown_advisors):
        key = (schedule.advisor_id, schedule.job)
        cells[key] = Cell(schedule, last_runs.get(key), active_runs.get(key))
    lines = []
    for advisor in shown_advisors:
        lines.append((advisor, [cells[advisor.pk, job] for job in Job.values]))
    defaults = DefaultSchedule.objects.in_bulk()
    unpaused_jobs = set(Schedule.objects.filter(advisor__in=advisors(), paused=False).values_list("job", flat=True))
    return {
        "rows": page,
        "defaults": [(defaults[job], job in unpaused_jobs) for job in Job.values],
        "lines": lines,
        "is_busy": bool(active_runs),
    }


class RunAdmin(ForAdmins):
    """Lists the runs with their counts."""

    # A source's detail can name a client or a file, so it is not shown here.
    list_display = fields = ("advisor", "job", "state", "started_at", "duration", "counts", "source_states")
    list_display_links = None
    list_filter = ("job", "state")
    list_select_related = ("advisor",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Runs"})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only these filters. One on the sources would give their words away, letter by letter."""
        return lookup.removesuffix("__exact") in ("advisor__id", "job", "state")

    def counts(self, run: Run) -> str:
        counts = {"read": run.items_read} | run.tally
        return ", ".join(f"{name}: {count}" for name, count in counts.items() if count) or "nothing new"

    @admin.display(description="sources")
    def source_states(self, run: Run) -> str:
        """Return the status of each source that was supplied or had a problem."""
        states = []
        for source in run.sources:
            if source["supplied"] or source["problems"]:
                states.append(f"{source['name']}: {source['status']}")
        return ", ".join(states)
