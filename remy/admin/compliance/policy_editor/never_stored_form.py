"""Changes a never-stored topic by a form, which ends in the editor with a draft to publish."""

import re
from typing import Any

from django import forms
from django.http import Http404, HttpResponse

from memory.text.plain_spelling import flatten
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import Lines
from policies import editing, publishing
from policies.loading import rulebook
from policies.rulebook import EXCLUSIONS
from policies.rules.exclusion import REQUIRED, Category
from policies.setting_types import check_patterns
from remy.admin.compliance.policy_editor.editor import open_draft
from remy.admin.compliance.responses import posted, render_page

LONGEST_NAME = 64  # characters of a category's id
LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)])\s+")  # as it comes with a pasted list


class CategoryForm(forms.Form):
    """Takes one never-stored topic. `edited` is the one that it replaces, and `taken` has the names of all."""

    name = forms.CharField(max_length=LONGEST_NAME, help_text="Such as “Hunting”")
    covers = forms.CharField(label="What it covers", max_length=500, help_text="One sentence")
    words = forms.CharField(
        label="Words that always exclude a passage",
        required=False,
        max_length=3000,
        help_text="Separated by commas. A * stands for any letters.",
    )
    examples = Lines(
        label="Examples",
        required=False,
        help_text="Six varied sentences, one on each line, some in each of your clients' languages. "
        "Invent them: every user can read a policy.",
    )

    def __init__(self, data: Any, edited: Category | None, taken: list[str]) -> None:
        super().__init__(data)
        self._edited = edited
        self._taken = taken
        self.fields["examples"].widget.attrs["rows"] = 8
        if edited:
            self.fields["name"].disabled = True
            self.initial = {
                "name": edited.category,
                "covers": edited.covers,
                "words": ", ".join(edited.words),
                "examples": "\n".join(edited.examples),
            }

    def clean_name(self) -> str:
        """Return the name as an id, which must be new."""
        if self._edited:
            return self._edited.category
        name = "-".join(re.findall(r"[a-z0-9]+", flatten(self.cleaned_data["name"])))[:LONGEST_NAME]
        if not name[:1].isalpha():
            raise forms.ValidationError("Start the name with a letter from A to Z.")
        if name in self._taken:
            raise forms.ValidationError("This topic is on the list already. Choose it there to change it.")
        return name

    def clean_words(self) -> tuple[str, ...]:
        words = [word.strip() for word in re.split(r"[,;]", self.cleaned_data["words"])]
        try:
            return check_patterns(tuple(filter(None, words)))
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None

    def category(self) -> Category:
        """Return the topic as it was filled in, with the counter-examples that it had."""
        values = self.cleaned_data
        return Category(
            category=values["name"],
            covers=values["covers"],
            words=values["words"],
            examples=tuple(LIST_MARK.sub("", example) for example in values["examples"]),
            counter_examples=self._edited.counter_examples if self._edited else (),
        )


def never_stored(request: SignedIn) -> HttpResponse:
    """Show the never-stored topics, and open the draft that adds, changes or removes one."""
    categories = {category.category: category for category in rulebook().exclusion.categories}
    name = request.GET.get("topic", "")
    if name and name not in categories:
        raise Http404
    text = publishing.in_force(EXCLUSIONS).text
    can_be_removed = bool(name) and name not in REQUIRED
    if can_be_removed and "remove" in request.POST:
        return open_draft(request, EXCLUSIONS, editing.without_category(text, name), pane="changes")
    form = CategoryForm(posted(request), categories.get(name), list(categories))
    if form.is_valid():
        return open_draft(request, EXCLUSIONS, editing.with_category(text, form.category()), pane="catches")
    context = {"form": form, "categories": categories.values(), "chosen": name, "can_be_removed": can_be_removed}
    return render_page(request, "policy_editor/never_stored", "Never stored", **context)
