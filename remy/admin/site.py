"""Defines the admin. It is Remy's own site: django-q2's pages run any dotted path, and Django's set passwords."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.views.decorators.http import require_http_methods

from memory.access import ADMIN, ADVISOR, roles_of
from memory.models import Run
from memory.queries.client_counts import bank_has_clients
from remy.admin.compliance.routes import ROUTES as COMPLIANCE_ROUTES
from remy.admin.navigation import menus_for
from remy.admin.overview_notices import attention_for
from remy.admin.routes import ROUTES as ADMIN_ROUTES
from remy.admin.runs import RunAdmin
from remy.admin.schedules import DefaultScheduleAdmin, ScheduleAdmin
from remy.admin.sources.connections import ConnectionAdmin
from remy.models import Connection, DefaultSchedule, Schedule


class Site(admin.AdminSite):
    """Opens each of the admin's pages to the roles that it is for."""

    site_header = site_title = "Remy"
    index_title = "Administration"
    index_template = "admin/overview.html"
    password_change_template = "admin/password_change.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return bool(roles_of(request.user) - {ADVISOR})

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponseRedirect:
        """Refuse. Whoever gets here is signed in already, and has no role for the admin."""
        raise PermissionDenied

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """Add the navigation to every page's context, and until the first run the way back to the checklist."""
        roles = roles_of(request.user)
        is_setting_up = ADMIN in roles and not bank_has_clients()
        return super().each_context(request) | {"menus": menus_for(roles, request.path), "is_setting_up": is_setting_up}

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        return super().index(request, {"attention": attention_for(request.user)})

    def get_urls(self) -> list[URLResolver | URLPattern]:
        routes = ADMIN_ROUTES + COMPLIANCE_ROUTES
        own_urls = [path(route, self._guard(view, roles), name=name) for route, view, name, roles in routes]
        return [*own_urls, *super().get_urls()]

    def _guard(self, view: Callable[..., HttpResponseBase], roles: Collection[str]) -> Callable[..., HttpResponseBase]:
        """Wrap a view so that only these roles can open it, and its page gets the admin's context."""

        @wraps(view)
        def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
            if roles_of(request.user).isdisjoint(roles):
                raise PermissionDenied
            response = view(request, **parts)
            if isinstance(response, TemplateResponse):
                response.context_data = self.each_context(request) | (response.context_data or {})
            return response

        return require_http_methods(["GET", "POST"])(guarded)


site = Site(name="admin")
site.disable_action("delete_selected")
site.register(Schedule, ScheduleAdmin)
site.register(DefaultSchedule, DefaultScheduleAdmin)
site.register(Connection, ConnectionAdmin)
site.register(Run, RunAdmin)
