"""Defines the forms on which an admin uploads exports and maps one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from memory.access import advisors
from memory.text.strings import digest
from policies.rulebook import Rulebook
from remy.admin.exports import policy_text
from remy.admin.exports.advisor_names import AdvisorName, AdvisorNames
from remy.admin.exports.approval import POLICY
from remy.admin.exports.how_files_are_read import Survey
from remy.admin.exports.layouts import Layout, layouts_of
from remy.admin.exports.suggestion import Choices
from remy.admin.uploaded_files import files_field
from remy.jobs.core_sync.client_master import normalise_name
from remy.sources.core.csv_and_xlsx import SUFFIXES
from remy.sources.core.finding_files import export_named
from remy.sources.core.text_cells import key_of
from remy.sources.files.date_in_name_or_header import find_date

UNUSED = "-"  # a choice of its own, since an empty one could not be told from one that was not sent
DATE_ORDERS = [
    ("not set", "Work it out"),
    ("day-first", "Day first: 03/04 is in April"),
    ("month-first", "Month first: 03/04 is in March"),
]
DECIMAL_MARKS = [("not set", "Work it out"), ("point", "Point: 1,234.50"), ("comma", "Comma: 1.234,50")]
# A heading by which the amounts are thousands or millions: "in TCHF", "CHF '000", "Mio."
SCALE = re.compile(
    r"(?i)(?<![a-z])(?:[tkm](?:chf|eur|usd|gbp|fr)|mio|mn|mln|tsd|tausend|thousands?|milli\w*|migliaia|'?000s?)(?![a-z0-9])"
)
NOT_JOINED = ("client_id", "advisor", "currency")


def export_choices(rules: Rulebook) -> list[tuple[str, str]]:
    return [(export, layout.title) for export, layout in layouts_of(rules).items()]


class UploadForm(forms.Form):
    """Takes one or more exports."""

    uploads = files_field(SUFFIXES)
    export = forms.ChoiceField(label="What the file holds", required=False)

    def __init__(self, rules: Rulebook, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        self.fields["export"].choices = [("", "Let Remy tell"), *export_choices(rules)]  # type: ignore[attr-defined]


class MappingForm(forms.Form):
    """Asks which column each heading of a file is. It starts from the suggestion, so it is always bound."""

    date_order = forms.ChoiceField(label="Dates with slashes", choices=DATE_ORDERS)
    decimal_mark = forms.ChoiceField(label="Decimal mark", choices=DECIMAL_MARKS)

    def __init__(self, file: Survey, rules: Rulebook, posted: Mapping[str, Any]) -> None:
        assert file.layout
        assert file.header
        self.layout: Layout = file.layout
        self.headings = file.header.headings
        self._file = file
        self._rules = rules
        # The fields are named after the headings, so that a choice is never applied to another file's column.
        self.names = [f"column-{digest(index, heading.text)[:8]}" for index, heading in enumerate(self.headings)]
        initial = {name: column or UNUSED for name, column in zip(self.names, file.suggested, strict=True)}
        initial |= {"date_order": rules.exports.date_order, "decimal_mark": rules.exports.decimal_mark}
        super().__init__(initial | dict(posted), label_suffix="")

        choices = [(UNUSED, "Not used"), *self.layout.labels.items()]
        for name, heading in zip(self.names, self.headings, strict=True):
            if heading.is_shown:
                widget = forms.Select({"aria-label": f"Take “{heading.text}” for"})
                self.fields[name] = forms.ChoiceField(choices=choices, widget=widget)
        if self._needs_file_name and "…" in file.name:
            help_text = (
                "Remy hides a name that could be a client's. Type the one that your system writes, without a date."
            )
            self.fields["file_name"] = forms.CharField(label="The file's name", help_text=help_text, max_length=100)

    @property
    def _needs_file_name(self) -> bool:
        return export_named(self._file.path.name, self._rules) != self.layout.export

    @property
    def choices(self) -> Choices:
        """Return the chosen column for each heading."""
        chosen = [self.cleaned_data.get(name, UNUSED) for name in self.names]
        return tuple("" if column == UNUSED else column for column in chosen)

    def clean(self) -> None:
        """Refuse choices that no mapping can express, or that would give wrong amounts."""
        choices = self.choices
        keys = [key_of(heading.text) for heading in self.headings]
        for index, column in enumerate(choices):
            if not column:
                continue
            kind = self.layout.columns[column].type
            if keys.count(keys[index]) > 1 or not keys[index]:
                self.add_error(
                    self.names[index], "Remy cannot tell this heading from another. Rename it in the export."
                )
            elif choices.count(column) > 1 and (kind != "text" or column in NOT_JOINED):
                self.add_error(self.names[index], "Only one column can be taken for this.")
            elif kind == "amount" and SCALE.search(self.headings[index].text):
                self.add_error(self.names[index], "These seem to be thousands or millions. Export the amounts in full.")

    def text(self) -> str:
        """Return the text of the policy with these choices."""
        policy = self._rules.exports
        text = self._rules.texts[POLICY]
        text = policy_text.with_headings(text, policy, self.layout, self.headings, self.choices, self._file.suggested)
        for name, label in (("date_order", "Date order"), ("decimal_mark", "Decimal mark")):
            if self.cleaned_data.get(name, getattr(policy, name)) != getattr(policy, name):
                text = policy_text.with_setting(text, label, self.cleaned_data[name])
        stem = self._file_stem()
        if self._needs_file_name and stem:
            text = policy_text.with_file_name(text, policy, self.layout.export, stem)
        return text

    def _file_stem(self) -> str:
        """Return the name under which the file is to be known, without its date."""
        if "file_name" in self.fields:
            return str(self.cleaned_data.get("file_name", ""))
        path = self._file.path
        if find_date(path.name):
            return path.stem.strip("0123456789_-. ")
        return path.stem


@dataclass(frozen=True)
class AdvisorLine:
    """Holds one name of the export, with the field that says whom it means unless it is their username or address."""

    entry: AdvisorName
    field: forms.BoundField | None
    is_suggested: bool


class AdvisorsForm(forms.Form):
    """Asks whom each advisor's name in the client master means."""

    other_name = forms.CharField(label="Name or staff number in the export", required=False, max_length=150)

    def __init__(self, names: AdvisorNames, posted: Mapping[str, Any]) -> None:
        self.names = names
        self._asked = {f"advisor-{digest(entry.name)[:8]}": entry for entry in names.shown if not _is_own_name(entry)}
        initial = {name: str(entry.user or entry.suggested or UNUSED) for name, entry in self._asked.items()}
        super().__init__(initial | dict(posted), label_suffix="")
        people = [(UNUSED, "Nobody yet")]
        for user in advisors().order_by("last_name", "pk"):
            people.append((user.get_username(), f"{user.get_full_name()} ({user})"))
        self.fields["other_person"] = forms.ChoiceField(label="Means", choices=people, required=False)
        for name, entry in self._asked.items():
            widget = forms.Select({"aria-label": f"“{entry.name}” means"})
            self.fields[name] = forms.ChoiceField(choices=people, widget=widget)

    def lines(self) -> list[AdvisorLine]:
        field_by_entry = {entry: self[name] for name, entry in self._asked.items()}
        lines = []
        for entry in self.names.shown:
            field = field_by_entry.get(entry)
            is_suggested = field is not None and not entry.user and field.value() == str(entry.suggested)
            lines.append(AdvisorLine(entry, field, is_suggested))
        return lines

    def changes(self) -> dict[str, str]:
        """Return the username for each name that is to mean someone else than now, or "" for nobody."""
        changes = {}
        for name, entry in self._asked.items():
            chosen = self.cleaned_data.get(name, UNUSED)
            if chosen != str(entry.user or UNUSED):
                changes[entry.name] = "" if chosen == UNUSED else chosen
        other_person = self.cleaned_data.get("other_person") or UNUSED
        if self.cleaned_data.get("other_name") and other_person != UNUSED:
            changes[self.cleaned_data["other_name"]] = other_person
        return changes


def _is_own_name(entry: AdvisorName) -> bool:
    if entry.user is None:
        return False
    return normalise_name(entry.name) in map(normalise_name, (entry.user.get_username(), entry.user.email))
