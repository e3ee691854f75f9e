"""Takes the exports that an admin uploads, and removes them.

Each is kept under its export's name. It replaces the earlier ones only if it is mapped and in no doubt.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from memory.access import Refused
from policies.loading import rulebook
from policies.markdown import as_name
from policies.rulebook import Rulebook
from remy.admin.exports.advisor_names import (
    describe_gains,
)
from remy.admin.exports.approval import POLICY, rules_with
from remy.admin.exports.how_files_are_read import Survey, survey
from remy.admin.exports.layouts import layouts_of
from remy.admin.exports.policy_text import with_headings
from remy.admin.exports.suggestion import guess_export
from remy.admin.uploaded_files import copy_into, files_field
from remy.configuration.versions import record
from remy.models import ConfigChange
from remy.sources.core.csv_and_xlsx import SUFFIXES
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.export_table import TableError
from remy.sources.core.finding_files import date_file, export_named, table_files, uploads_folder
from remy.sources.core.older_or_cut_short import find_objection
from remy.sources.files.date_in_name_or_header import find_date

NOTHING_ADDED = "Nothing was added."


def export_choices(rules: Rulebook) -> list[tuple[str, str]]:
    return [(export, layout.title) for export, layout in layouts_of(rules).items()]


class UploadForm(forms.Form):
    """Takes one or more exports."""

    uploads = files_field(SUFFIXES)
    export = forms.ChoiceField(label="What the file holds", required=False)

    def __init__(self, rules: Rulebook, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        self.fields["export"].choices = [("", "Let Remy tell"), *export_choices(rules)]  # type: ignore[attr-defined]


def add_exports(files: Sequence[UploadedFile], chosen_export: str, rules: Rulebook, admin: User) -> list[Path]:
    """Keep all the files and return their paths, or raise Refused and keep none. A refusal names the admin's file."""
    with TemporaryDirectory() as folder:
        path_by_export: dict[str, Path] = {}
        for path in copy_into(Path(folder), files):
            export = _export_in(path, chosen_export, rules)
            if export in path_by_export:
                title = layouts_of(rules)[export].title
                raise Refused(f"{path_by_export[export].name} and {path.name} both hold “{title}”. {NOTHING_ADDED}")
            path_by_export[export] = path
        return [_keep(path, export, rules, admin) for export, path in path_by_export.items()]


def remove_upload(upload: Survey, admin: User) -> None:
    """Delete an uploaded export. What was synced from it stays."""
    if not upload.is_upload:
        raise Refused("Remy deletes only what was uploaded here.")
    upload.path.unlink(missing_ok=True)
    record(ConfigChange.Kind.SOURCE, upload.path.name, f"Removed the export {upload.path.name}", by=admin)


def _export_in(path: Path, chosen_export: str, rules: Rulebook) -> str:
    """Return the export that a file holds. Raise Refused if that cannot be told, or it is no whole table."""
    found = survey(path, rules, chosen_export)
    if found.header is None:
        raise Refused(f"{path.name} cannot be read. {found.problem} {NOTHING_ADDED}")
    headings = found.header.headings
    export = found.layout.export if found.layout else guess_export(headings, path.stem, layouts_of(rules))
    if not export:
        raise Refused(f"Remy cannot tell what {path.name} holds. Choose that, and upload it alone. {NOTHING_ADDED}")

    # Rows can only be checked under some mapping, and the suggested one is as good as any.
    found = survey(path, rules, export)
    assert found.layout
    text = with_headings(rules.texts[POLICY], rules.exports, found.layout, headings, found.suggested, found.suggested)
    problem = survey(path, rules_with(text), export).problem
    if problem:
        raise Refused(f"{path.name} cannot be read. {problem} {NOTHING_ADDED}")
    return export


def _keep(path: Path, export: str, rules: Rulebook, admin: User) -> Path:
    """Move a file to the uploads. Of its own name, which may be a client's, only a date is kept."""
    stem = as_name(export)
    day = find_date(path.name)
    if day:
        stem += f"_{day}"
    folder = uploads_folder()
    folder.mkdir(parents=True, exist_ok=True)
    kept = folder / f"{stem}{path.suffix.lower()}"
    unfinished = Path(shutil.copyfile(path, folder / f".{path.parent.name}.new"))  # A run never sees a part.
    if kept.exists():
        _step_aside(kept, export)
    unfinished.replace(kept)
    earlier_uploads = uploads_beside(kept, rules)
    if _may_replace(kept, earlier_uploads):
        for earlier in earlier_uploads:
            earlier.unlink(missing_ok=True)
    note = _note_on_books(kept, rules) if export == CLIENTS else ""
    record(ConfigChange.Kind.SOURCE, kept.name, f"Uploaded the export {kept.name}", by=admin, note=note)
    return kept


def _step_aside(upload: Path, export: str) -> None:
    """Give an upload a second name that says the same export and day, so that a new one can take its first."""
    stem = f"{as_name(export)}_{date_file(upload).day}"
    number = 1
    while upload.with_stem(f"{stem}_{number}").exists():
        number += 1
    shutil.copy2(upload, upload.with_stem(f"{stem}_{number}"))


def uploads_beside(upload: Path, rules: Rulebook) -> list[Path]:
    """Return the other uploads of the same export."""
    export = export_named(upload.name, rules)
    others = [path for path in table_files() if path.parent == upload.parent and path != upload]
    return [path for path in others if export_named(path.name, rules) == export]


def _may_replace(upload: Path, earlier_uploads: list[Path]) -> bool:
    """Return whether runs can read an upload, and would not doubt it beside what was synced or uploaded before."""
    rules = rulebook()
    new = survey(upload, rules)
    if not new.is_readable or new.objection():
        return False
    for path in earlier_uploads:
        earlier = survey(path, rules)
        if not earlier.is_readable or earlier.objection():
            continue
        if find_objection(new.as_good_copy(), earlier.as_good_copy(), rules.exports.most_rows_lost_percent):
            return False
    return True


def _note_on_books(client_master: Path, rules: Rulebook) -> str:
    """Tell compliance whose books an upload adds to, since an admin could give themselves clients by one."""
    try:
        return describe_gains(client_master, rules)
    except TableError:
        return "It can give clients another advisor, once its columns are mapped."
