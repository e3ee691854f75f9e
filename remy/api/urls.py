from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path
from django.views.decorators.csrf import csrf_exempt

from remy.api import views
from remy.api.rest import api, failure


def for_tools(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """A tool is never sent to sign in, and every error that it gets is JSON."""

    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        response: HttpResponse = view(request, **parts)
        if response.status_code == 405:
            allowed, response = response["Allow"], failure(405, f"This address takes only {response['Allow']}.")
            response["Allow"] = allowed
        return response

    return login_not_required(csrf_exempt(answer))


def unknown(request: HttpRequest, url: str = "") -> HttpResponse:
    return failure(404, "There is no such address. See /api/v1/openapi.json.")


def opened(route: URLPattern) -> URLPattern:
    view = unknown if route.name == "api-root" else route.callback
    return URLPattern(route.pattern, for_tools(view), name=route.name)


routes, _, namespace = api.urls
version_1 = [opened(route) for route in routes if isinstance(route, URLPattern)]
version_1.append(path("<path:url>", for_tools(unknown)))

urlpatterns = [
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/revoke/", views.revoke_token, name="revoke-token"),
    path("api/", views.reference, name="api-reference"),
    path("api/v1/", include((version_1, "ninja"), namespace)),
]
