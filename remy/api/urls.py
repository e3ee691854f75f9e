"""Routes the pages for tokens and the reference, and the calls of the REST API."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path
from django.views.decorators.csrf import csrf_exempt

from remy.api import reference_page, tokens_page
from remy.api.rest import api, error_response


def for_tools(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """Wrap a view so that a tool is never sent to sign in, and every error that it gets is JSON."""

    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        response: HttpResponse = view(request, **parts)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = error_response(405, f"This address takes only {allowed}.")
            response["Allow"] = allowed
        return response

    return login_not_required(csrf_exempt(answer))


def not_found(request: HttpRequest, url: str = "") -> HttpResponse:
    """Answer a call to an address that the API does not have."""
    return error_response(404, "There is no such address. See /api/v1/openapi.json.")


def version_1_routes() -> list[URLPattern]:
    """Return django-ninja's routes, each wrapped for tools, and a last one for every other address."""
    ninja_routes, _, _ = api.urls
    routes = []
    for route in ninja_routes:
        if not isinstance(route, URLPattern):
            continue
        view = route.callback
        if route.name == "api-root":  # django-ninja would answer with a page
            view = not_found
        routes.append(URLPattern(route.pattern, for_tools(view), name=route.name))
    routes.append(path("<path:url>", for_tools(not_found)))
    return routes


urlpatterns = [
    path("tokens/", tokens_page.tokens, name="tokens"),
    path("tokens/revoke/", tokens_page.revoke_token, name="revoke-token"),
    path("api/", reference_page.reference, name="api-reference"),
    path("api/v1/", include((version_1_routes(), "ninja"), api.urls_namespace)),
]
