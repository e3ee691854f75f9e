"""Provides the pages on which an admin sets up the live sources and tries the language model."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import advisors
from memory.models import Setback
from remy.admin.schedules import ForAdmins
from remy.configuration.versions import versioned
from remy.models import Connection, Position
from remy.ops.language_model_trial import count_resting, try_language_model
from remy.sources.connectors.kinds import KINDS, class_of
from remy.sources.connectors.setup import try_out

LIST = "admin:remy_connection_changelist"
# A secret's variable must start with this. Otherwise an admin could have any of the server's secrets, its signing
# key too, sent to an address of their choosing.
PREFIX = "REMY_SOURCE_"
PASSWORD_IN_URL = re.compile(r"(//[^:/@]*):.*@")  # the group is the "//user" of "//user:password@"
CREDENTIALS_IN_URL = re.compile(r"(?<=//)[^/]*@|\?.*")  # "user:password@", or the query


class ConnectionForm(forms.ModelForm):  # type: ignore[type-arg]
    """Edits a connection, which names the variable with its secret and never holds the secret."""

    class Meta:
        model = Connection
        fields = ("kind", "url", "advisor", "secret_env", "paused")
        help_texts = {
            "advisor": "Whose mailbox it is. Leave it empty for a core system, or for all mailboxes in Microsoft 365.",
            "secret_env": f"The name of a variable of the server and the worker, which starts with {PREFIX}.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kinds = [(kind, class_of(kind).title) for kind in KINDS]
        self.fields["kind"] = forms.ChoiceField(choices=kinds)
        self.fields["advisor"] = forms.ModelChoiceField(
            advisors(), required=False, empty_label="Everyone", help_text=self.Meta.help_texts["advisor"]
        )

    def clean(self) -> None:
        """Refuse a variable without the prefix, if the source or the variable has changed."""
        is_aimed_anew = not {"kind", "url", "secret_env"}.isdisjoint(self.changed_data)
        if is_aimed_anew and not self.cleaned_data.get("secret_env", PREFIX).startswith(PREFIX):
            self.add_error("secret_env", f"Here the name must start with {PREFIX}. `remy connect` takes any.")

    def full_clean(self) -> None:
        """Validate the form, and take out a secret that was typed by mistake, so that it is not shown again."""
        super().full_clean()
        if self.is_bound:
            url = PASSWORD_IN_URL.sub(r"\1@", self.data.get("url", ""))
            name = "" if "secret_env" in self.errors else self.data.get("secret_env")
            self.data = dict(self.data.items()) | {"url": url, "secret_env": name}


def _describe_language_model() -> dict[str, object]:
    """Return the endpoint's settings, without a password or a key that its address may hold."""
    if not settings.REMY_LLM_URL:
        return {}
    return {
        "name": settings.REMY_LLM_MODEL,
        "address": CREDENTIALS_IN_URL.sub("", settings.REMY_LLM_URL),
        "uses": settings.REMY_LLM_USES or "read",
        "resting": count_resting(),
    }


class ConnectionAdmin(ForAdmins):
    """Lists, adds, changes, tries and removes connections."""

    form = ConnectionForm
    add_form_template = change_form_template = "admin/connection.html"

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
                    works, words = try_out(connection)
                    _tell_result(request, works, f"{connection}: {words}")
                if request.POST.get("remove") == str(connection.pk):
                    self._remove(request, connection)
            self._handle_language_model_button(request)
            return redirect(LIST)
        connections = Connection.objects.select_related("advisor").order_by("pk")
        context = self.admin_site.each_context(request) | {
            "title": "Sources",
            "connections": [(connection, class_of(connection.kind).title) for connection in connections],
            "language_model": _describe_language_model(),
        }
        return TemplateResponse(request, "admin/connections.html", context)

    def _remove(self, request: HttpRequest, connection: Connection) -> None:
        messages.success(request, f"Removed {connection}. What was read from it stays.")
        with versioned(connection, by=str(request.user)):
            connection.delete()

    def _handle_language_model_button(self, request: HttpRequest) -> None:
        """Try the language model, or wake the items that rest, if that button was pressed."""
        action = request.POST.get("language_model")
        if action == "test" and settings.REMY_LLM_URL:
            works, words = try_language_model()
            _tell_result(request, works, words)
        elif action == "retry":
            Setback.objects.all().delete()
            messages.success(request, "The next runs will send those items again.")

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["kinds"] = [(connector.title, connector.example) for connector in map(class_of, KINDS)]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Connection, form: Any, change: bool) -> None:
        with versioned(obj, by=str(request.user)):
            obj.save()
        if not {"kind", "url"}.isdisjoint(form.changed_data):  # a cursor means nothing to another server
            Position.objects.filter(connection=obj).delete()

    def response_add(self, request: HttpRequest, obj: Connection, post_url_continue: Any = None) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Connection) -> HttpResponse:
        messages.success(request, f"Saved {obj}.")
        return redirect(LIST)


def _tell_result(request: HttpRequest, works: bool, words: str) -> None:
    if works:
        messages.success(request, words)
    else:
        messages.error(request, words)
