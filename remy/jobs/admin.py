"""Admins see schedules and counts, never a client."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone

from memory.access import ADMIN, roles_of
from memory.models import Run
from remy.models import Schedule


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


class ScheduleAdmin(ForAdmins):
    list_display = ("advisor", "job", "at", "zone", "paused", "next_run")
    readonly_fields = ("advisor", "job", "next_run")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        obj.next_run = obj.following(timezone.now())
        obj.save()


class RunAdmin(ForAdmins):
    # A source's detail can name a client or a file, so it is not shown here.
    list_display = fields = ("advisor", "state", "started_at", "items_read", "source_states")
    list_display_links = None
    list_filter = ("state",)

    @admin.display(description="sources")
    def source_states(self, run: Run) -> str:
        return ", ".join(f"{source['name']}: {source['status']}" for source in run.sources if source["supplied"])
