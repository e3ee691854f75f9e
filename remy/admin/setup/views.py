"""Shows the checklist, and starts the first run from it."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import Refused
from memory.queries.runs import worker
from memory.web.requests import SignedIn
from remy.admin.setup.checklist import checklist_for
from remy.admin.setup.first_run import start_first_run


def setup_page(request: SignedIn) -> HttpResponse:
    """Show the checklist. While a run is under way, the page asks here again for its progress."""
    checklist = checklist_for(request.user)
    if "run" in request.POST:
        if not checklist.can_run:
            raise Refused("A run would find no client yet.")
        start_first_run()
        return redirect(f"{request.path}#first-run")
    context = {"title": "Set up Remy", "checklist": checklist, "worker": worker()}
    return TemplateResponse(request, "admin/setup.html", context)
