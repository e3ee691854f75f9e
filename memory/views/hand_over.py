"""This view lets an advisor hand a client over to a colleague."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from memory import service
from memory.access import read_client
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import ColleagueForm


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
    return render(request, "client/hand_over.html", {"client": client, "form": form})
