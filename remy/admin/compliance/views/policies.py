"""The policies, their versions, and changes that wait for a second person."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from memory import service
from memory.access import overseen_by
from memory.web.diffs import diff_of
from memory.web.requests import SignedIn
from policies import publishing
from policies.files import shipped
from policies.loading import rulebook
from policies.markdown import PolicyError
from policies.models import PolicyVersion, Proposal
from policies.rulebook import SCHEMA, TITLES
from remy.admin.compliance.views.responses import page, posted, refusals_on

SCOPE_SECONDS = 10  # each advisor's next run rewrites the pages that are left after that


def title_of(name: str) -> str:
    if name not in TITLES:
        raise Http404
    return TITLES[name]


def announce(request: SignedIn, version: PolicyVersion) -> None:
    """Say that a version is in force, once the pages' files follow its scope."""
    if version.name == SCHEMA:
        service.apply_scope(overseen_by(request.user), seconds=SCOPE_SECONDS)
    messages.success(request, f"Version {version.number} is in force.")


def policy_list(request: SignedIn) -> HttpResponse:
    problems, latest = rulebook().problems, PolicyVersion.latest()
    rows = [(title, latest[name], latest[name].default != shipped(name)) for name, title in TITLES.items()]
    return page(
        request, "policies", "Policies", rows=rows, problems=problems, proposals=Proposal.objects.order_by("-pk")[:20]
    )


def version(request: SignedIn, name: str, number: int = 0) -> HttpResponse:
    title, current = title_of(name), publishing.in_force(name)
    versions = PolicyVersion.objects.filter(name=name).order_by("-number")
    shown = get_object_or_404(versions, number=number or current.number)
    before = versions.filter(number__lt=shown.number).first()
    diff = diff_of(before.text, shown.text) if before else None
    return page(
        request,
        "policy_version",
        f"{title}: versions",
        name=name,
        versions=versions,
        shown=shown,
        current=current,
        diff=diff,
    )


def proposal(request: SignedIn, number: int) -> HttpResponse:
    change, form, person = (
        get_object_or_404(Proposal, pk=number),
        forms.Form(posted(request)),
        request.user.get_username(),
    )
    if form.is_valid():
        with refusals_on(form):
            try:
                if "approve" in request.POST:
                    announce(request, publishing.approve(change, person))
                else:
                    publishing.turn_down(change, person)
                return redirect("admin:policies")
            except PolicyError as error:
                form.add_error(None, f"It no longer fits the other policies: {error.policy}.md, {error}.")
    base = PolicyVersion.objects.get(name=change.name, number=change.base)
    context = {
        "change": change,
        "form": form,
        "diff": diff_of(base.text, change.text),
        "is_own": change.author == person,
    }
    return page(request, "proposal", f"{title_of(change.name)}: a proposed change", **context)
