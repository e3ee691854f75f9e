"""Takes an admin's word that a doubted file, or a change that the runs hold back, is right. They see only counts."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from memory.access import Refused, advisors
from memory.models import Job
from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.exports.how_files_are_read import Survey
from remy.admin.exports.layouts import layouts_of
from remy.admin.exports.uploads import uploads_beside
from remy.configuration.versions import record
from remy.jobs.runner import enqueue
from remy.models import ConfigChange, ExportDoubt
from remy.sources.core.admin_acceptance import SANCTIONS_LISTS
from remy.sources.core.older_or_cut_short import admit
from remy.sources.run_report import list_briefly


class DoubtedExport(NamedTuple):
    """Holds the open doubts of one export."""

    title: str
    advisors_by_counts: dict[str, str]
    keys: list[str]


def open_doubts() -> QuerySet[ExportDoubt]:
    doubts = ExportDoubt.objects.filter(is_accepted=False, advisor__in=advisors())
    return doubts.select_related("advisor").order_by("export", "advisor__last_name", "counts")


def doubted_exports(rules: Rulebook) -> list[DoubtedExport]:
    """Return each export of which the last runs have held something back."""
    layouts = layouts_of(rules)
    doubted = []
    for export, doubts in _by_export(open_doubts()).items():
        title = layouts[export].title if export in layouts else export.capitalize()
        doubted.append(DoubtedExport(title, _advisors_by_counts(doubts), [doubt.pk for doubt in doubts]))
    return doubted


@transaction.atomic
def accept_doubts(keys: Collection[str], admin: User) -> None:
    """Have the runs take these changes and no others, and tell compliance. Raise Refused if one is no longer open."""
    doubts = [doubt for doubt in open_doubts() if doubt.pk in keys]
    if not doubts or len(doubts) < len(set(keys)):
        raise Refused("A run has found something else since you opened the page. Look at the exports again.")
    ExportDoubt.objects.filter(pk__in=keys).update(is_accepted=True)
    for export, of_export in _by_export(doubts).items():
        note = " ".join(f"{names}: {counts}" for counts, names in _advisors_by_counts(of_export).items())
        record(ConfigChange.Kind.SOURCE, export, f"Accepted changes in the export “{export}”", by=admin, note=note)
    for doubt in doubts:
        enqueue(doubt.advisor, Job.SCREENING if doubt.export == SANCTIONS_LISTS else Job.REFRESH)


def _by_export(doubts: Iterable[ExportDoubt]) -> dict[str, list[ExportDoubt]]:
    by_export = defaultdict(list)
    for doubt in doubts:
        by_export[doubt.export].append(doubt)
    return by_export


def _advisors_by_counts(doubts: list[ExportDoubt]) -> dict[str, str]:
    """Return whose runs have each doubt. Rows that are no client's, for one, are doubted in every advisor's run."""
    names = defaultdict(list)
    for doubt in doubts:
        names[doubt.counts].append(doubt.advisor.get_full_name() or doubt.advisor.get_username())
    return {counts: list_briefly(advisors_names) for counts, advisors_names in names.items()}


def accept_copy(file: Survey, admin: User) -> None:
    """Have the runs take a file that they doubt. They still hold back a loss of many values in an advisor's book."""
    objection = file.objection()
    if not objection or file.layout is None:
        return
    admit(file.as_good_copy(), file.layout.export, rulebook(), accept=True)
    if file.is_upload:
        for earlier in uploads_beside(file.path, rulebook()):
            earlier.unlink(missing_ok=True)
    summary = f"Vouched for the export “{file.layout.export}”"
    record(ConfigChange.Kind.SOURCE, file.layout.export, summary, by=admin, note=objection)
