"""Admins see schedules and counts, never a client."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest
from django.utils import timezone

from memory.models import Run
from remy.models import Schedule

admin.site.site_header = admin.site.site_title = "Remy"
admin.site.index_title = "Administration"
admin.site.site_url = "/policies/"
# django-q2's screens run any dotted path. Django's own would let an admin set an advisor's password and sign in.
admin.site.unregister([m for m in list(admin.site._registry) if m._meta.app_label == "django_q" or m in (Group, User)])


@admin.register(Schedule)
class ScheduleAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("advisor", "job", "at", "zone", "paused", "next_run")
    readonly_fields = ("advisor", "job", "next_run")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        obj.next_run = obj.following(timezone.now())
        obj.save()


@admin.register(Run)
class RunAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # A source's detail can name a client or a file, so it is not shown here.
    list_display = fields = ("advisor", "state", "started_at", "items_read", "source_states")
    list_display_links = None
    list_filter = ("state",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    @admin.display(description="sources")
    def source_states(self, run: Run) -> str:
        return ", ".join(f"{source['name']}: {source['status']}" for source in run.sources if source["supplied"])
