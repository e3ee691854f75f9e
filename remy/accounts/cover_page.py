"""Provides the page on which an advisor grants and ends cover of their own book."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from memory.access import NotFound, Refused
from memory.models import Cover
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import ColleagueForm, DayInput
from remy.accounts import move_book_and_cover


class CoverForm(ColleagueForm):
    """Asks for a deputy and the days of their cover."""

    first_day = forms.DateField(widget=DayInput, initial=timezone.localdate)
    last_day = forms.DateField(widget=DayInput)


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
