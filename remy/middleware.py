"""Holds what Remy does around every request: security headers, sign-in, refusals and the policies' history."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render, resolve_url
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRedirect

from memory.access import NotFound, Refused
from memory.check.judge import ReaderUnavailable
from policies.loading import record_rulebook
from remy.accounts.stale_pages import page_that_sent
from remy.models.daily_counts import count_model_calls

View = Callable[[HttpRequest], HttpResponse]
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
WITH_INLINE_PICTURES = CONTENT_SECURITY_POLICY.replace("img-src 'self'", "img-src 'self' data:")


def private_pages(get_response: View) -> View:
    """Send the headers by which a page loads nothing from elsewhere, runs no inline code and stays in no cache."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        add_never_cache_headers(response)
        return response

    return middleware


def counting_model_calls(get_response: View) -> View:
    """Add the language model's calls for a request, such as those of the chat, to the daily counts."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        count_model_calls()
        return response

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    """Sends a visitor to the sign-in page, and turns a view's refusal into a page."""

    def get_login_url(self, view_func: Callable[..., Any]) -> str:
        return settings.LOGIN_URL  # for the admin too

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        is_htmx = getattr(request, "htmx", False)
        if request.method in ("GET", "HEAD") and not is_htmx:
            return super().handle_no_permission(request, view_func)
        # What a button posts to is no page, so after signing in the user returns to the page that has the button.
        address = resolve_url(settings.LOGIN_URL)
        page = page_that_sent(request)
        if page:
            address += "?" + urlencode({"next": page, "expired": "1"})
        if is_htmx:  # or the sign-in page would be swapped into a card
            return HttpResponseClientRedirect(address)
        return HttpResponseRedirect(address)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answer 404 for what the user may not see. Say any other refusal on the page that asked, or answer 409."""
        if isinstance(error, NotFound):
            return render(request, "404.html", status=404)
        if not isinstance(error, Refused | ReaderUnavailable):
            return None
        page = page_that_sent(request)
        if page and request.method == "POST" and not getattr(request, "htmx", False):
            messages.warning(request, str(error))
            return HttpResponseRedirect(page)
        return render(request, "refused.html", {"refusal": error}, status=409)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Show a page to someone who opens a button's address, from the browser's history for instance."""
        wants_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if response.status_code == 405 and wants_a_page:
            response.content = render_to_string("404.html", request=request)
        return response


class RecordPolicyVersions(MiddlewareMixin):
    """Records a policy that has changed on disk or by an upgrade, before a page shows or cites it."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> None:
        # The pages that need no sign-in are left out: the health check must answer even without a database.
        if getattr(view, "login_required", True):
            record_rulebook()
