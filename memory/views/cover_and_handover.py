"""These views let an advisor name a deputy, or hand a client over to a colleague."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from memory import service
from memory.access import Refused, read_client
from memory.models import Cover
from memory.views.forms import ColleagueForm, CoverForm
from memory.web.requests import SignedIn


@require_http_methods(["GET", "POST"])
def cover(request: SignedIn) -> HttpResponse:
    """List the covers that the advisor has given and taken, and take a new one."""
    form = CoverForm(request.POST or None, request.user)
    if form.is_valid():
        values = form.cleaned_data
        try:
            service.grant_cover(request.user, values["colleague"], values["first_day"], values["last_day"])
            return redirect("cover")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    covers = (
        Cover.objects.filter(last_day__gte=timezone.localdate())
        .select_related("advisor", "deputy")
        .order_by("first_day")
    )
    context = {"form": form, "given": covers.filter(advisor=request.user), "taken": covers.filter(deputy=request.user)}
    return render(request, "memory/cover.html", context)


@require_POST
def end_cover(request: SignedIn, cover_id: int) -> HttpResponse:
    """End a cover before its last day."""
    service.end_cover(request.user, cover_id)
    return redirect("cover")


@require_http_methods(["GET", "POST"])
def hand_over(request: SignedIn, client_id: str) -> HttpResponse:
    """Move a client to the book of the colleague whom the advisor chooses."""
    client = read_client(request.user, client_id, "handover form")
    form = ColleagueForm(request.POST or None, request.user)
    if form.is_valid():
        colleague = form.cleaned_data["colleague"]
        service.hand_over(request.user, client.id, colleague)
        messages.success(request, f"{client.name} is now with {colleague.get_full_name()}.")
        return redirect("clients")
    return render(request, "memory/hand_over.html", {"client": client, "form": form})
