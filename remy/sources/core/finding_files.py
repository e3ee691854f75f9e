"""Finds the newest file of each export in `inbox/core/`, by its name and its date."""

import os
import re
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from memory.text.digests_and_ids import digest
from policies.markdown import as_name
from policies.rulebook import Rulebook
from remy.sources.core.crm_notes import NOTE_FILES, NOTES
from remy.sources.core.csv_and_xlsx import SUFFIXES
from remy.sources.core.exchange_rates import RATE_FILES, RATES
from remy.sources.core.export_table import ExportFile
from remy.sources.files.date_in_name_or_header import find_date
from remy.sources.inbox import LITTER

UNSUPPORTED_SUFFIXES = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers", ".json")  # to be refused, not overlooked
DATE_AT_EITHER_END = re.compile(r"^[\d_]+|[\d_]+$")  # of a file's name
STAMP_LENGTH = 16  # characters


def find_exports(rules: Rulebook) -> tuple[dict[str, ExportFile], list[str]]:
    """Return the newest file of each export, and the names of the tables that are no known export."""
    files_by_export = defaultdict(list)
    unknown = []
    for path in table_files():
        name = export_named(path.name, rules)
        if name:
            files_by_export[name].append(date_file(path))
        elif path.suffix.lower() != ".txt":
            unknown.append(path.name)
    newest = {name: max(files) for name, files in files_by_export.items()}
    return newest, unknown


def uploads_folder() -> Path:
    """Return the folder of the exports that an admin has uploaded. They count like those beside it."""
    return Path(settings.REMY_HOME, "inbox", "core", "uploads")


def table_files() -> list[Path]:
    """Return every file that may be an export."""
    uploads = uploads_folder()
    paths = [*uploads.parent.glob("*"), *uploads.glob("*")]
    return sorted(filter(_may_be_a_table, paths))


def export_named(file_name: str, rules: Rulebook) -> str:
    """Return the export that a file of this name holds, or nothing if the name is not known."""
    export_by_stem = dict.fromkeys(RATE_FILES, RATES) | dict.fromkeys(NOTE_FILES, NOTES)
    for export in rules.exports.exports.values():
        for known_name in (export.export, *export.also_named):
            export_by_stem[as_name(Path(known_name).stem)] = export.export
    stem = as_name(Path(file_name).stem)
    if stem not in export_by_stem and find_date(file_name):
        stem = DATE_AT_EITHER_END.sub("", stem)
    return export_by_stem.get(stem, "")


def _may_be_a_table(path: Path) -> bool:
    has_table_suffix = path.suffix.lower() in SUFFIXES + UNSUPPORTED_SUFFIXES
    return has_table_suffix and path.is_file() and not path.name.lower().startswith(LITTER)


def date_file(path: Path) -> ExportFile:
    """Date a file by its name, or else by its last change, and never after today."""
    modified = path.stat().st_mtime
    day = find_date(path.name) or datetime.fromtimestamp(modified, timezone.get_current_timezone()).date()
    return ExportFile(min(day, timezone.localdate()), modified, path)


def stamp_of(file: ExportFile, rules: Rulebook) -> str:
    """Return a mark that changes whenever reading the file could give another result, or "" if it cannot be opened."""
    try:
        with file.path.open("rb") as opened:  # A network drive looks anew only at a file that is opened.
            state = os.fstat(opened.fileno())
    except OSError:
        return ""
    # A program can set a file's time of modification, but not the time of its last change.
    of_the_file = (file.path.name, file.day, state.st_size, state.st_mtime_ns, state.st_ctime_ns)
    return digest(*of_the_file, *rules.versions.values())[:STAMP_LENGTH]
