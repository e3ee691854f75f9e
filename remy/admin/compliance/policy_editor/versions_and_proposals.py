"""Shows the policies, their versions, and the changes that wait for a second person."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from memory import service
from memory.access import overseen_by
from memory.web.diffs import diff_of
from memory.web.requests import SignedIn
from policies import publishing
from policies.ignored_lines import warnings_about
from policies.loading import rulebook
from policies.markdown import PolicyError
from policies.models import PolicyVersion, Proposal
from policies.rulebook import SCHEMA, TITLES
from policies.rules.counter_examples import facts_named_in
from remy.admin.compliance.policy_editor.draft_notes import NO_APPROVER, lacks_an_approver
from remy.admin.compliance.responses import posted, refusals_on, render_page

SCOPE_SECONDS = 10  # to rewrite pages after a change of scope; each advisor's next run does those that are left
PROPOSALS_SHOWN = 20


def title_of(name: str) -> str:
    """Return a policy's title, or answer 404 if there is no such policy."""
    if name not in TITLES:
        raise Http404
    return TITLES[name]


def announce(request: SignedIn, version: PolicyVersion) -> None:
    """Say that a version is in force, once the pages' files follow its scope."""
    if version.name == SCHEMA:
        service.apply_scope(overseen_by(request.user), seconds=SCOPE_SECONDS)
    messages.success(request, f"Version {version.number} is in force.")


def policy_list(request: SignedIn) -> HttpResponse:
    """List the policies with their versions in force, and the latest proposals."""
    latest = PolicyVersion.latest()
    context = {
        "rows": [(title, latest[name], latest[name].has_newer_default) for name, title in TITLES.items()],
        "problems": rulebook().problems,
        "warnings": warnings_about(rulebook()),
        "proposals": Proposal.objects.order_by("-pk")[:PROPOSALS_SHOWN],
    }
    return render_page(request, "policy_editor/policies", "Policies", **context)


def version(request: SignedIn, name: str, number: int = 0) -> HttpResponse:
    """Show how one version of a policy differs from the one before. Without a number, it is the one in force."""
    title = title_of(name)
    current = publishing.in_force(name)
    versions = PolicyVersion.objects.filter(name=name).order_by("-number")
    shown = get_object_or_404(versions, number=number or current.number)
    before = versions.filter(number__lt=shown.number).first()
    diff = diff_of(before.text, shown.text) if before else None
    context = {"name": name, "versions": versions, "shown": shown, "current": current, "diff": diff}
    return render_page(request, "policy_editor/policy_version", f"{title}: versions", **context)


def proposal(request: SignedIn, number: int) -> HttpResponse:
    """Show a proposed change, and approve it or turn it down."""
    change = get_object_or_404(Proposal, pk=number)
    username = request.user.get_username()
    form = forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            try:
                if "approve" in request.POST:
                    announce(request, publishing.approve(change, username))
                else:
                    publishing.turn_down(change, username)
                return redirect("admin:policies")
            except PolicyError as error:
                form.add_error(None, f"It no longer fits the other policies: {error.policy}.md, {error}.")
    base = PolicyVersion.objects.get(name=change.name, number=change.base)
    context = {
        "change": change,
        "form": form,
        "diff": diff_of(base.text, change.text),
        "counter_examples": sorted(facts_named_in(change.text) - facts_named_in(base.text)),
        "is_own": change.author == username,
        "no_approver": NO_APPROVER if lacks_an_approver() else "",
    }
    return render_page(request, "policy_editor/proposal", f"{title_of(change.name)}: a proposed change", **context)
