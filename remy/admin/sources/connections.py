"""Provides the pages on which an admin sets up the live sources."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from remy.admin.admins_only import ForAdmins
from remy.admin.sources.connection_forms import GUIDED_FORMS, ConnectionForm
from remy.admin.sources.last_states import last_states
from remy.configuration.versions import versioned
from remy.models import Connection, Position, SourceState
from remy.sources.connectors.add_and_test import disconnect, try_out
from remy.sources.connectors.kinds import KINDS, class_of
from remy.sources.connectors.saved_secrets import forget_secret, save_secret

LIST = "admin:remy_connection_changelist"


class ConnectionAdmin(ForAdmins):
    """Lists, adds, changes, tries and removes connections."""

    add_form_template = change_form_template = "admin/sources/connection_form.html"
    fields = ConnectionForm.Meta.fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Show the sources, or do what a button on that page asks."""
        if not self.has_module_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            for connection in Connection.objects.all():
                if request.POST.get("test") == str(connection.pk):
                    _test(request, connection)
                if request.POST.get("remove") == str(connection.pk):
                    messages.success(request, f"Removed {connection}. What was read from it stays.")
                    disconnect(connection, by=str(request.user))
            return redirect(LIST)
        context = self.admin_site.each_context(request) | {
            "title": "Sources",
            "states": last_states(),
            "inbox": settings.REMY_HOME / "inbox",
        }
        return TemplateResponse(request, "admin/sources/connections.html", context)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Show or save the form. A test comes after Django's transaction, which would hold up every writer."""
        response = super().changeform_view(request, *args, **kwargs)
        if isinstance(response, Saved) and "test" in request.POST:
            _test(request, response.connection)
        return response

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        if obj is None:
            return GUIDED_FORMS.get(request.GET.get("guide", ""), ConnectionForm)
        return ConnectionForm

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["kinds"] = [(connector.title, connector.example) for connector in map(class_of, KINDS)]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Connection, form: Any, change: bool) -> None:
        if form.cleaned_data["secret"]:
            save_secret(obj.secret_env, form.cleaned_data["secret"])
        with versioned(obj, by=str(request.user)):
            obj.save()
        if form.is_aimed_anew:  # a cursor means nothing to another server
            Position.objects.filter(connection=obj).delete()
        if form.is_aimed_anew or obj.secret_env != form.former_secret or "advisor" in form.changed_data:
            SourceState.objects.filter(connection=obj).delete()
        if obj.secret_env != form.former_secret:
            forget_secret(form.former_secret)

    def response_add(self, request: HttpRequest, obj: Connection, post_url_continue: Any = None) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Connection) -> HttpResponse:
        messages.success(request, f"Saved {obj}.")
        return Saved(obj)


class Saved(HttpResponseRedirect):
    """Leads back to the list, and says which connection was saved."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(reverse(LIST))
        self.connection = connection


def _test(request: HttpRequest, connection: Connection) -> None:
    works, words = try_out(connection)
    messages.add_message(request, messages.SUCCESS if works else messages.ERROR, f"{connection}: {words}")
