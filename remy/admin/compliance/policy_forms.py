"""Defines the forms by which the allowlist and the never-stored list are changed without writing Markdown."""

import re
from typing import Any

from django import forms

from memory.text.plain_spelling import flatten
from policies.rules.exclusion import Category
from policies.rules.schema import Schema
from policies.setting_types import check_patterns
from remy.admin.compliance.forms import Lines

LONGEST_NAME = 64  # characters of a category's id
LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)])\s+")  # as it comes with a pasted list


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
