"""Provides the policy editor, and the panes beside it that show what a draft would do."""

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
from remy.admin.compliance.answer_statistics import add_to_allowlist, evidence_by_topic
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
    """Show a policy in the editor, and publish or propose the text that is posted."""
    title = title_of(name)
    current = publishing.in_force(name)
    initial = {"text": current.text, "base": current.number} | _starting_point(request, current)
    form = PolicyForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            return _submit(request, name, form)
    if form.is_bound and form.data.get("base") != str(current.number):
        # Someone has published meanwhile. Once the author is shown the difference, they can publish again.
        form.data = request.POST.dict() | {"base": current.number}

    panes = dict(PANES)
    if not current.has_newer_default:
        del panes["upgrade"]
    has_changes = form.is_bound or initial["text"] != current.text
    first_pane = "changes" if has_changes else "preview"
    rules = rulebook()
    context = {
        "name": name,
        "form": form,
        "current": current,
        "panes": panes,
        "pane": request.GET.get("pane") or first_pane,
        "problems": [problem for problem in rules.problems if problem.startswith(f"{name}.md")],
        "is_upgraded": current.has_newer_default,
        "needs_approval": rules.governance.requires_second_approver,
    }
    return page(request, "editor", title, **context)


def _submit(request: SignedIn, name: str, form: PolicyForm) -> HttpResponse:
    """Submit the form's text, and redirect to its version or its proposal. Raises NotPublished."""
    try:
        result = publishing.submit(name, author=request.user.get_username(), **form.cleaned_data)
    except PolicyError as error:
        raise publishing.NotPublished(f"Nothing was published. {_describe_mistake(error, name)}") from None
    if isinstance(result, Proposal):
        messages.success(request, "Your change waits for a colleague's approval.")
        return redirect("admin:proposal", result.pk)
    announce(request, result)
    return redirect("admin:policy-version", name, result.number)


@require_POST
def show_pane(request: SignedIn, name: str) -> HttpResponse:
    """Render one pane for the posted draft. Every pane names the draft's first mistake."""
    title = title_of(name)
    pane = request.POST.get("pane", "")
    if pane not in PANES:
        raise Http404
    context: dict[str, Any] = {"name": name, "pane": pane}
    form = DraftForm(request.POST)
    if not form.is_valid():
        return page(request, "_pane", title, mistake=form.errors["text"][0], **context)

    text = form.cleaned_data["text"]
    current = publishing.in_force(name)
    if pane == "preview":
        context["html"] = as_html(text)
    elif pane == "changes":
        context["diff"] = diff_of(current.text, text)
    elif pane == "default":
        context["diff"] = diff_of(files.shipped(name), text)
    elif pane == "upgrade":
        context["diff"] = diff_of(current.default, files.shipped(name))
    try:
        context |= _try_draft(request, pane, rulebook_with_draft(name, text))
    except PolicyError as error:
        context["mistake"] = _describe_mistake(error, name)
        context["line"] = error.policy == name and error.line
    except ReaderUnavailable as error:
        context["mistake"] = f"This cannot be tried now: {error}."
    is_further_batch = "after" in request.POST
    template = "_matches" if is_further_batch else "_pane"
    return page(request, template, title, **context)


def _try_draft(request: SignedIn, pane: str, draft: Rulebook) -> dict[str, Any]:
    """Run the pane's trial, if it has one, and return its context. A slow one runs only when its button is pressed."""
    if pane == "sentence":
        return _try_sentence(request, draft)
    if "run" not in request.POST:
        return {}
    if pane == "replay":
        return {"replay": draft_preview.replay(request.user, draft)}
    if pane == "excluded":
        batch = draft_preview.excluded_among_stored(request.user, draft, _parse_number(asked(request, "after")))
        checked = _parse_number(asked(request, "checked")) + batch.checked
        found = _parse_number(asked(request, "found")) + len(batch.matches)
        return {"batch": batch, "checked": checked, "found": found}
    return {}


def _try_sentence(request: SignedIn, draft: Rulebook) -> dict[str, Any]:
    """Try the sentence that is typed in the pane. It is tried again whenever the draft changes."""
    typed = {name: request.POST[name] for name in SentenceForm.base_fields if name in request.POST}
    if "run" not in request.POST and not typed.get("sentence"):
        return {"trial": SentenceForm(initial=typed)}
    form = SentenceForm(request.POST, initial=typed)
    if not form.is_valid():
        return {"trial": form}
    client_id = form.cleaned_data["client"]
    client = overseen_by(request.user).filter(pk=client_id).first()
    if client_id and not client:
        form.add_error("client", "There is no client with this id.")
        return {"trial": form}
    note_read(request.user, "trial of a sentence", [client])
    evaluations = draft_preview.try_sentence(form.cleaned_data["sentence"], form.cleaned_data["voice"], client, draft)
    return {"trial": form, "evaluations": evaluations, "tried": True}


def _starting_point(request: SignedIn, current: PolicyVersion) -> dict[str, str]:
    """Return the text and reason that the address asks the editor to start from, if any.

    Rolling back, or taking up a draft, is an ordinary edit that starts from another text.
    """
    name = current.name
    start = request.GET.get("from", "")
    if start == "default":
        return {"text": files.shipped(name), "reason": "Return to the default"}
    if start == "disk":
        copies = files.copies_of(name)
        if not copies:
            return {"text": files.shipped(name)}
        return {"text": copies[0].read_text(encoding="utf-8-sig", errors="replace")}
    if start:
        version = get_object_or_404(PolicyVersion, name=name, number=_parse_number(start))
        return {"text": version.text, "reason": f"Roll back to version {version.number}"}
    if request.GET.get("proposal"):
        proposal = get_object_or_404(Proposal, name=name, pk=_parse_number(request.GET["proposal"]))
        return {"text": proposal.text, "reason": proposal.reason}
    if name == "conflict-policy" and "allow" in request.GET:
        return _start_with_topic_allowed(current, request.GET["allow"])
    return {}


def _start_with_topic_allowed(current: PolicyVersion, topic_id: str) -> dict[str, str]:
    """Return the conflict policy with the topic on its allowlist, and a reason, if the topic qualifies."""
    today = timezone.localdate()
    for topic in evidence_by_topic(rulebook(), today):
        if topic.qualifies and topic.page.id == topic_id:
            text = add_to_allowlist(current.text, topic, today)
            return {"text": text, "reason": f"Ask less on {topic_id}: {topic.grounds}"}
    return {}


def _describe_mistake(error: PolicyError, edited_policy: str) -> str:
    cause = str(error)
    if error.policy != edited_policy:
        return f"This does not fit {error.policy}.md, {cause}."
    return f"{cause[0].upper()}{cause[1:]}."


def _parse_number(text: str) -> int:
    """Return the number, or 0 if the text is none or is too long for the database."""
    if text.isdecimal() and len(text) < 10:
        return int(text)
    return 0
