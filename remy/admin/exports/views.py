"""Provides the pages on which an admin uploads the exports, sees how each is read, and maps its columns."""

from pathlib import Path
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import Refused
from memory.queries.client_counts import bank_has_clients
from memory.text.strings import digest
from memory.web.requests import SignedIn, asked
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
from remy.admin.exports.draft import Draft, suggested_drafts
from remy.admin.exports.forms import UploadForm, export_choices
from remy.admin.exports.how_files_are_read import Survey, current_files, id_of, survey
from remy.admin.exports.layouts import layouts_of
from remy.admin.exports.suggestion import guess_export
from remy.admin.exports.uploads import accept_copy, add_exports, remove_upload, uploads_beside
from remy.sources.core.exchange_rates import RATES
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.finding_files import find_exports, table_files, uploads_folder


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
    return TemplateResponse(request, "admin/exports.html", context)


def _line_of(path: Path, rules: Rulebook) -> ExportLine:
    file = survey(path, rules)
    in_force = survey(path, rulebook())
    clients_by_advisor = file.clients_by_advisor if file.lists_staff() else {}
    names = match_advisors(clients_by_advisor, rules)
    is_read_otherwise = (file.taken, file.counts) != (in_force.taken, in_force.counts)
    is_waiting = is_read_otherwise or names != match_advisors(clients_by_advisor, rulebook())
    return ExportLine(file, is_waiting, names.unmatched_clients, _count_stray_rows(file))


def _count_stray_rows(file: Survey) -> int:
    """Count by the ids in force. A draft could take the names for ids, and the count would tell who is a client."""
    rules = rulebook()
    master_file = find_exports(rules)[0].get(CLIENTS)
    if master_file is None or master_file.path == file.path or file.counts is None:
        return 0
    master = survey(master_file.path, rules)
    if master.counts is None or not master.is_readable:
        return 0
    return file.counts.rows_not_in(master.counts)


def _after_upload(request: SignedIn, paths: list[Path], rules: Rulebook) -> HttpResponse:
    """Say what was added, and open the suggested mapping, or a single file that needs a look."""
    in_use = current_files(rules)
    messages.success(request, f"Added {', '.join(path.name for path in paths)}.")
    for path in paths:
        if path not in in_use:
            messages.warning(request, f"{path.name} is not used, since the folder has a newer file of that export.")
        elif uploads_beside(path, rules):
            messages.warning(request, f"The upload before {path.name} is kept. Remove the new file to go back to it.")
    if len(paths) > 1 or "from-checklist" in request.POST:
        return _to_next_unmapped(request.user)
    if paths[0] in in_use and _line_of(paths[0], rules).needs_a_look:
        return redirect("admin:export", id_of(paths[0]))
    return redirect("admin:exports")


def _to_next_unmapped(admin: User) -> HttpResponse:
    """Open the suggestions, or else the first export that runs cannot read without a mapping, or else go on."""
    rules = approval.working_rules(admin)
    if suggested_drafts(rules):
        return redirect("admin:suggested-mapping")
    for path in current_files(rules):
        file = survey(path, rules)
        if file.missing and not file.problem:
            return redirect("admin:export", file.id)
    if bank_has_clients():
        return redirect("admin:exports")
    return redirect("admin:setup")


def suggested_mapping(request: SignedIn) -> HttpResponse:
    """Show what Remy suggests for all files at once, and send it to compliance or put it into force."""
    drafts = suggested_drafts(approval.working_rules(request.user))
    if not drafts:
        return redirect("admin:exports")
    seal = digest(drafts[-1].text)
    if request.POST.get("seen") == seal:
        try:
            with transaction.atomic():
                approval.propose(drafts[-1].text, [draft.form.layout.export for draft in drafts], request.user)
                if "start" in request.POST:
                    approval.start_unapproved(request.user)
        except (NotPublished, PolicyError) as error:
            raise Refused(f"The mapping was not saved: {error}") from None
        return _to_next_unmapped(request.user)
    if request.method == "POST":
        messages.warning(request, "The files have changed meanwhile. Please look again.")
    context = {
        "title": "Check the columns",
        "drafts": drafts,
        "seal": seal,
        "may_start": approval.may_start_unapproved(),
    }
    return TemplateResponse(request, "admin/suggested_mapping.html", context)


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


def export_page(request: SignedIn, file_id: str) -> HttpResponse:
    """Show how a file's columns are read, try other choices, and send them to compliance."""
    path = next((path for path in table_files() if id_of(path) == file_id), None)
    if path is None:
        messages.warning(request, "That file has been replaced or removed.")
        return redirect("admin:exports")
    rules = approval.working_rules(request.user)
    file = survey(path, rules)
    if "remove" in request.POST:
        remove_upload(file, request.user)
        messages.success(request, "The file is removed. What was synced from it stays.")
        return redirect("admin:exports")
    if "accept" in request.POST:
        accept_copy(survey(path, rulebook()), request.user)
        messages.success(request, "The next runs take this file. Compliance will see that you vouched for it.")
        return redirect("admin:exports")

    is_unknown = file.layout is None
    if is_unknown and file.header:
        export = asked(request, "export") or guess_export(file.header.headings, path.stem, layouts_of(rules))
        file = survey(path, rules, export)
    draft = None
    obstacle = ""
    if file.layout and file.header:
        draft = Draft(file, rules, request.POST.dict())
        if "save" in request.POST:
            obstacle = draft.obstacle() or _save(request, draft)
            if not obstacle:
                return _to_next_unmapped(request.user)
    context = {
        "title": file.layout.title if file.layout and not is_unknown else "A file that is not used yet",
        "file": file,
        "draft": draft,
        "obstacle": obstacle,
        "objection": survey(path, rulebook()).objection(),
        "exports": export_choices(rules) if is_unknown else [],
        "is_waiting": _line_of(path, rules).is_waiting,
    }
    return TemplateResponse(request, "admin/export.html", context)


def _save(request: SignedIn, draft: Draft) -> str:
    """Send the draft to compliance. Return why it was refused, if it was."""
    if not draft.has_changes:
        messages.success(request, "The file is read like that already.")
        return ""
    try:
        approval.propose(draft.text, [draft.form.layout.export], request.user)
    except (NotPublished, PolicyError) as error:
        return f"The mapping was not saved: {error}"
    messages.success(request, f"The mapping of “{draft.form.layout.title}” is saved.")
    return ""
