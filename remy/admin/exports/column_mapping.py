"""Asks which field each column of an export is, and works out what those choices would do before they are saved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from memory.text.digests_and_ids import digest
from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.exports import policy_text
from remy.admin.exports.advisor_names import UNUSED, AdvisorNames, AdvisorsForm, match_advisors
from remy.admin.exports.approval import POLICY, rules_with
from remy.admin.exports.cell_counts import ColumnCounts
from remy.admin.exports.header_row import Heading
from remy.admin.exports.how_files_are_read import Survey, current_files, survey
from remy.admin.exports.layouts import Layout
from remy.admin.exports.suggestion import Choices
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.finding_files import export_named
from remy.sources.core.text_cells import key_of
from remy.sources.files.date_in_name_or_header import find_date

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
class ColumnLine:
    """Holds what the page shows of one column of the file."""

    heading: Heading
    field: forms.BoundField | None  # None if the heading is hidden
    taken_for: str  # its label under the mapping in force
    chosen: str  # its label under the choices on the page, or "" if it is not used
    is_suggested: bool
    is_joined: bool
    counts: ColumnCounts | None


class Draft:
    """The mapping of one file as it stands on the page. `rules` are those in force, with the admin's waiting change."""

    def __init__(self, file: Survey, rules: Rulebook, posted: Mapping[str, Any]) -> None:
        self.file = file
        self.form = MappingForm(file, rules, posted)
        self.form.full_clean()
        self._rules = rules
        self._in_force = survey(file.path, rulebook())
        self.text = self.form.text()
        self.result = survey(file.path, rules_with(self.text), self.form.layout.export)

        self.advisors_form: AdvisorsForm | None = None
        self.matched: AdvisorNames | None = None
        if self.result.lists_staff():
            self.advisors_form = AdvisorsForm(match_advisors(self.result.clients_by_advisor, rules), posted)
            self.advisors_form.full_clean()
            self.text = policy_text.with_advisors(self.text, rules.exports, self.advisors_form.changes())
            self.matched = match_advisors(self.result.clients_by_advisor, rules_with(self.text))

    @property
    def is_client_master(self) -> bool:
        return self.form.layout.export == CLIENTS

    @property
    def has_changes(self) -> bool:
        return self.text != self._rules.texts[POLICY]

    def obstacle(self) -> str:
        """Return why the mapping cannot be saved, if it cannot."""
        if self.form.errors or (self.advisors_form and self.advisors_form.errors):
            return "Mend what is marked below."
        if self.result.missing:
            return f"Choose a column for each of these first: {', '.join(self.result.missing)}."
        if export_named(self.file.path.name, rules_with(self.text)) != self.form.layout.export:
            return "That is not this file's name. You can also upload the file, under any name."
        return ""

    def lines(self) -> list[ColumnLine]:
        """Return a line for each column of the file."""
        form = self.form
        choices = form.choices
        counts = self.result.counts.columns if self.result.counts else {}
        lines = []
        for index, heading in enumerate(form.headings):
            column = choices[index]
            is_first = column not in choices[:index]
            lines.append(
                ColumnLine(
                    heading=heading,
                    field=form[form.names[index]] if heading.is_shown else None,
                    taken_for=self._label_in_force(index),
                    chosen=form.layout.labels.get(column, ""),
                    is_suggested=column == self.file.suggested[index] != self.file.taken[index],
                    is_joined=bool(column) and not is_first,
                    counts=counts.get(column) if is_first else None,
                )
            )
        return lines

    def _label_in_force(self, index: int) -> str:
        in_force = self._in_force
        if in_force.layout is None or in_force.header != self.file.header:
            return ""
        return in_force.layout.labels.get(in_force.taken[index], "")


def suggested_drafts(rules: Rulebook) -> list[Draft]:
    """Return the suggestion for each file that needs no further choice. Each draft's text has the earlier ones too."""
    drafts = []
    for path in current_files(rules):
        file = survey(path, rules)
        if file.layout is None or file.header is None or file.problem:
            continue
        if not (file.missing or file.suggestion_count or _gives_nobody_a_client(file, rules)):
            continue
        draft = Draft(file, rules, {})
        if draft.has_changes and not draft.obstacle():
            drafts.append(draft)
            rules = rules_with(draft.text)
    return drafts


def _gives_nobody_a_client(file: Survey, rules: Rulebook) -> bool:
    return file.lists_staff() and not match_advisors(file.clients_by_advisor, rules).matched_clients
