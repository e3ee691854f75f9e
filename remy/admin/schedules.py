"""Lets an admin see, retime, pause and start each advisor's jobs. A change counts from the next tick.

An admin sees timings and counts, never a client.
"""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from memory.access import advisors
from memory.models import Job, Run
from memory.queries.runs import last_of_each, worker
from remy.admin.admins_only import ForAdmins
from remy.configuration.versions import Author, versioned
from remy.jobs.cadences import Cadence
from remy.jobs.default_schedules import create_missing_schedules
from remy.jobs.runner import enqueue
from remy.models import DefaultSchedule, Schedule

GRID = "admin:remy_schedule_changelist"
ADVISORS_PER_PAGE = 20
LONGEST_ID = 18  # digits; a longer number would overflow the database's integer


class GridCell(NamedTuple):
    """Holds what the grid shows of one advisor's job."""

    schedule: Schedule
    last: Run | None
    active: Run | None
    is_paused_for_all: bool


class TimingForm(forms.ModelForm):  # type: ignore[type-arg]
    """Takes a timing. A part that the cadence does not need may be left empty, and then stays as it is."""

    OPTIONAL = ("cadence", "weekday", "day")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.OPTIONAL:
            self.fields[name].required = False

    def clean(self) -> None:
        values = self.cleaned_data
        cadence = values.get("cadence") or self.instance.cadence
        if cadence == Cadence.MONTHLY and self.data.get("day", "1").strip() == "":
            self.add_error("day", "A monthly job needs its day.")
        for name in self.OPTIONAL:
            if name in values and values[name] in (None, ""):
                values[name] = getattr(self.instance, name)


class TimingAdmin(ForAdmins):
    """Edits when a job runs, and then returns to the grid."""

    form = TimingForm
    change_form_template = "admin/schedules/timing_form.html"
    formfield_overrides = {models.TimeField: {"widget": forms.TimeInput({"type": "time"}, "%H:%M")}}

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        create_missing_schedules()
        return super().get_form(request, obj, change, **kwargs)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        messages.success(request, f"{obj}: saved.")
        return redirect(GRID)


class DefaultScheduleAdmin(TimingAdmin):
    """Edits a job's timing for everyone who has none of their own."""

    fields = DefaultSchedule.FIELDS

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(GRID)

    def save_model(self, request: HttpRequest, obj: DefaultSchedule, form: Any, change: bool) -> None:
        set_default(obj, by=str(request.user))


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
        return TemplateResponse(request, "admin/schedules/grid.html", self.admin_site.each_context(request) | context)

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        set_own(obj, by=str(request.user))

    def _handle_button(self, request: HttpRequest) -> None:
        """Do what the pressed button asks. Its name is the action, and its value a schedule's id or a whole job."""
        by = str(request.user)
        for action in ("run", "pause", "resume", "reset"):
            target = request.POST.get(action, "")[:LONGEST_ID]
            if target in Job.values and action in ("pause", "resume"):
                pause_job(DefaultSchedule.objects.get(job=target), paused=action == "pause", by=by)
            if not target.isdecimal():
                continue
            for schedule in Schedule.objects.filter(pk=target, advisor__in=advisors()):
                if action == "run":
                    enqueue(schedule.advisor, schedule.job)
                elif action == "reset":
                    reset(schedule, by=by)
                else:
                    pause(schedule, paused=action == "pause", by=by)


def set_default(default: DefaultSchedule, *, by: Author) -> None:
    """Save a job's default timing, and give it to every advisor who has none of their own."""
    with versioned(default, by=by):
        default.save()
        _apply_default(default, Schedule.objects.filter(job=default.job, is_own=False))


def set_own(schedule: Schedule, *, by: Author) -> None:
    """Save one advisor's timing. If it equals the default, it follows the default from now on."""
    with versioned(schedule, by=by):
        schedule.is_own = schedule.timing != DefaultSchedule.objects.get(job=schedule.job).timing
        schedule.next_run = schedule.following(timezone.now())
        schedule.save()


def reset(schedule: Schedule, *, by: Author) -> None:
    """Put one advisor's schedule back to the default."""
    with versioned(schedule, by=by):
        _apply_default(DefaultSchedule.objects.get(job=schedule.job), Schedule.objects.filter(pk=schedule.pk))


def pause(schedule: Schedule, *, paused: bool, by: Author) -> None:
    """Pause or resume one advisor's job. What fell due during a pause is not made up."""
    with versioned(schedule, by=by):
        changing = Schedule.objects.filter(pk=schedule.pk).exclude(paused=paused)
        changing.update(paused=paused, next_run=schedule.following(timezone.now()))


def pause_job(default: DefaultSchedule, *, paused: bool, by: Author) -> None:
    """Pause or resume a job for everyone, later advisors too. One advisor's own pause is another matter, and stays."""
    with versioned(default, by=by):
        has_changed = DefaultSchedule.objects.filter(pk=default.pk).exclude(paused=paused).update(paused=paused)
        if not has_changed:
            return
        schedules = list(Schedule.objects.filter(job=default.job))
        for schedule in schedules:
            schedule.next_run = schedule.following(timezone.now())
        Schedule.objects.bulk_update(schedules, ["next_run"])


def _apply_default(default: DefaultSchedule, schedules: QuerySet[Schedule]) -> None:
    schedules.update(**default.timing, is_own=False, next_run=default.following(timezone.now()))


def _grid_context(page_number: str | None) -> dict[str, Any]:
    """Return one page of the grid, which has a line for each advisor and a column for each job."""
    page = Paginator(advisors().order_by("last_name", "pk"), ADVISORS_PER_PAGE).get_page(page_number)
    shown_advisors = list(page)
    runs = Run.objects.filter(advisor__in=shown_advisors)
    last_runs = {(run.advisor_id, run.job): run for run in last_of_each(runs)}
    active_runs = {(run.advisor_id, run.job): run for run in runs.filter(state__in=Run.ACTIVE)}
    defaults = DefaultSchedule.objects.in_bulk()
    cells = {}
    for schedule in Schedule.objects.filter(advisor__in=shown_advisors):
        key = (schedule.advisor_id, schedule.job)
        cells[key] = GridCell(schedule, last_runs.get(key), active_runs.get(key), defaults[schedule.job].paused)
    lines = []
    for advisor in shown_advisors:
        lines.append((advisor, [cells[advisor.pk, job] for job in Job.values]))
    return {
        "rows": page,
        "defaults": [defaults[job] for job in Job.values],
        "lines": lines,
        "is_busy": bool(active_runs),
    }
