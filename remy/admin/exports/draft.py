"""Works out what the choices on an export's page would do, before they are saved."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.exports import policy_text
from remy.admin.exports.advisor_names import AdvisorNames, match_advisors
from remy.admin.exports.approval import POLICY, rules_with
from remy.admin.exports.counts import ColumnCounts
from remy.admin.exports.forms import AdvisorsForm, MappingForm
from remy.admin.exports.header_row import Heading
from remy.admin.exports.how_files_are_read import Survey, current_files, survey
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.finding_files import export_named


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
