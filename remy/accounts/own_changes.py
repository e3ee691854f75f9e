"""Lets a person dismiss the notice of what was changed in their own account."""

from django.http import HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from memory.web.requests import SignedIn
from remy.accounts.stale_pages import page_that_sent
from remy.configuration.notices import mark_seen


@require_POST
def dismiss_changes(request: SignedIn) -> HttpResponse:
    """Note that the user has seen the changes that their page showed."""
    mark_seen(request.user, request.POST.getlist("change"))
    return HttpResponseRedirect(page_that_sent(request) or "/")
