"""Sends the browser to the provider, and signs the user in when it comes back."""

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
from remy.accounts.invitations import NO_LONGER_WORKS, OPENED, invitation_with
from remy.accounts.oidc.accounts import admit
from remy.accounts.oidc.models import Identity
from remy.accounts.oidc.provider import Attempt, authorization_url, redeem
from remy.accounts.oidc.userinfo import complete_claims
from remy.sources.run_report import Outage

logger = logging.getLogger(__name__)
PENDING = "oidc"  # the key in the session of the state, and of the page to open afterwards
UNCONFIRMED = "You get your clients once whoever runs Remy has linked your account. Give them the subject “{subject}”."


@login_not_required
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    """Send the browser to the provider. A link leads here, because the CSP lets no form lead to another site."""
    if not settings.REMY_OIDC_ISSUER:
        return redirect("sign-in")
    attempt = _attempt(request, secrets.token_urlsafe(32))
    try:
        url = authorization_url(attempt)
    except (Refused, Outage) as cause:
        return _turn_away(request, cause)
    next_page = request.GET.get("next", "")
    is_in_remy = next_page.startswith("/") and url_has_allowed_host_and_scheme(next_page, allowed_hosts=None)
    if not is_in_remy:
        next_page = reverse("home")
    request.session[PENDING] = (attempt.state, next_page)
    if "invited" not in request.GET:  # An ordinary sign-in uses no link that was opened earlier.
        request.session.pop(OPENED, None)
    return HttpResponseRedirect(url)


@login_not_required
@require_GET
def finish(request: HttpRequest) -> HttpResponse:
    """Sign the user in with the code that the provider has sent back. Each attempt works once."""
    if not settings.REMY_OIDC_ISSUER:
        return redirect("sign-in")
    state, next_page = request.session.pop(PENDING, ("", ""))
    secret = request.session.pop(OPENED, "")
    try:
        if not (state and constant_time_compare(state, request.GET.get("state", ""))):
            raise Refused("It was not started in this browser, or is already over.")
        code = request.GET.get("code")
        if not code:
            raise Refused("The provider did not let you in.")
        invitation = invitation_with(secret)
        if secret and not invitation:
            raise Refused(NO_LONGER_WORKS)
        redeemed = redeem(_attempt(request, state), code)
        user = admit(complete_claims(redeemed), invitation, request.user)
    except (Refused, Outage) as cause:
        return _turn_away(request, cause)
    login(request, user)
    unconfirmed = Identity.objects.filter(user=user, is_confirmed=False).first()
    if unconfirmed and ADVISOR in roles_of(user):
        messages.warning(request, UNCONFIRMED.format(subject=unconfirmed.subject))
    return HttpResponseRedirect(next_page)


def _attempt(request: HttpRequest, state: str) -> Attempt:
    return Attempt(state, request.build_absolute_uri(settings.REMY_URL + reverse("oidc-finish")))


def _turn_away(request: HttpRequest, cause: Exception) -> HttpResponse:
    """Go back to the sign-in page, and say why."""
    logger.warning("A sign-in failed: %r", str(cause))
    reason = str(cause).rstrip(".")
    messages.error(request, f"The sign-in failed. {reason[:1].upper()}{reason[1:]}.")
    return redirect("sign-in")
