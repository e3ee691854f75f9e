"""Looks at each file in `inbox/core/`, and says how a run reads it in words that quote neither a cell nor its name."""

from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import lru_cache
from pathlib import Path

from django.utils.crypto import salted_hmac

from memory.models import Removal
from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.exports.advisor_names import count_by_advisor
from remy.admin.exports.approval import POLICY, unapproved_advisor_headings
from remy.admin.exports.cell_counts import Counts, count_cells
from remy.admin.exports.header_row import HeaderRow, find_header, shown_file_name
from remy.admin.exports.layouts import Layout, layouts_of
from remy.admin.exports.suggestion import Choices, suggest, taken_for
from remy.admin.exports.vocabulary import headings_for, meanings_of
from remy.models import SyncedExport
from remy.sources.core.column_headings import names_by_key
from remy.sources.core.crm_notes import NOTES
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.export_table import TableError
from remy.sources.core.finding_files import date_file, export_named, find_exports, table_files, uploads_folder
from remy.sources.core.older_or_cut_short import find_objection
from remy.sources.core.text_cells import key_of


@dataclass
class Survey:
    """Holds what one file looks like under one version of the mapping."""

    path: Path
    layout: Layout | None = None  # None if its name is that of no export
    header: HeaderRow | None = None
    taken: Choices = ()
    suggested: Choices = ()
    counts: Counts | None = None
    clients_by_advisor: dict[str, int] = field(default_factory=dict)  # of the client master
    problem: str = ""  # why it cannot be read, whatever the mapping

    @property
    def id(self) -> str:
        return id_of(self.path)

    @property
    def name(self) -> str:
        return shown_file_name(self.path)

    @property
    def day(self) -> date:
        return date_file(self.path).day

    @property
    def is_upload(self) -> bool:
        return self.path.parent == uploads_folder()

    @property
    def predates_erasure(self) -> bool:
        return predates_erasure(self.path)

    def lists_staff(self) -> bool:
        """Return whether the column that is taken for the advisor surely holds staff.

        The admin's choice alone does not show that: they could choose the clients' names, and would then see them.
        """
        if not self.clients_by_advisor or self.header is None:
            return False
        index = self.taken.index("advisor")
        if meanings_of(self.header.headings[index].text) in headings_for("advisor"):
            return True
        in_force = layouts_of(rulebook())[CLIENTS]
        unapproved = unapproved_advisor_headings()
        approved = [text for text in in_force.spellings["advisor"] if key_of(text) not in unapproved]
        layout = replace(in_force, spellings={**in_force.spellings, "advisor": approved})
        return taken_for(self.header.headings, layout)[index] == "advisor"

    def as_good_copy(self) -> SyncedExport:
        """Return the record that a run keeps of the file once it has taken it."""
        assert self.layout
        assert self.counts
        file = date_file(self.path)
        columns = sorted(self.counts.columns)
        size = self.path.stat().st_size
        return SyncedExport(
            name=self.layout.export,
            day=file.day,
            modified=file.modified,
            rows=self.counts.rows,
            size=size,
            terminated=True,
            columns=columns,
        )

    def objection(self) -> str:
        """Return why a run would doubt the file, beside the last copy that it took."""
        if not self.is_readable or self.layout is None or self.layout.export == NOTES:
            return ""
        last = SyncedExport.objects.filter(name=self.layout.export).first()
        if last is None:
            return ""
        new = self.as_good_copy()
        objection = find_objection(new, last, rulebook().exports.most_rows_lost_percent)
        if objection:
            return f"Runs leave this file out: {objection}."
        lost = [self.layout.labels[name] for name in last.columns if name in self.layout.labels.keys() - new.columns]
        if set(lost) - {self.layout.labels.get("currency")}:
            return f"The last copy had a column for these, whose values now stay as they were: {', '.join(lost)}."
        return ""

    @property
    def missing(self) -> list[str]:
        """Return the labels of the required columns for which no heading is taken."""
        if not self.layout:
            return []
        return [self.layout.labels[name] for name in dict.fromkeys(self.layout.required) if name not in self.taken]

    @property
    def is_readable(self) -> bool:
        return self.layout is not None and not self.problem and not self.missing

    @property
    def used_count(self) -> int:
        return len(list(filter(None, self.taken)))

    @property
    def unused_headings(self) -> list[str]:
        """Return those headings of unused columns that may be shown."""
        headings = self.header.headings if self.header else ()
        return [
            heading.text for heading, name in zip(headings, self.taken, strict=False) if heading.is_shown and not name
        ]

    @property
    def suggestion_count(self) -> int:
        return sum(suggested != taken for suggested, taken in zip(self.suggested, self.taken, strict=True))


def predates_erasure(path: Path) -> bool:
    """Return whether the file is an upload that may still have the rows of a client who has been erased since."""
    if path.parent != uploads_folder():
        return False
    uploaded_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return Removal.objects.filter(kind=Removal.Kind.ERASURE, done_at__gt=uploaded_at).exists()


def id_of(path: Path) -> str:
    """Return what stands for a file in an address, since its name may be a client's."""
    return salted_hmac("export", f"{path.parent.name}/{path.name}").hexdigest()[:16]


def current_files(rules: Rulebook) -> list[Path]:
    """Return the newest file of each export in the order of the layouts, and then the files of no export."""
    newest, unknown_names = find_exports(rules)
    paths = [newest[export].path for export in layouts_of(rules) if export in newest]
    return paths + [path for path in table_files() if path.name in unknown_names]


def header_of(path: Path, rules: Rulebook) -> HeaderRow:
    """Return a file's header, or raise TableError."""
    known_keys: set[str] = set()
    for layout in layouts_of(rules).values():
        known_keys.update(names_by_key(layout.spellings))
    return find_header(path, known_keys - {""})


def cause_of(error: TableError, path: Path) -> str:
    """Return what is wrong with a file, as a sentence without its name."""
    cause = str(error).removeprefix(f"{path.name}: ")
    return cause[:1].upper() + cause[1:]


@dataclass(frozen=True)
class _Request:
    """Holds what a survey depends on. It is compared without the rules, for which their two texts stand."""

    path: Path
    export: str
    stamp: object
    rules: Rulebook = field(compare=False)


def survey(path: Path, rules: Rulebook, export: str = "") -> Survey:
    """Return how a run under these rules reads the file, as the export that its name says unless one is given."""
    stat = path.stat()
    stamp = (stat.st_mtime_ns, stat.st_size, rules.texts[POLICY], rules.versions["memory-schema"])
    return _survey(_Request(path, export or export_named(path.name, rules), stamp, rules))


@lru_cache(maxsize=64)  # A whole bank's export takes seconds to read, and the checklist asks on every visit.
def _survey(request: _Request) -> Survey:
    path = request.path
    result = Survey(path, layouts_of(request.rules).get(request.export))
    try:
        result.header = header_of(path, request.rules)
        if result.layout is None:
            return result
        result.taken = taken_for(result.header.headings, result.layout)
        result.suggested = suggest(result.header.headings, result.layout)
        used = [name for name in result.taken if name]
        if used:
            result.counts = count_cells(path, result.layout, used, request.rules.exports)
        if request.export == CLIENTS and not result.missing:
            result.clients_by_advisor = count_by_advisor(path, result.layout)
    except TableError as error:
        result.problem = cause_of(error, path)
    return result
