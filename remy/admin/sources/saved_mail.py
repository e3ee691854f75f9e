"""Takes saved mail, notes and calendars that an admin adds for an advisor. No page shows the admin what is in them."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import advisors
from memory.queries.client_counts import bank_has_clients
from memory.web.requests import SignedIn
from remy.admin.people.advisor_field import AdvisorField
from remy.admin.uploaded_files import LARGEST_REQUEST
from remy.configuration.versions import record
from remy.jobs.runner import enqueue
from remy.models import ConfigChange
from remy.sources.run_report import counted
from remy.views.upload import UploadForm

SUBJECT = "saved mail"  # of each upload in the history


class SavedMailForm(UploadForm):
    """Takes files, and the advisor whose they are."""

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        choices = advisors().order_by("last_name", "username")
        empty_label = None if len(choices) == 1 else "Choose an advisor"
        self.fields["advisor"] = AdvisorField(choices, label="Whose they are", empty_label=empty_label)
        self.fields["uploads"].widget.attrs["data-largest"] = LARGEST_REQUEST


def saved_mail_page(request: SignedIn) -> HttpResponse:
    """Put the files among the advisor's own uploads. They and compliance are told, since a file can be forged."""
    if request.method == "POST":
        form = SavedMailForm(request.POST, request.FILES)
    else:
        form = SavedMailForm()
    if not form.is_valid():
        return TemplateResponse(request, "admin/sources/saved_mail.html", {"title": "Add saved mail", "form": form})

    advisor = form.cleaned_data["advisor"]
    files = counted(form.save(advisor), "saved file")
    summary = f"Added {files} to the inbox of {advisor}"
    record(ConfigChange.Kind.SOURCE, SUBJECT, summary, by=request.user, concerns=[advisor])
    messages.success(request, f"Added {files} for {advisor.get_full_name()}.")
    if not bank_has_clients():
        return redirect("admin:setup")
    enqueue(advisor)
    return redirect("admin:remy_connection_changelist")


def has_saved_mail() -> bool:
    """Return whether an admin has ever added some. The files do not show that, since a run may delete them."""
    return ConfigChange.objects.filter(subject=SUBJECT).exists()
