"""Admins see schedules and counts, never a client."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import ADMIN, advisors, roles_of
from memory.models import Run
from memory.queries.runs import worker
from remy.admin import schedule_grid
from remy.jobs import schedule_edits
from remy.jobs.runner import enqueue
from remy.jobs.scheduler import create_missing_schedules
from remy.models import DefaultSchedule, Schedule

GRID = "admin:remy_schedule_changelist"


class ForAdmins(admin.ModelAdmin):  # type: ignore[type-arg]
    """Read-only, unless a subclass says otherwise."""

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
    fields = DefaultSchedule.FIELDS

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(GRID)

    def save_model(self, request: HttpRequest, obj: DefaultSchedule, form: Any, change: bool) -> None:
        schedule_edits.set_default(obj)


class ScheduleAdmin(TimingAdmin):
    fields = (*Schedule.FIELDS, "paused")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_module_permission(request):
            raise PermissionDenied
        create_missing_schedules()
        if request.method == "POST":
            self._act(request)
            if not request.headers.get("HX-Request"):
                return redirect(request.get_full_path())
        context = schedule_grid.context(request.GET.get("page")) | {"title": "Schedules", "worker": worker()}
        return TemplateResponse(request, "admin/schedules.html", self.admin_site.each_context(request) | context)

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        schedule_edits.set_own(obj)

    def _act(self, request: HttpRequest) -> None:
        """A button's name is the action. Its value is one schedule, or a job for everyone's."""
        for action in ("run", "pause", "resume", "reset"):
            if target := request.POST.get(action, "")[:18]:
                chosen = Schedule.objects.filter(
                    advisor__in=advisors(), **{"pk" if target.isdecimal() else "job": target}
                )
                if action in ("pause", "resume"):
                    schedule_edits.pause(chosen, paused=action == "pause")
                for schedule in chosen:
                    if action == "run":
                        enqueue(schedule.advisor, schedule.job)
                    elif action == "reset":
                        schedule_edits.reset(schedule)
                    self.log_change(request, schedule, action.capitalize())


class RunAdmin(ForAdmins):
    # A source's detail can name a client or a file, so it is not shown here.
    list_display = fields = ("advisor", "job", "state", "started_at", "duration", "counts", "source_states")
    list_display_links = None
    list_filter = ("job", "state")
    list_select_related = ("advisor",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Runs"})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A filter on the sources would give their words away, letter by letter."""
        return lookup.removesuffix("__exact") in ("advisor__id", "job", "state")

    def counts(self, run: Run) -> str:
        counts = {"read": run.items_read} | run.tally
        return ", ".join(f"{name}: {count}" for name, count in counts.items() if count) or "nothing new"

    @admin.display(description="sources")
    def source_states(self, run: Run) -> str:
        shown = (source for source in run.sources if source["supplied"] or source["problems"])
        return ", ".join(f"{source['name']}: {source['status']}" for source in shown)
