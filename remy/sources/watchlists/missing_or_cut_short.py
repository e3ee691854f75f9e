"""Compares each list with its size at the last run, to notice one that is gone, far shorter or without its end."""

from collections import Counter, defaultdict

from django.contrib.auth.models import User
from django.utils import timezone

from policies.rulebook import Rulebook
from remy.models import SyncedExport
from remy.sources.core.admin_acceptance import IF_INTENDED, SANCTIONS_LISTS, Doubts
from remy.sources.core.export_table import TableError
from remy.sources.core.older_or_cut_short import admit
from remy.sources.watchlists.listing import Watchlist

# The size of each list at the last run is kept as a `SyncedExport` whose name begins so.
RECORD_PREFIX = "list of "


def find_losses(watchlists: list[Watchlist], advisor: User, rules: Rulebook, *, accept: bool) -> list[str]:
    """Return a sentence on each list that is gone or has shrunk, unless an admin has accepted just that."""
    losses = admit_watchlists(watchlists, rules, accept=accept)
    doubts = Doubts(advisor, accept=accept)
    sizes = sorted((watchlist.publisher, len(watchlist.listings)) for watchlist in watchlists)
    if losses and not doubts.must_wait(SANCTIONS_LISTS, " ".join(losses), sizes):
        losses = admit_watchlists(watchlists, rules, accept=True)
    doubts.save([SANCTIONS_LISTS])
    return [f"{loss} {IF_INTENDED}" for loss in losses]


def admit_watchlists(watchlists: list[Watchlist], rules: Rulebook, *, accept: bool) -> list[str]:
    """Record the size of each list, and return a sentence for each that is gone, far shorter or without its end.

    Such a list is not recorded, so it is named in every run until somebody passes `accept`.
    """
    records = SyncedExport.objects.filter(name__startswith=RECORD_PREFIX)
    if accept:
        records.delete()
    previous_records = records.in_bulk()
    sizes = _count_entries(watchlists)
    last_entries = _last_entries(watchlists)
    references = _all_references(watchlists)

    problems = []
    for name in sorted({*sizes, *previous_records}):
        previous = previous_records.get(name)
        if previous and _has_lost_its_end(previous, sizes[name], references):
            problems.append(_describe_problem(name, "has lost its last entries, so it may be cut short"))
            continue
        record = SyncedExport(
            name=name,
            day=timezone.localdate(),
            modified=0,
            rows=sizes[name],
            size=0,
            terminated=True,
            columns=last_entries.get(name, []),
        )
        try:
            admit(record, name, rules, accept=accept)
        except TableError:
            problem = "is far shorter than before" if record.rows else "is missing"
            problems.append(_describe_problem(name, problem))
    return problems


def _has_lost_its_end(previous: SyncedExport, size: int, references: set[str]) -> bool:
    """Return whether a list has shrunk, and lacks an entry with which one of its files ended at the last run."""
    return 0 < size < previous.rows and not references.issuperset(previous.columns)


def _count_entries(watchlists: list[Watchlist]) -> Counter[str]:
    """Return the number of entries by the name of their record. Aliases in a file of their own have one too."""
    sizes: Counter[str] = Counter()
    for watchlist in watchlists:
        name = RECORD_PREFIX + watchlist.publisher
        sizes[name] += len(watchlist.listings)
        if watchlist.aliases_apart:
            sizes[f"{name} alias"] += watchlist.aliases_apart
    return sizes


def _last_entries(watchlists: list[Watchlist]) -> dict[str, list[str]]:
    """Return the last entry of each file that could be cut short unnoticed, by the name of its record."""
    last_entries = defaultdict(list)
    for watchlist in watchlists:
        if not watchlist.has_an_end:
            last_entries[RECORD_PREFIX + watchlist.publisher].append(watchlist.listings[-1].reference)
    return last_entries


def _all_references(watchlists: list[Watchlist]) -> set[str]:
    references: set[str] = set()
    for watchlist in watchlists:
        references.update(listing.reference for listing in watchlist.listings)
    return references


def _describe_problem(record_name: str, problem: str) -> str:
    publisher = record_name.removeprefix(RECORD_PREFIX)
    return f"The {publisher} list {problem}."
