"""Provides the page that lists the exports with their state, and takes new ones."""

from pathlib import Path
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import Refused
from memory.web.requests import SignedIn
from policies import publishing
from policies.loading import rulebook
from policies.markdown import PolicyError
from policies.models import Proposal
from policies.publishing import NotPublished
from policies.rulebook import Rulebook
from remy.accounts.people import officers
from remy.admin.compliance.responses import refusals_on
from remy.admin.exports import approval
from remy.admin.exports.advisor_names import match_advisors
from remy.admin.exports.doubts import accept_doubts, doubted_exports
from remy.admin.exports.how_files_are_read import Survey, current_files, id_of, survey
from remy.admin.exports.layouts import layouts_of
from remy.admin.exports.mapping_pages import to_next_unmapped, waits_for_approval
from remy.admin.exports.uploads import UploadForm, add_exports, uploads_beside
from remy.models import RespeltId
from remy.sources.core.exchange_rates import RATES
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.finding_files import find_exports, uploads_folder


class ExportLine(NamedTuple):
    """Holds what the list shows of one file."""

    file: Survey  # as it will be read once the admin's waiting change is approved
    is_waiting: bool
    unmatched_clients: int  # of the client master, whose advisor is nobody in Remy
    stray_rows: int  # of another export, whose id is not in the client master

    @property
    def needs_a_look(self) -> bool:
        return not self.file.is_readable or bool(
            self.file.suggestion_count or self.unmatched_clients or self.file.objection()
        )


def export_list(request: SignedIn) -> HttpResponse:
    """List the exports and take new ones. Also settle the admin's waiting change, or the runs' doubts."""
    if "withdraw" in request.POST or "start" in request.POST:
        return _settle_waiting_change(request)
    if "doubt" in request.POST:
        accept_doubts(request.POST.getlist("doubt"), request.user)
        messages.success(request, "Accepted. The next run takes these changes, and has been queued.")
        return redirect("admin:exports")
    rules = approval.working_rules(request.user)
    if request.method == "POST":
        form = UploadForm(rules, request.POST, request.FILES)
    else:
        form = UploadForm(rules)
    if form.is_valid():
        with refusals_on(form):
            paths = add_exports(form.cleaned_data["uploads"], form.cleaned_data["export"], rules, request.user)
            return _after_upload(request, paths, rules)

    lines = [_line_of(path, rules) for path in current_files(rules)]
    supplied = {line.file.layout.export for line in lines if line.file.layout}
    doubted = doubted_exports(rules)
    waiting = approval.waiting_change_of(request.user)
    last = Proposal.objects.filter(name=approval.POLICY, author=request.user.get_username()).order_by("pk").last()
    context = {
        "title": "Exports",
        "form": form,
        "lines": lines,
        "doubted": doubted,
        "doubted_titles": [export.title for export in doubted],
        "has_clients": CLIENTS in supplied,
        "lacks_rates": RATES not in supplied,
        "absent": [layout for export, layout in layouts_of(rules).items() if export not in {*supplied, CLIENTS}],
        "waiting": waiting,
        "changes": approval.changes_in(waiting) if waiting else {},
        "unmapped": [line.file for line in lines if line.file.missing and not line.file.problem],
        "folder": uploads_folder().parent,
        "last_change": last,
        "others_waiting": approval.waiting_changes().exclude(author=request.user.get_username()),
        "officers": officers().exclude(pk=request.user.pk),
        "may_start": approval.may_start_unapproved(),
    }
    return TemplateResponse(request, "admin/exports/list.html", context)


def _line_of(path: Path, rules: Rulebook) -> ExportLine:
    file = survey(path, rules)
    unmatched_clients = 0
    if file.lists_staff():
        unmatched_clients = match_advisors(file.clients_by_advisor, rules).unmatched_clients
    return ExportLine(file, waits_for_approval(path, rules), unmatched_clients, _count_stray_rows(file))


def _count_stray_rows(file: Survey) -> int:
    """Count by the ids in force. A draft could take the names for ids, and the count would tell who is a client."""
    rules = rulebook()
    master_file = find_exports(rules)[0].get(CLIENTS)
    if master_file is None or master_file.path == file.path or file.counts is None:
        return 0
    master = survey(master_file.path, rules)
    if master.counts is None or not master.is_readable:
        return 0
    return file.counts.rows_not_in(master.counts, RespeltId.by_spelling())


def _after_upload(request: SignedIn, paths: list[Path], rules: Rulebook) -> HttpResponse:
    """Say what was added, and open the suggested mapping, or a single file that needs a look."""
    in_use = current_files(rules)
    messages.success(request, f"Recognised, and saved as {', '.join(path.name for path in paths)}.")
    for path in paths:
        if path not in in_use:
            messages.warning(request, f"{path.name} is not used, since the folder has a newer file of that export.")
        elif uploads_beside(path, rules):
            messages.warning(request, f"The upload before {path.name} is kept. Remove the new file to go back to it.")
    if len(paths) > 1 or "from-checklist" in request.POST:
        return to_next_unmapped(request.user)
    if paths[0] in in_use and _line_of(paths[0], rules).needs_a_look:
        return redirect("admin:export", id_of(paths[0]))
    return redirect("admin:exports")


def _settle_waiting_change(request: SignedIn) -> HttpResponse:
    waiting = approval.waiting_change_of(request.user)
    if waiting is None:
        raise Refused("No change of yours is waiting any more.")
    try:
        if "start" in request.POST:
            approval.start_unapproved(request.user)
            messages.success(request, "The mapping is in force. Compliance will find it in their queue.")
            return redirect("admin:setup")
        publishing.turn_down(waiting, waiting.author)
    except (NotPublished, PolicyError) as error:
        raise Refused(str(error)) from None
    messages.success(request, "Your change is withdrawn.")
    return redirect("admin:exports")
