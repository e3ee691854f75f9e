"""Shows the checklist with the form of its next step, adds the first people, and starts the first run."""

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import Refused
from memory.queries.runs import worker
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.compliance.responses import refusals_on
from remy.admin.exports.uploads import UploadForm
from remy.admin.people.new_links import is_only_on_this_computer, take_new_links
from remy.admin.setup.checklist import checklist_for
from remy.admin.setup.first_people import FirstPeopleForm
from remy.admin.setup.first_run import start_first_run
from remy.admin.sources.sanctions_lists import ListsForm
from remy.admin.sources.saved_mail import SavedMailForm


def setup_page(request: SignedIn) -> HttpResponse:
    """Show the checklist. While a run is under way, the page asks here again for its progress."""
    checklist = checklist_for(request.user, is_mail_put_off=request.GET.get("later") == "mail")
    if "run" in request.POST:
        if not checklist.can_run:
            raise Refused("A run would find no client yet.")
        start_first_run()
        return redirect(request.path)
    people_form = FirstPeopleForm(request.POST if "people" in request.POST else None)
    if people_form.is_valid():
        with refusals_on(people_form):
            people_form.save(request)
            return redirect(request.path)

    # An upload is sent to its own page, which leads back here.
    upload_forms: dict[str, Form] = {
        "exports": UploadForm(rulebook()),
        "saved-mail": SavedMailForm(),
        "lists": ListsForm(label_suffix=""),
    }
    context = {
        "title": "Set up Remy",
        "checklist": checklist,
        "worker": worker(),
        "people_form": people_form,
        "upload_form": upload_forms.get(checklist.next_step.form) if checklist.next_step else None,
        "new_links": take_new_links(request),
        "is_only_on_this_computer": is_only_on_this_computer(request),
    }
    return TemplateResponse(request, "admin/setup/checklist.html", context)
