"""The policy editor, and the panes beside it that show what a draft would do."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from memory.access import note_read, overseen_by
from memory.check.matching import ReaderUnavailable
from memory.web.diffs import diff_of
from memory.web.requests import SignedIn, asked
from policies import files, publishing
from policies.loading import rulebook, rulebook_with_draft
from policies.markdown import PolicyError
from policies.models import PolicyVersion, Proposal
from policies.rulebook import Rulebook
from remy.admin.compliance import draft_preview
from remy.admin.compliance.answer_statistics import topics_of, with_allowed
from remy.admin.compliance.forms import DraftForm, PolicyForm, SentenceForm
from remy.admin.compliance.policy_html import as_html
from remy.admin.compliance.views.policies import announce, title_of
from remy.admin.compliance.views.responses import page, posted, refusals_on

PANES = {
    "preview": "Preview",
    "changes": "Changes",
    "default": "Against the default",
    "upgrade": "What the upgrade changed",
    "sentence": "Try a sentence",
    "replay": "Replay",
    "excluded": "Stored matches",
}


def edit(request: SignedIn, name: str) -> HttpResponse:
    title, current = title_of(name), publishing.in_force(name)
    initial = {"text": current.text, "base": current.number} | _starting_point(request, current)
    form = PolicyForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            try:
                result = publishing.submit(name, author=request.user.get_username(), **form.cleaned_data)
            except PolicyError as error:
                raise publishing.NotPublished(f"Nothing was published. {_in_words(error, name)}") from None
            if isinstance(result, Proposal):
                messages.success(request, "Your change waits for a colleague's approval.")
                return redirect("admin:proposal", result.pk)
            announce(request, result)
            return redirect("admin:policy-version", name, result.number)
    if form.is_bound and form.data.get("base") != str(current.number):
        form.data = request.POST.dict() | {"base": current.number}  # shown the difference, they can publish again
    is_upgraded = current.default != files.shipped(name)
    panes = {key: label for key, label in PANES.items() if key != "upgrade" or is_upgraded}
    pane = request.GET.get("pane") or ("changes" if form.is_bound or initial["text"] != current.text else "preview")
    problems = [problem for problem in rulebook().problems if problem.startswith(f"{name}.md")]
    context = {"name": name, "form": form, "current": current, "panes": panes, "pane": pane, "problems": problems}
    needs_approval = rulebook().governance.second_approver == "required"
    return page(request, "editor", title, is_upgraded=is_upgraded, needs_approval=needs_approval, **context)


@require_POST
def look(request: SignedIn, name: str) -> HttpResponse:
    title, form, pane = title_of(name), DraftForm(request.POST), request.POST.get("pane", "")
    if pane not in PANES:
        raise Http404
    context: dict[str, Any] = {"name": name, "pane": pane}
    if not form.is_valid():
        return page(request, "_pane", title, mistake=form.errors["text"][0], **context)
    text, current = form.cleaned_data["text"], publishing.in_force(name)
    compared = {
        "changes": (current.text, text),
        "default": (files.shipped(name), text),
        "upgrade": (current.default, files.shipped(name)),
    }
    if pane in compared:
        context["diff"] = diff_of(*compared[pane])
    elif pane == "preview":
        context["html"] = as_html(text)
    try:
        context |= _trial(request, pane, rulebook_with_draft(name, text))
    except PolicyError as error:
        context |= {"mistake": _in_words(error, name), "line": error.policy == name and error.line}
    except ReaderUnavailable as error:
        context["mistake"] = f"This cannot be tried now: {error}."
    return page(request, "_matches" if "after" in request.POST else "_pane", title, **context)


def _trial(request: SignedIn, pane: str, draft: Rulebook) -> dict[str, Any]:
    """A sentence is tried again as the draft changes. The slow trials run only when their button is pressed."""
    user, is_run = request.user, "run" in request.POST
    if pane == "sentence":
        typed = {name: request.POST[name] for name in SentenceForm.base_fields if name in request.POST}
        form = SentenceForm(request.POST if is_run or typed.get("sentence") else None, initial=typed)
        if not form.is_valid():
            return {"trial": form}
        sentence, voice, key = form.cleaned_data.values()
        if not (client := overseen_by(user).filter(pk=key).first()) and key:
            form.add_error("client", "There is no client with this id.")
            return {"trial": form}
        note_read(user, "trial of a sentence", [client])
        return {"trial": form, "evaluations": draft_preview.try_sentence(sentence, voice, client, draft), "tried": True}
    if pane == "replay" and is_run:
        return {"replay": draft_preview.replay(user, draft)}
    if pane == "excluded" and is_run:
        after, checked, found = (_number(asked(request, name)) for name in ("after", "checked", "found"))
        batch = draft_preview.excluded_among_stored(user, draft, after)
        return {"batch": batch, "checked": checked + batch.checked, "found": found + len(batch.matches)}
    return {}


def _starting_point(request: SignedIn, current: PolicyVersion) -> dict[str, str]:
    """Rolling back, or taking up a draft, is an ordinary edit that starts from another text."""
    name, start, today = current.name, request.GET.get("from", ""), timezone.localdate()
    if start == "default":
        return {"text": files.shipped(name), "reason": "Return to the default"}
    if start == "disk":
        path = next(iter(files.copies_of(name)), None)
        return {"text": path.read_text("utf-8-sig", "replace") if path else files.shipped(name)}
    if start:
        version = get_object_or_404(PolicyVersion, name=name, number=_number(start))
        return {"text": version.text, "reason": f"Roll back to version {version.number}"}
    if number := request.GET.get("proposal"):
        change = get_object_or_404(Proposal, name=name, pk=_number(number))
        return {"text": change.text, "reason": change.reason}
    for topic in topics_of(rulebook(), today) if name == "conflict-policy" and "allow" in request.GET else ():
        if topic.qualifies and topic.page.id == request.GET["allow"]:
            return {
                "text": with_allowed(current.text, topic, today),
                "reason": f"Ask less on {topic.page.id}: {topic.grounds}",
            }
    return {}


def _in_words(error: PolicyError, name: str) -> str:
    said = str(error)
    return f"{said[0].upper()}{said[1:]}." if error.policy == name else f"This does not fit {error.policy}.md, {said}."


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0
