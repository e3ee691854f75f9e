"""Changes the allowlist by a form, which ends in the editor with a draft to publish."""

from typing import Any

from django import forms
from django.http import HttpResponse

from memory.web.requests import SignedIn
from policies import editing, publishing
from policies.loading import rulebook
from policies.rulebook import CONFLICTS
from policies.rules.schema import Schema
from remy.admin.compliance.policy_editor.editor import open_draft
from remy.admin.compliance.responses import posted, render_page


class AllowlistForm(forms.Form):
    """Takes a tick and a reason for each topic. `listed` has the reasons in force, by topic."""

    def __init__(self, data: Any, schema: Schema, listed: dict[str, str]) -> None:
        super().__init__(data)
        self._pages = list(schema.pages.values())
        self._listed = listed
        for page in self._pages:
            self.fields[f"allow-{page.id}"] = forms.BooleanField(required=False, initial=page.id in listed)
            why = forms.TextInput(attrs={"aria-label": f"Why {page.title}"})
            self.fields[f"why-{page.id}"] = forms.CharField(
                required=False, max_length=300, initial=listed.get(page.id), widget=why
            )

    def rows(self) -> list[tuple[object, ...]]:
        """Return each topic with its tick and its reason."""
        return [(page, self[f"allow-{page.id}"], self[f"why-{page.id}"]) for page in self._pages]

    def reasons(self) -> dict[str, str]:
        """Return the new allowlist, in the order of the old. A topic that is out of scope stays as it is."""
        reasons = dict(self._listed)
        for page in self._pages:
            if self.cleaned_data[f"allow-{page.id}"]:
                reasons[page.id] = self.cleaned_data[f"why-{page.id}"]
            else:
                reasons.pop(page.id, None)
        return reasons


def allowlist(request: SignedIn) -> HttpResponse:
    """Show a tick for each topic, and open the draft that the posted ticks make."""
    rules = rulebook()
    current = publishing.in_force(CONFLICTS)
    listed = editing.allowlist_in(current.text, rules.whole_schema)
    form = AllowlistForm(posted(request), rules.schema, listed)
    if not form.is_valid():
        return render_page(request, "policy_editor/allowlist", "Saved without asking", form=form)
    return open_draft(request, CONFLICTS, editing.with_allowlist(current.text, form.reasons()), pane="changes")
