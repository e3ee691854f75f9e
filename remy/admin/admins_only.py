"""Holds the base of those pages that Django's admin builds from a model: schedules, sources and runs."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from memory.access import ADMIN, roles_of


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
