"""Provides the pages for the mapping: one with the suggestions for all files, and one for the columns of each."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from memory.access import Refused
from memory.queries.client_counts import bank_has_clients
from memory.text.digests_and_ids import digest
from memory.web.requests import SignedIn, asked
from policies.loading import rulebook
from policies.markdown import PolicyError
from policies.publishing import NotPublished
from policies.rulebook import Rulebook
from remy.admin.exports import approval
from remy.admin.exports.advisor_names import match_advisors
from remy.admin.exports.column_mapping import Draft, suggested_drafts
from remy.admin.exports.doubts import accept_copy
from remy.admin.exports.how_files_are_read import current_files, id_of, survey
from remy.admin.exports.layouts import layouts_of
from remy.admin.exports.suggestion import guess_export
from remy.admin.exports.uploads import export_choices, remove_upload
from remy.sources.core.finding_files import table_files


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
        return to_next_unmapped(request.user)
    if request.method == "POST":
        messages.warning(request, "The files have changed meanwhile. Please look again.")
    context = {
        "title": "Check the columns",
        "drafts": drafts,
        "seal": seal,
        "may_start": approval.may_start_unapproved(),
    }
    return TemplateResponse(request, "admin/exports/suggested_mapping.html", context)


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
                return to_next_unmapped(request.user)
    context = {
        "title": file.layout.title if file.layout and not is_unknown else "A file that is not used yet",
        "file": file,
        "draft": draft,
        "obstacle": obstacle,
        "objection": survey(path, rulebook()).objection(),
        "exports": export_choices(rules) if is_unknown else [],
        "is_waiting": waits_for_approval(path, rules),
    }
    return TemplateResponse(request, "admin/exports/column_mapping.html", context)


def to_next_unmapped(admin: User) -> HttpResponse:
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


def waits_for_approval(path: Path, rules: Rulebook) -> bool:
    """Return whether the admin's waiting change, which `rules` has, alters how a file is read."""
    file = survey(path, rules)
    in_force = survey(path, rulebook())
    if (file.taken, file.counts) != (in_force.taken, in_force.counts):
        return True
    if not file.lists_staff():
        return False
    return match_advisors(file.clients_by_advisor, rules) != match_advisors(file.clients_by_advisor, rulebook())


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
