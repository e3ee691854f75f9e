import logging
import secrets

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET

from memory.access import ADVISOR, Refused, roles_of
from remy.accounts.oidc.accounts import admit
from remy.accounts.oidc.models import Identity
from remy.accounts.oidc.provider import Attempt, authorization_url, redeem
from remy.sources.status import Outage

logger = logging.getLogger(__name__)
PENDING = "oidc"
UNCONFIRMED = "You get your clients once whoever runs Remy has linked your account. Give them the subject “{subject}”."


@login_not_required
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    """Reached by a link, because the CSP lets no form lead to another site."""
    if not settings.REMY_OIDC_ISSUER:
        return redirect("sign-in")
    attempt = _attempt(request, secrets.token_urlsafe(32))
    try:
        url = authorization_url(attempt)
    except (Refused, Outage) as cause:
        return _turned_away(request, cause)
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    request.session[PENDING] = attempt.state, wanted if is_ours else reverse("home")
    return HttpResponseRedirect(url)


@login_not_required
@require_GET
def finish(request: HttpRequest) -> HttpResponse:
    if not settings.REMY_OIDC_ISSUER:
        return redirect("sign-in")
    state, wanted = request.session.pop(PENDING, ("", ""))
    try:
        if not (state and constant_time_compare(state, request.GET.get("state", ""))):
            raise Refused("It was not started in this browser, or is already over.")
        if not (code := request.GET.get("code")):
            raise Refused("The provider did not let you in.")
        user = admit(redeem(_attempt(request, state), code))
    except (Refused, Outage) as cause:
        return _turned_away(request, cause)
    login(request, user)
    waiting = Identity.objects.filter(user=user, is_confirmed=False).first()
    if waiting and ADVISOR in roles_of(user):
        messages.warning(request, UNCONFIRMED.format(subject=waiting.subject))
    return HttpResponseRedirect(wanted)


def _attempt(request: HttpRequest, state: str) -> Attempt:
    return Attempt(state, request.build_absolute_uri(settings.REMY_URL + reverse("oidc-finish")))


def _turned_away(request: HttpRequest, cause: Exception) -> HttpResponse:
    logger.warning("A sign-in failed: %r", str(cause))
    reason = str(cause).rstrip(".")
    messages.error(request, f"The sign-in failed. {reason[:1].upper()}{reason[1:]}.")
    return redirect("sign-in")
