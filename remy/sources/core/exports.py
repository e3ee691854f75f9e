"""Finds the export files in `inbox/core/`, and tells a good one from an outage."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from django.conf import settings
from django.forms import model_to_dict
from django.utils import timezone

from policies.markdown import as_name
from policies.rulebook import Rulebook
from remy.models import SyncedExport
from remy.sources.core.endings import ends_in_mid_cell
from remy.sources.core.feeds import Feed
from remy.sources.core.tables import SUFFIXES, Row, Table, TableError, read_table
from remy.sources.files.dates import find_date
from remy.sources.inbox import LITTER

UNREAD = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers", ".json")  # to be refused, not overlooked
CLIENTS = "clients"
MASTER = ("name", "advisor")  # the columns that make a table of clients the client master
IF_INTENDED = "If that is intended, refresh once with --accept-exports."
AS_FLOAT = re.compile(r"\d+[.,]0")  # how a script writes a whole column of numeric ids
FEW_ROWS = 5  # losing fewer is ordinary, whatever share of a small export they are


@dataclass(frozen=True, order=True)
class ExportFile:
    day: date
    modified: float
    path: Path


def find_exports(rules: Rulebook) -> tuple[dict[str, ExportFile], list[str]]:
    """The newest file of each export, and the names of the tables that are no known export."""
    exports = rules.exports.exports.values()
    names = {
        as_name(Path(name).stem): export.export for export in exports for name in (export.export, *export.also_named)
    }
    found, unknown = defaultdict(list), []
    for path in sorted(Path(settings.REMY_HOME, "inbox", "core").glob("*")):
        if path.suffix.lower() in SUFFIXES + UNREAD and path.is_file() and not path.name.lower().startswith(LITTER):
            stem, modified, day = as_name(path.stem), path.stat().st_mtime, find_date(path.name)
            undated = re.sub(r"^[\d_]+|[\d_]+$", "", stem) if day else stem
            if export := names.get(stem) or names.get(undated):
                day = day or datetime.fromtimestamp(modified, timezone.get_current_timezone()).date()
                found[export].append(ExportFile(min(day, timezone.localdate()), modified, path))
            elif path.suffix.lower() != ".txt":
                unknown.append(path.name)
    return {export: max(files) for export, files in found.items()}, unknown


def layout_of(name: str, rules: Rulebook) -> tuple[dict[str, Sequence[str]], list[str]]:
    """An export's columns with their other spellings, and those without which a row means nothing."""
    required, columns = ["client_id"], ["currency", *(MASTER if name == CLIENTS else ())]
    for field in rules.schema.fields.values():
        if field.export == name:
            columns += [column.name for column in field.columns] or [field.column]
            required += [column.name for column in field.columns if column.role in ("text", "date")]
    spellings: dict[str, Sequence[str]] = dict.fromkeys(required + columns, ())
    return spellings | {one.column: one.also_headed for one in rules.exports.headings if one.export == name}, required


def read_export(name: str, file: ExportFile, rules: Rulebook, *, is_master: bool) -> Table:
    """Read an export's file. Raises TableError if it is no whole table."""
    spellings, required = layout_of(name, rules)
    table = read_table(file.path, columns=spellings, required=[*required, *(MASTER if is_master else ())])
    if all(AS_FLOAT.fullmatch(str(row.cells["client_id"])) for row in table.rows):
        rows = [Row(row.number, row.cells | {"client_id": str(row.cells["client_id"])[:-2]}) for row in table.rows]
        table = replace(table, rows=rows)
    return table


def admit_file(name: str, file: ExportFile, feed: Feed, rules: Rulebook, *, accept: bool) -> None:
    """Make the file the last good copy of its export, or raise TableError."""
    table = feed.table
    this = SyncedExport(
        name=name,
        day=file.day,
        modified=file.modified,
        rows=len(table.rows),
        size=file.path.stat().st_size,
        terminated=table.terminated,
        columns=list(feed.claims),
    )
    last = SyncedExport.objects.filter(name=name).first()
    is_admitted = last and (last.modified, last.size) == (this.modified, this.size)
    was_terminated = bool(last and last.terminated)
    if not (accept or is_admitted) and ends_in_mid_cell(table, name, rules, was_terminated=was_terminated):
        raise TableError(
            f"{feed.name}: it ends in mid-line, and the last cell of row {table.rows[-1].number} looks cut short. "
            "If the file is whole, end it with a line break, or refresh once with --accept-exports."
        )
    admit(this, feed.name, rules, accept=accept)


def admit(this: SyncedExport, label: str, rules: Rulebook, *, accept: bool) -> None:
    """Makes it the last good copy, or raises TableError. `accept` vouches for an older or much shorter one."""
    last = SyncedExport.objects.filter(name=this.name).first()
    if last and not accept and (doubt := _doubt(this, last, rules.exports.most_rows_lost_percent)):
        raise TableError(f"{label}: {doubt}. {IF_INTENDED}")
    if last:
        this.strays = last.strays
    if not last or model_to_dict(last) != model_to_dict(this):
        this.save()


def _doubt(this: SyncedExport, last: SyncedExport, most_lost_percent: int) -> str:
    lost = last.rows - this.rows
    if (this.day, int(this.modified)) < (last.day, int(last.modified)):  # a copy may keep only whole seconds
        return f"it is older than the export of {last.day} that was synced before"
    if (last.rows and not this.rows) or (lost >= FEW_ROWS and lost * 100 > last.rows * most_lost_percent):
        return f"it has {this.rows} rows where the last had {last.rows}, so it may be cut short"
    return ""
