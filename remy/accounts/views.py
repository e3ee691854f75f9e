"""Provides a person's pages on their own access: the sign-in link, their cover, and what was changed for them."""

from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from memory.access import NotFound, Refused
from memory.models import Cover
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import ColleagueForm, DayInput
from remy.accounts import invitations, move_book_and_cover
from remy.accounts.oidc.models import Identity
from remy.accounts.stale_pages import page_that_sent
from remy.configuration.notices import mark_seen


class CoverForm(ColleagueForm):
    """Asks for a deputy and the days of their cover."""

    first_day = forms.DateField(widget=DayInput, initial=timezone.localdate)
    last_day = forms.DateField(widget=DayInput)


@login_not_required
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def welcome(request: HttpRequest) -> HttpResponse:
    """Let an invited person choose a password, and sign them in. Only that uses the link up, not a mail scanner."""
    if request.method == "GET":  # The page then posts the secret, which only the browser has.
        return render(request, "accounts/welcome.html")
    secret = request.POST.get("code", "").rpartition("#")[2].strip()
    invitation = invitations.invitation_with(secret)
    if invitation is None:
        return render(request, "accounts/welcome.html", {"refusal": invitations.NO_LONGER_WORKS}, status=410)
    if settings.REMY_OIDC_ISSUER:
        request.session[invitations.OPENED] = secret
    is_linked = Identity.objects.filter(user=invitation.user, issuer=settings.REMY_OIDC_ISSUER).exists()
    form = None
    if settings.REMY_PASSWORDS and not is_linked:
        form = SetPasswordForm(invitation.user, request.POST if "new_password1" in request.POST else None)
        form.fields["new_password1"].help_text = "At least ten characters, and no common password."
        form.fields["new_password2"].label = "Once more"
        form.fields["new_password2"].help_text = ""
    if form and form.is_valid():
        user = invitations.redeem(invitation, signed_in=request.user, password=form.cleaned_data["new_password1"])
        login(request, user)
        return redirect("home")
    return render(request, "accounts/welcome.html", {"invited": invitation.user, "form": form, "secret": secret})


@require_POST
def dismiss_changes(request: SignedIn) -> HttpResponse:
    """Note that the user has seen the changes that their page showed."""
    mark_seen(request.user, request.POST.getlist("change"))
    return HttpResponseRedirect(page_that_sent(request) or "/")


@require_http_methods(["GET", "POST"])
def cover(request: SignedIn) -> HttpResponse:
    """List the covers that the advisor has given and taken, and take a new one."""
    form = CoverForm(request.POST or None, request.user)
    if form.is_valid():
        values = form.cleaned_data
        try:
            move_book_and_cover.grant_cover(
                request.user, values["colleague"], values["first_day"], values["last_day"], by=request.user
            )
            move_book_and_cover.begin_jobs()
            return redirect("cover")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    covers = Cover.objects.filter(last_day__gte=timezone.localdate()).select_related("advisor", "deputy")
    covers = covers.order_by("first_day")
    context = {"form": form, "given": covers.filter(advisor=request.user), "taken": covers.filter(deputy=request.user)}
    return render(request, "accounts/cover.html", context)


@require_POST
def end_cover(request: SignedIn, cover_id: int) -> HttpResponse:
    """End a cover of the advisor's book before its last day."""
    given = Cover.objects.filter(advisor=request.user, pk=cover_id).first()
    if given is None:
        raise NotFound("There is no such cover.")
    move_book_and_cover.end_cover(given, by=request.user)
    move_book_and_cover.begin_jobs()
    return redirect("cover")
