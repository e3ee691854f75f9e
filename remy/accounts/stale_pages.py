"""Meets a form that is sent from a page which is out of date, since its user has signed in or out meanwhile."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def page_that_sent(request: HttpRequest) -> str:
    """Return the address of Remy's page from which the request came, or nothing if it came from elsewhere."""
    sender = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(sender, request.get_host()):
        return ""
    address = urlsplit(sender)._replace(scheme="", netloc="").geturl()
    return _if_within_remy(address)


def _if_within_remy(address: str) -> str:
    if url_has_allowed_host_and_scheme(address, allowed_hosts=None):
        return address
    return ""


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Explain that nothing was done. Someone who has signed in from another tab simply goes on."""
    if request.path == reverse("sign-in") and request.user.is_authenticated:
        messages.info(request, f"You are already signed in as {request.user.get_full_name()}.")
        destination = _if_within_remy(request.POST.get("next", ""))
        if destination:
            return HttpResponseRedirect(destination)
        return redirect("home")
    return render(request, "accounts/stale_page.html", {"back": page_that_sent(request)}, status=403)
