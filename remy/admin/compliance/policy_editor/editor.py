"""Provides the policy editor, and the panes beside it that show what a draft would do."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from memory.check.judge import ReaderUnavailable
from memory.web.diffs import diff_of
from memory.web.requests import SignedIn, asked
from policies import editing, files, publishing
from policies.ignored_lines import ignored_lines
from policies.loading import rulebook, rulebook_with_draft
from policies.markdown import PolicyError
from policies.models import PolicyVersion, Proposal
from policies.rulebook import CONFLICTS, Rulebook
from policies.rules.counter_examples import fact_named_by, reference_to
from remy.admin.compliance.answer_statistics import evidence_by_topic
from remy.admin.compliance.policy_editor import new_catches
from remy.admin.compliance.policy_editor.draft_notes import NO_APPROVER, lacks_an_approver, notes_on
from remy.admin.compliance.policy_editor.examples_copied_from_facts import copied_example
from remy.admin.compliance.policy_editor.markdown_preview import as_html
from remy.admin.compliance.policy_editor.replay import replay
from remy.admin.compliance.policy_editor.stored_matches import excluded_among_stored
from remy.admin.compliance.policy_editor.try_a_sentence import sentence_pane
from remy.admin.compliance.policy_editor.versions_and_proposals import announce, title_of
from remy.admin.compliance.responses import posted, refusals_on, render_page

PANES = {
    "preview": "Preview",
    "changes": "Changes",
    "default": "Against the default",
    "upgrade": "What the upgrade changed",
    "sentence": "Try a sentence",
    "replay": "Replay",
    "catches": "New catches",
    "excluded": "Stored matches",
}
LOOK_FIRST = "Nothing was published yet. See what this would newly catch, mark any wrong hits, and then send it again."

LONGEST_POLICY = 300_000  # characters


class DraftForm(forms.Form):
    """Takes the text of a policy."""

    text = forms.CharField(
        label="Markdown",
        strip=False,
        max_length=LONGEST_POLICY,
        widget=forms.Textarea(attrs={"wrap": "off", "spellcheck": "false"}),
    )

    def clean_text(self) -> str:
        """Return the text without a byte order mark, and with a plain line feed after each line."""
        lines = self.cleaned_data["text"].removeprefix("\ufeff").splitlines()
        return "\n".join(lines) + "\n"


class PolicyForm(DraftForm):
    """Takes a policy's text for publishing, with the version that was edited and a reason."""

    base = forms.IntegerField(widget=forms.HiddenInput)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)  # the seal of the lessons that were looked at
    reason = forms.CharField(max_length=500, label="Reason for the change")
    wants_approval = forms.BooleanField(required=False, label="Have a colleague approve it first")


def edit(request: SignedIn, name: str) -> HttpResponse:
    """Show a policy in the editor, and publish or propose the text that is posted."""
    title_of(name)  # answers 404 if there is no such policy
    current = publishing.in_force(name)
    if "mark" in request.POST:
        return _mark_wrong_hits(request, name)
    initial = {"text": current.text, "base": current.number} | _starting_point(request, current)
    form = PolicyForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            return _submit(request, name, form)
    if form.is_bound and form.data.get("base") != str(current.number):
        # Someone has published meanwhile. Once the author is shown the difference, they can publish again.
        form.data = request.POST.dict() | {"base": current.number}
    has_changes = form.is_bound or initial["text"] != current.text
    first_pane = "changes" if has_changes else "preview"
    return _show_editor(request, name, form, request.GET.get("pane") or first_pane)


def open_draft(request: SignedIn, name: str, text: str, *, pane: str, **more: object) -> HttpResponse:
    """Show the editor with a text that Remy has written for the author. Nothing is published yet."""
    initial = {"text": text, "base": publishing.in_force(name).number, **more}
    return _show_editor(request, name, PolicyForm(initial=initial), pane)


def _show_editor(request: SignedIn, name: str, form: PolicyForm, pane: str) -> HttpResponse:
    current = publishing.in_force(name)
    panes = dict(PANES)
    if not current.has_newer_default:
        del panes["upgrade"]
    if name not in new_catches.TEACHING:
        del panes["catches"]
    rules = rulebook()
    context = {
        "name": name,
        "form": form,
        "current": current,
        "panes": panes,
        "pane": pane,
        "problems": [problem for problem in rules.problems if problem.startswith(f"{name}.md")],
        "warnings": ignored_lines(rules, name),
        "is_upgraded": current.has_newer_default,
        "needs_approval": rules.governance.requires_second_approver,
        "no_approver": NO_APPROVER if lacks_an_approver() else "",
    }
    return render_page(request, "policy_editor/editor", title_of(name), **context)


def _mark_wrong_hits(request: SignedIn, name: str) -> HttpResponse:
    """Add each ticked fact to the draft as a counter-example, and search again."""
    form = DraftForm(request.POST)
    if name not in new_catches.TEACHING or not form.is_valid():
        return redirect("admin:policy", name)
    text = form.cleaned_data["text"]
    # A draft that has a mistake by now stays as it is, and its pane names the mistake.
    with suppress(PolicyError):
        for mark in request.POST.getlist("wrong"):
            lesson, _, fact_id = mark.partition(" ")
            if fact_named_by(reference_to(fact_id)):
                text = editing.with_counter_example(text, lesson, reference_to(fact_id))
    typed = {field: request.POST.get(field, "") for field in ("base", "reason", "wants_approval")}
    return open_draft(request, name, text, pane="catches", **typed)


def _submit(request: SignedIn, name: str, form: PolicyForm) -> HttpResponse:
    """Submit the form's text, and redirect to its version or its proposal. Raises NotPublished."""
    values = dict(form.cleaned_data)
    seen = values.pop("seen")
    try:
        draft = publishing.read_draft(name, values["text"])
        _refuse_a_lockout(draft)
        _refuse_a_clients_words(request, draft)
        if new_catches.needs_a_look(request.user, draft, seen):
            form.data = request.POST.dict() | {"seen": new_catches.seal_of(draft)}
            form.add_error(None, LOOK_FIRST)
            return _show_editor(request, name, form, "catches")
        result = publishing.submit(name, author=request.user.get_username(), **values)
    except PolicyError as error:
        raise publishing.NotPublished(f"Nothing was published. {_describe_mistake(error, name)}") from None
    if isinstance(result, Proposal):
        messages.success(request, "Your change waits for a colleague's approval.")
        return redirect("admin:proposal", result.pk)
    announce(request, result)
    return redirect("admin:policy-version", name, result.number)


def _refuse_a_lockout(draft: Rulebook) -> None:
    """Refuse to require a second approver where there is none, since no change could be approved, not even back."""
    is_newly_required = draft.governance.requires_second_approver and not rulebook().governance.requires_second_approver
    if is_newly_required and lacks_an_approver():
        raise publishing.NotPublished(f"Nothing was published. {NO_APPROVER}")


def _refuse_a_clients_words(request: SignedIn, draft: Rulebook) -> None:
    """Refuse an example that was copied from a stored fact, since every user reads a policy and no purge reaches it."""
    copied = copied_example(request.user, draft)
    if copied:
        raise publishing.NotPublished(
            f"Nothing was published. “{copied}” stands in a client's memory, and every user can read a policy. "
            "Invent a sentence, or mark the fact under “New catches”."
        )


@require_POST
def show_pane(request: SignedIn, name: str) -> HttpResponse:
    """Render one pane for the posted draft. Every pane names the draft's mistakes."""
    title = title_of(name)
    pane = request.POST.get("pane", "")
    if pane not in PANES:
        raise Http404
    context: dict[str, Any] = {"name": name, "pane": pane}
    form = DraftForm(request.POST)
    if not form.is_valid():
        return render_page(request, "policy_editor/_pane", title, mistake=form.errors["text"][0], **context)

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
        draft = rulebook_with_draft(name, text)
        context["ignored"] = ignored_lines(draft, name)
        context["notes"] = notes_on(draft, name)
        context |= _try_draft(request, name, pane, draft)
    except PolicyError as error:
        context["mistake"] = _describe_mistake(error, name)
        context["line"] = error.policy == name and error.line
    except ReaderUnavailable as error:
        context["mistake"] = f"This cannot be tried now: {error}."
    template = "policy_editor/_pane"
    if "after" in request.POST:  # a further batch of a search
        template = "policy_editor/_new_catches" if pane == "catches" else "policy_editor/_stored_matches"
    return render_page(request, template, title, **context)


def _try_draft(request: SignedIn, name: str, pane: str, draft: Rulebook) -> dict[str, Any]:
    """Run the pane's trial, if it has one, and return its context. A slow one runs only when its button is pressed."""
    if pane == "sentence":
        return sentence_pane(request, draft)
    if pane == "catches":
        return _find_catches(request, name, draft)
    if "run" not in request.POST:
        return {}
    if pane == "replay":
        return {"replay": replay(request.user, draft)}
    if pane == "excluded":
        batch = excluded_among_stored(request.user, draft, _parse_number(asked(request, "after")))
        checked = _parse_number(asked(request, "checked")) + batch.checked
        found = _parse_number(asked(request, "found")) + len(batch.matches)
        return {"batch": batch, "checked": checked, "found": found}
    return {}


def _find_catches(request: SignedIn, name: str, draft: Rulebook) -> dict[str, Any]:
    """Search the next batch of stored facts. The pane first comes empty, and then asks for one batch after another."""
    if draft.texts[name] == rulebook().texts[name]:
        return {"is_unchanged": True}
    if "after" not in request.POST:
        return {}
    search = new_catches.find_new_catches(request.user, draft, name, _parse_number(asked(request, "after")))
    checked = _parse_number(asked(request, "checked")) + search.checked
    found = _parse_number(asked(request, "found")) + len(search.catches)
    return {"search": search, "checked": checked, "found": found, "seal": new_catches.seal_of(draft)}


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
    if name == CONFLICTS and "allow" in request.GET:
        return _start_with_topic_allowed(current, request.GET["allow"])
    return {}


def _start_with_topic_allowed(current: PolicyVersion, topic_id: str) -> dict[str, str]:
    """Return the conflict policy with the topic on its allowlist, and a reason, if the topic qualifies."""
    today = timezone.localdate()
    for topic in evidence_by_topic(rulebook(), today):
        if topic.qualifies and topic.page.id == topic_id:
            listed = editing.allowlist_in(current.text, rulebook().whole_schema)
            text = editing.with_allowlist(current.text, listed | {topic_id: f"By {today}, {topic.grounds}"})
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
